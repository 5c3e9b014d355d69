package syntax

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Edit replaces the bytes from Start up to End with HCL text.
type Edit struct {
	Start, End int
	Text       string
}

// Editable returns the range of an argument's expression, if other text can be put around it. In JSON, that
// takes a string that is one interpolation.
func Editable(attribute *hclsyntax.Attribute) (hcl.Range, bool) {
	if wrap, ok := attribute.Expr.(*hclsyntax.TemplateWrapExpr); ok && strings.HasSuffix(attribute.SrcRange.Filename, ".json") {
		return wrap.Wrapped.Range(), true
	}
	return attribute.Expr.Range(), !strings.HasSuffix(attribute.SrcRange.Filename, ".json")
}

// RangeOf returns the text that makes a nested block: in JSON, the whole property that holds it.
func (b *Block) RangeOf(nested *hclsyntax.Block) hcl.Range {
	for _, member := range b.members {
		if member.ContainsOffset(nested.TypeRange.Start.Byte) {
			return member.Range
		}
	}
	return nested.Range()
}

// Edited returns the source with edits made. Their text is in the file's own syntax.
func (f *File) Edited(edits []Edit) []byte { return []byte(edited(string(f.Source), 0, edits)) }

// Kept says what stays of a block.
type Kept struct {
	// Drop names the attributes and nested blocks that go. It may be nil.
	Drop  func(name string) bool
	Edits []Edit
}

func (k Kept) drops(name string) bool { return k.Drop != nil && k.Drop(name) }

// Prune returns, by path, the files of the given blocks with nothing else in them. What stays is cut from
// the source, and stays on its line, so that the engine's errors point at the user's own lines.
func Prune(kept map[*Block]Kept) map[string][]byte {
	byPath := map[string][]*Block{}
	for block := range kept {
		byPath[block.File.Path] = append(byPath[block.File.Path], block)
	}
	files := map[string][]byte{}
	for path, blocks := range byPath {
		slices.SortFunc(blocks, func(a, b *Block) int { return cmp.Or(a.TypeRange.Start.Line-b.TypeRange.Start.Line, a.Index-b.Index) })
		out, separator := &lineWriter{line: 1}, "["
		for _, block := range blocks {
			if block.File.JSON {
				out.write(separator)
				block.File.writeJSON(out, block, kept[block])
				separator = ","
			} else {
				block.File.writeNative(out, block, kept[block])
			}
		}
		if separator == "," {
			out.write("]\n")
		}
		files[path] = out.text
	}
	return files
}

func (f *File) writeNative(out *lineWriter, block *Block, keep Kept) {
	edits := slices.Clone(keep.Edits)
	cut := func(r hcl.Range) {
		edits = append(edits, Edit{r.Start.Byte, r.End.Byte, strings.Repeat("\n", r.End.Line-r.Start.Line)})
	}
	for name, attribute := range block.Body.Attributes {
		if keep.drops(name) {
			cut(attribute.SrcRange)
		}
	}
	for _, nested := range block.Body.Blocks {
		if keep.drops(nested.Type) {
			cut(nested.Range())
		}
	}
	at := block.Range()
	// To the engine a comment is one token, and each empty line is another.
	if at.Start.Line > out.line+1 {
		out.write("/*")
		out.moveTo(at.Start.Line - 1)
		out.write("*/")
	}
	out.moveTo(at.Start.Line)
	out.write(edited(string(at.SliceBytes(f.Source)), at.Start.Byte, edits) + "\n")
}

// writeJSON writes the block as one element of a top-level array, which the JSON syntax allows.
func (f *File) writeJSON(out *lineWriter, block *Block, keep Kept) {
	out.moveTo(block.TypeRange.Start.Line)
	for _, name := range append([]string{block.Type}, block.Labels...) {
		out.write("{" + quoteJSON(name) + ":")
	}
	out.write("{")
	edits, separator := f.jsonEdits(keep.Edits), ""
	for _, member := range block.members {
		if !keep.drops(member.name) {
			out.write(separator)
			out.moveTo(member.Start.Line)
			out.write(edited(string(member.SliceBytes(f.Source)), member.Start.Byte, edits))
			separator = ","
		}
	}
	out.write(strings.Repeat("}", len(block.Labels)+2))
}

// jsonEdits turns edits of expressions into edits of the strings that hold them.
func (f *File) jsonEdits(edits []Edit) []Edit {
	byString := map[int][]Edit{}
	for _, edit := range edits {
		after, _ := slices.BinarySearchFunc(f.strings, edit.Start, func(s jsonString, at int) int { return s.Start.Byte - at })
		byString[after-1] = append(byString[after-1], edit)
	}
	var whole []Edit
	for i, inside := range byString {
		s := f.strings[i]
		whole = append(whole, Edit{s.Start.Byte, s.End.Byte, quoteJSON(edited(s.text, s.Start.Byte+1, inside))})
	}
	return whole
}

// edited applies the edits that lie inside text, which starts at offset, and not inside another edit.
func edited(text string, offset int, edits []Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if start, end := edit.Start-offset, edit.End-offset; start >= done && end <= len(text) {
			out.WriteString(text[done:start] + edit.Text)
			done = end
		}
	}
	return out.String() + text[done:]
}

func quoteJSON(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

type lineWriter struct {
	text []byte
	line int
}

func (w *lineWriter) write(text string) {
	w.text = append(w.text, text...)
	w.line += strings.Count(text, "\n")
}

func (w *lineWriter) moveTo(line int) {
	if line > w.line {
		w.text = append(w.text, bytes.Repeat([]byte("\n"), line-w.line)...)
		w.line = line
	}
}
