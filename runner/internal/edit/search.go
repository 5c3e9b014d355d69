package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// maxVisits ends the search in a configuration whose locals branch at every step.
const maxVisits = 2000

// search finds the edits that may each carry out one operation, the best first.
type search struct {
	*Draft
	operation
	options []option
	// where is the first place at which the search ended, and obstacle the first reason for no edit.
	where    hcl.Range
	obstacle error
	visits   int
}

type option struct {
	file  *file
	edits []syntax.Edit
}

func (d *Draft) search(address string, o operation) *search {
	s := &search{Draft: d, operation: o}
	steps, err := graphstate.ParseAddress(address)
	if s.obstacle = err; err == nil {
		s.inModule(&scope{Place: d.root, module: d.Config.Root}, steps)
	}
	return s
}

func (s *search) inModule(in *scope, address graphstate.Address) {
	block := s.declared(in.module, address[0].Name+"."+address[1].Name)
	if block == nil {
		return
	}
	in = in.instance(block, address[1].Key)
	each, hasEntry := in.turns["each"]
	switch child := in.module.Children[address[1].Name]; {
	case len(address) > 3 && child != nil:
		s.inModule(&scope{Place: in.Enter(child), module: child, caller: in}, address[2:])
	case len(s.path) > 0:
		s.inBlock(block, in, s.path)
	case address[1].Key == "":
		s.offer(block.Range(), func(f *file) []syntax.Edit { return f.removeBlock(block) })
	case !hasEntry:
		s.stop(block.Range(), "it is one of a count, which has no entry to remove; lower the count, or apply to make it again")
	}
	if hasEntry && len(s.path) == 0 {
		s.follow(each.collection, each.in, []step{each.step})
	}
}

// declared returns the block that declares a name, as it stands in its whole file.
func (s *search) declared(m *module.Module, name string) *hclsyntax.Block {
	d := m.Lookup(name)
	if d == nil {
		s.obstacle = cmp.Or(s.obstacle, fmt.Errorf("the configuration does not declare %s", m.Address(name)))
		return nil
	}
	if parts := d.Parts(); len(parts) > 1 {
		s.stop(parts[len(parts)-1].Body.SrcRange, "an override file changes "+name+"; edit it by hand")
		return nil
	}
	f, err := s.open(d.Range().Filename)
	if err != nil {
		s.obstacle = cmp.Or(s.obstacle, err)
		return nil
	}
	for _, block := range f.Blocks {
		if block.Type == string(d.Kind) && (slices.Equal(block.Labels, d.Labels) || d.Kind == module.Local && block.Body.Attributes[d.Labels[0]] != nil) {
			return block.Block
		}
	}
	return nil
}

func (s *search) note(at hcl.Range) {
	if s.where.Filename == "" {
		s.where = at
	}
}

func (s *search) stop(at hcl.Range, why string) {
	s.note(at)
	s.obstacle = cmp.Or(s.obstacle, errors.New(module.Position(at)+": "+why))
}

// offer adds an edit of the file in which at lies.
func (s *search) offer(at hcl.Range, edit func(*file) []syntax.Edit) {
	s.note(at)
	switch f, err := s.open(at.Filename); {
	case err != nil:
		s.obstacle = cmp.Or(s.obstacle, err)
	case f.JSON:
		s.stop(at, "JSON files are not edited; edit it by hand")
	default:
		s.options = append(s.options, option{f, edit(f)})
	}
}

// allowed returns the options whose files may be edited. If there are none, obstacle says why.
func (s *search) allowed() (options []option) {
	var refusal error
	for _, o := range s.options {
		if err := s.mayEdit(o.file.Path); err != nil {
			refusal = cmp.Or(refusal, err)
		} else {
			options = append(options, o)
		}
	}
	s.obstacle = cmp.Or(s.obstacle, refusal, errors.New("the place that sets the value was not found; edit it by hand"))
	return options
}
