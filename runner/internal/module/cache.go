package module

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"stategraph/runner/internal/syntax"
)

// versionsKept is enough for a base and a change of it.
const versionsKept = 2

// Cache remembers files by their content, and the folders that were last made of them. Its zero value is
// empty. It is safe for concurrent use, and for trees that do not trust each other.
type Cache struct {
	mu      sync.Mutex
	files   map[fileKey][]*parsedFile // the latest first
	folders map[folderKey]*Folder
}

type fileKey struct {
	path   string
	values bool
}

type folderKey struct {
	dir     string
	dialect Dialect
}

// parsedFile is never modified once it is ready.
type parsedFile struct {
	key    fileKey
	source []byte
	pieces []*piece
	err    error
}

// piece is a part of a file, with what it declares by itself.
type piece struct {
	*syntax.File
	line         int
	override     bool
	declarations []*Declaration
	// plain is set if the declarations can be taken as they are, by a folder that has none of their names.
	plain bool
	// rare holds the declarations that are looked for by kind, and one user of each provider.
	rare, users []*Declaration
}

// parseAll fills in the pieces of each file that has no error yet, on every core.
func (c *Cache) parseAll(files []*parsedFile) {
	if c.files == nil {
		c.files, c.folders = map[fileKey][]*parsedFile{}, map[folderKey]*Folder{}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var finish []func()
	for i, file := range files {
		if file.err != nil {
			continue
		}
		versions := c.files[file.key]
		if known := slices.IndexFunc(versions, func(v *parsedFile) bool { return bytes.Equal(v.source, file.source) }); known >= 0 {
			files[i] = versions[known]
			versions[0], versions[known] = versions[known], versions[0]
			continue
		}
		finish = append(finish, file.parse(&group, versions))
		c.files[file.key] = append([]*parsedFile{file}, versions[:min(len(versions), versionsKept-1)]...)
	}
	_ = group.Wait() // each file keeps its own error
	for _, f := range finish {
		f()
	}
}

// parse starts on the pieces that no earlier version has. Once the group is done, finish completes the file.
func (f *parsedFile) parse(group *errgroup.Group, earlier []*parsedFile) (finish func()) {
	cuts := syntax.Whole(f.source)
	if !f.key.values {
		cuts = syntax.Cut(f.key.path, f.source)
	}
	f.pieces = make([]*piece, len(cuts))
	errs := make([]error, len(cuts))
	for i, cut := range cuts {
		for _, version := range earlier {
			at, found := slices.BinarySearchFunc(version.pieces, cut.Line, func(p *piece, line int) int { return p.line - line })
			if found && bytes.Equal(version.pieces[at].Source, cut.Source) {
				f.pieces[i] = version.pieces[at]
			}
		}
		if f.pieces[i] == nil {
			cut.Source = bytes.Clone(cut.Source) // or it would keep this version of the whole file alive
			group.Go(func() error {
				f.pieces[i], errs[i] = f.key.parse(cut)
				return nil
			})
		}
	}
	return func() {
		if f.err = cmp.Or(errs...); f.err != nil && len(cuts) > 1 {
			f.pieces = make([]*piece, 1)
			f.pieces[0], f.err = f.key.parse(syntax.Whole(f.source)[0])
		}
		if f.err != nil {
			f.pieces = nil
		}
	}
}

func (k fileKey) parse(cut syntax.Piece) (*piece, error) {
	if k.values {
		file, err := syntax.ParseValues(k.path, cut)
		return &piece{File: file, line: cut.Line}, err
	}
	file, err := syntax.Parse(k.path, cut)
	if err != nil {
		return nil, err
	}
	return newPiece(file, cut.Line), nil
}
