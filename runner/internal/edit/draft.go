// Package edit changes a configuration so that it gives the cloud's values. It follows each expression to where
// its value is set, and changes the bytes there. An edit is a guess until a plan has proved it.
package edit

import (
	"errors"
	"fmt"
	"maps"
	"sync"

	"stategraph/runner/internal/drift"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
)

// Draft is a configuration with some edits. It never changes, and neither does the checkout.
type Draft struct {
	Config *module.Config

	root      eval.Place
	shared    func() map[string]string
	files     map[string]*file
	originals map[string][]byte
}

// Start returns a draft with no edits.
func Start(config *module.Config) *Draft {
	return newDraft(config, sync.OnceValue(func() map[string]string { return sharedWithOthers(config) }), nil)
}

func newDraft(config *module.Config, shared func() map[string]string, originals map[string][]byte) *Draft {
	return &Draft{Config: config, root: eval.New(config).Root(), shared: shared, files: map[string]*file{}, originals: originals}
}

// Files returns the edited files, by their paths from the top.
func (d *Draft) Files() map[string][]byte { return d.Config.Tree.Edits() }

// Originals returns the same files as they were before the first edit.
func (d *Draft) Originals() map[string][]byte { return d.originals }

// Where returns the file and line at which the code sets the value that differs.
func (d *Draft) Where(difference drift.Difference) string {
	o := operation{path: pathOf(difference), verb: remove}
	if all := operationsFor(difference); len(all) > 0 {
		o = all[0]
	}
	return module.Position(d.search(difference.Address, o).where)
}

// ErrNoMore says that every choice has been offered.
var ErrNoMore = errors.New("no other place sets the value")

// Accept returns a draft that should give the cloud's value. Choice 0 edits the place where the value is set,
// and higher ones edit places that fewer others share. An error says why there is no such edit.
func (d *Draft) Accept(difference drift.Difference, choice int) (*Draft, error) {
	switch {
	case difference.Secret:
		return nil, errors.New("the value is sensitive, and is never written to a file; set it where the secret is kept")
	case difference.Derived():
		return nil, errors.New("the provider works this attribute out from its own settings, such as default_tags; change those")
	}
	offered := false
	for _, o := range operationsFor(difference) {
		s := d.search(difference.Address, o)
		options := s.allowed()
		if len(options) == 0 {
			return nil, s.obstacle
		}
		offered = offered || choice < len(options)
		var err error
		if d, err = d.with(options[min(choice, len(options)-1)]); err != nil {
			return nil, err
		}
	}
	if !offered {
		return nil, ErrNoMore
	}
	return d, nil
}

func (d *Draft) with(o option) (*Draft, error) {
	files := map[string][]byte{}
	maps.Copy(files, d.Files())
	files[o.file.Path] = o.file.edited(o.edits)
	inputs := d.Config.Inputs
	inputs.Tree = inputs.Tree.WithEdits(files)
	config, err := module.Load(inputs)
	if err != nil {
		return nil, err
	}
	if len(config.Problems) > len(d.Config.Problems) {
		return nil, fmt.Errorf("the edit would leave %s with an error; edit it by hand", o.file.Path)
	}
	originals := map[string][]byte{o.file.Path: o.file.Source}
	maps.Copy(originals, d.originals)
	return newDraft(config, d.shared, originals), nil
}
