package flow

import (
	"maps"
	"slices"
)

// Reader finds out whether instances read anything that changes. It remembers its answers, so there is one
// for each state of knowledge.
type Reader struct {
	changes func(Read) bool
	seen    map[*term]bool
}

// NewReader returns a reader that asks changes about each read. An empty attribute asks whether an
// instance comes or goes.
func NewReader(changes func(Read) bool) *Reader { return &Reader{changes, map[*term]bool{}} }

// ReadsChange reports whether any value of the instance comes from a read that changes.
func (r *Reader) ReadsChange(instance *Instance) bool {
	return !instance.Absent && r.reads(instance.evaluate().signature)
}

// Arguments lists the arguments of a resource's instance that may differ from those of an earlier version.
func (r *Reader) Arguments(was, now *Instance) []string {
	old, names := was.byArgument(), []string{}
	for name, argument := range now.byArgument() {
		if old[name] == nil || old[name].sum() != argument.sum() || r.reads(argument) {
			names = append(names, name)
		}
		delete(old, name)
	}
	return slices.AppendSeq(names, maps.Keys(old))
}

func (r *Reader) reads(t *term) bool {
	switch {
	case t.known:
		return false
	case t.read != nil:
		return r.changes(*t.read)
	}
	answer, seen := r.seen[t]
	if !seen {
		answer = slices.ContainsFunc(t.parts(), r.reads)
		r.seen[t] = answer
	}
	return answer
}
