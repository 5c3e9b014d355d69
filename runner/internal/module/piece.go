package module

import (
	"bytes"
	"hash/maphash"
	"path"
	"slices"
	"sync"
	"weak"

	"stategraph/runner/internal/syntax"
)

// piece is a part of a file, with what it declares by itself.
type piece struct {
	syntax.Piece
	path         string
	override     bool
	declarations []*Declaration
	// plain is set if the declarations can be taken as they are, by a folder that has none of their names.
	plain bool
	// rare holds the declarations that are looked for by kind.
	rare      []*Declaration
	providers []string // by local name

	// A syntax tree is about thirty times the size of its text, so it may be let go, and parsed again.
	held *syntax.File
	mu   sync.Mutex
	last weak.Pointer[syntax.File]
}

func (p *piece) file() *syntax.File {
	if p.held != nil {
		return p.held
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	file := p.last.Value()
	if file == nil {
		file, _ = syntax.Parse(p.path, p.Piece) // it has parsed before
		p.last = weak.Make(file)
	}
	return file
}

// newPiece works out what a piece of a file would declare in an empty folder. Unless hold is set, its
// resources and data sources keep no syntax tree alive.
func newPiece(file *syntax.File, cut syntax.Piece, hold bool) *piece {
	p := &piece{Piece: cut, path: file.Path, override: isOverride(path.Base(file.Path)), held: file}
	l, alone := &loader{Config: &Config{}}, &Folder{}
	for _, name := range l.addPiece(alone, p) {
		d := alone.Lookup(name)
		if p.declarations = append(p.declarations, d); d.Kind != Resource && d.Kind != Data && d.Kind != Local {
			p.rare = append(p.rare, d)
		}
	}
	p.providers, p.plain = providersUsed(slices.Values(p.declarations)), !p.override && len(l.Opaque) == 0
	if hold || !p.plain {
		return p
	}
	p.held, p.last = nil, weak.Make(file)
	for _, d := range p.declarations {
		if d.isWholeBlock() {
			d.block, d.parts = d.blockIndex(), nil
		}
	}
	return p
}

// at returns the piece as it is when it starts on the given line, or nil if that takes a parse. Only the
// blocks that a run needs are then parsed again.
func (p *piece) at(line int) *piece {
	if p == nil || p.Line == line {
		return p
	}
	if !p.plain || slices.ContainsFunc(p.declarations, func(d *Declaration) bool { return !d.isWholeBlock() }) {
		return nil
	}
	moved := &piece{Piece: syntax.Piece{Line: line, Source: p.Source}, path: p.path, plain: true, providers: p.providers}
	for _, d := range p.declarations {
		twin := *d
		twin.piece, twin.block, twin.parts = moved, d.blockIndex(), nil
		moved.declarations = append(moved.declarations, &twin)
	}
	return moved
}

// pieceIndex finds the pieces of some versions of a file by their text.
type pieceIndex struct {
	seed   maphash.Seed
	byText map[uint64][]*piece
}

func newPieceIndex(versions []*parsedFile) pieceIndex {
	index := pieceIndex{maphash.MakeSeed(), map[uint64][]*piece{}}
	for _, version := range versions {
		for _, p := range version.pieces {
			hash := maphash.Bytes(index.seed, p.Source)
			index.byText[hash] = append(index.byText[hash], p)
		}
	}
	return index
}

// find prefers a piece that starts on the same line.
func (index pieceIndex) find(cut syntax.Piece) *piece {
	var found *piece
	for _, p := range index.byText[maphash.Bytes(index.seed, cut.Source)] {
		if (found == nil || p.Line == cut.Line) && bytes.Equal(p.Source, cut.Source) {
			found = p
		}
	}
	return found.at(cut.Line)
}
