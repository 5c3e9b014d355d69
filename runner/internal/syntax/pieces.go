package syntax

import (
	"bytes"
	"hash/crc32"
	"strings"
)

// blocksPerPiece is an average.
const blocksPerPiece = 16

// Piece is a stretch of a file that may parse by itself.
type Piece struct {
	Line   int
	Source []byte
}

// Whole returns a file as one piece.
func Whole(source []byte) []Piece { return []Piece{{1, source}} }

// Cut splits a configuration file before some of its blocks, so that an edit need not cost a parse of all of
// them. The lines alone decide where, so an edit moves no other cut. A cut inside a heredoc or a comment
// leaves a piece that does not parse: if all of them do, they mean what the file does.
func Cut(path string, source []byte) (pieces []Piece) {
	if strings.HasSuffix(path, ".json") {
		return Whole(source)
	}
	start, startLine, offset, number := 0, 1, 0, 1
	for line := range bytes.Lines(source) {
		if offset > 0 && opensBlock(line) && crc32.ChecksumIEEE(header(line))%blocksPerPiece == 0 {
			pieces = append(pieces, Piece{startLine, source[start:offset]})
			start, startLine = offset, number
		}
		offset, number = offset+len(line), number+1
	}
	return append(pieces, Piece{startLine, source[start:]})
}

func opensBlock(line []byte) bool {
	word, _, _ := bytes.Cut(line, []byte(" "))
	return Labels[string(word)] > 0
}

func header(line []byte) []byte {
	before, _, _ := bytes.Cut(line, []byte("{"))
	return before
}
