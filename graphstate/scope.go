package graphstate

import "slices"

// Scope is the part of one root's state that a run touches.
type Scope struct {
	Whole bool   `json:"whole,omitempty"` // every node is written, listed or not
	Write []Node `json:"write"`           // sorted
	Read  []Node `json:"read"`            // sorted; has no node of Write
}

// Writes reports whether the run may change node.
func (s Scope) Writes(node Node) bool {
	_, found := slices.BinarySearch(s.Write, node)
	return s.Whole || found
}

// Holds reports whether the run writes or reads node.
func (s Scope) Holds(node Node) bool {
	_, found := slices.BinarySearch(s.Read, node)
	return found || s.Writes(node)
}

// Overlaps reports whether either scope writes what the other holds.
func (s Scope) Overlaps(other Scope) bool {
	return s.Whole || other.Whole || slices.ContainsFunc(s.Write, other.Holds) || slices.ContainsFunc(other.Write, s.Holds)
}

// Covers reports whether locks on s are enough for a run of other.
func (s Scope) Covers(other Scope) bool {
	return s.Whole || !other.Whole && all(other.Write, s.Writes) && all(other.Read, s.Holds)
}

func all(nodes []Node, holds func(Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(node Node) bool { return !holds(node) })
}
