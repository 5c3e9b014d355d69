package module

import (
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
		if d.Kind == Resource || d.Kind == Data && d.Owner == nil {
			d.block, d.parts = d.parts[0].Block.Index, nil
		}
	}
	return p
}
