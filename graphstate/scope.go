package graphstate

import "slices"

// Scope is the part of one root's state that a run touches.
type Scope struct {
	Whole bool   `json:"whole,omitempty"` // every node is written, listed or not
	Write []Node `json:"write"`           // sorted
	Read  []Node `json:"read"`            // sorted; has no node of Write
	// Parts lists, in order, what is held of a node of Write or Read. A node with no entry is held whole,
	// and an empty entry holds no instance at all. A whole scope ignores it.
	Parts map[Node][]Part `json:"parts,omitempty"`
}

// Writes reports whether the run may change node, or a part of it.
func (s Scope) Writes(node Node) bool {
	_, found := slices.BinarySearch(s.Write, node)
	return s.Whole || found
}

// Holds reports whether the run writes or reads node, or a part of it.
func (s Scope) Holds(node Node) bool {
	_, found := slices.BinarySearch(s.Read, node)
	return found || s.Writes(node)
}

// Partial reports whether only some instances of node are held.
func (s Scope) Partial(node Node) bool {
	_, listed := s.Parts[node]
	return listed && !s.Whole
}

// PartsOf returns what is held of a node that the scope holds: its parts, or the one that is all of it.
func (s Scope) PartsOf(node Node) []Part {
	if s.Partial(node) {
		return s.Parts[node]
	}
	return []Part{Part(node)}
}

// Overlaps reports whether either scope writes what the other holds.
func (s Scope) Overlaps(other Scope) bool {
	return s.Whole || other.Whole || s.writesInto(other) || other.writesInto(s)
}

func (s Scope) writesInto(other Scope) bool {
	return slices.ContainsFunc(s.Write, func(node Node) bool {
		return other.Holds(node) && slices.ContainsFunc(s.PartsOf(node), NewPartSet(other.PartsOf(node)...).Overlaps)
	})
}

// Covers reports whether locks on s are enough for a run of other.
func (s Scope) Covers(other Scope) bool {
	coversParts := func(node Node) bool {
		return !s.Partial(node) || all(other.PartsOf(node), NewPartSet(s.Parts[node]...).Covers)
	}
	return s.Whole || !other.Whole && all(other.Write, s.Writes) && all(other.Read, s.Holds) &&
		all(other.Write, coversParts) && all(other.Read, coversParts)
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// partSets indexes the parts of each node that is held in part.
func (s Scope) partSets() map[Node]PartSet {
	sets := map[Node]PartSet{}
	for node, parts := range s.Parts {
		if s.Partial(node) {
			sets[node] = NewPartSet(parts...)
		}
	}
	return sets
}
