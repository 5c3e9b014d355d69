package eval

import "stategraph/internal/cow"

type presence int

const (
	missing presence = iota
	file
	folder
)

// Probes is what was looked up in a tree in order to tell paths from other strings.
type Probes struct {
	looked bool
	beside map[string]bool // the names in the root's folder
	found  cow.Map[string, presence]
}

// Probes returns what has been looked up so far. The evaluator must not look for reads again.
func (e *Evaluator) Probes() Probes { return e.probed }

// Inherit takes over the lookups in another tree, and reports whether they all turn out alike in this one.
func (e *Evaluator) Inherit(earlier Probes) bool {
	for name := range e.probed.beside {
		if earlier.looked && !earlier.beside[name] {
			return false
		}
	}
	for name, found := range earlier.found.All() {
		if e.presence(name) != found {
			return false
		}
	}
	e.probed.looked, e.probed.found = earlier.looked, earlier.found.Fork()
	return true
}

func (e *Evaluator) probe(name string) presence {
	found := e.presence(name)
	e.probed.found.Set(name, found)
	return found
}

func (e *Evaluator) presence(name string) presence {
	switch info := e.config.Tree.Stat(name); {
	case info == nil:
		return missing
	case info.IsDir():
		return folder
	}
	return file
}
