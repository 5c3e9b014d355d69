package graphstate

import (
	"bytes"
	"encoding/json"
)

// Kind says which part of a state file an Object came from.
type Kind string

// The kinds of object.
const (
	Instance    Kind = "instance"
	Output      Kind = "output"
	CheckResult Kind = "check"
)

// ObjectID tells the objects of one state apart.
type ObjectID struct {
	Kind    Kind
	Address string // with instance keys
	Deposed string
}

// Object is the smallest part of a state that is stored and written by itself.
type Object struct {
	ObjectID
	Node Node
	// Resource holds the fields that a resource's instances share, such as type and provider.
	Resource json.RawMessage
	// Body is the engine's own JSON, less the spacing. It is never decoded and encoded again, which
	// would round big numbers and drop unknown fields.
	Body json.RawMessage
}

// Equal reports whether two objects are the same, byte for byte.
func (o Object) Equal(other Object) bool {
	return o.ObjectID == other.ObjectID && bytes.Equal(o.Body, other.Body) && bytes.Equal(o.Resource, other.Resource)
}

// Header is what a state file holds besides its objects.
type Header struct {
	EngineVersion string
	Serial        int64
	Lineage       string
	Unknown       map[string]json.RawMessage // top-level fields from a newer engine
}

// State is a root's state, or a slice of it.
type State struct {
	Header
	Objects []Object
}

// Select returns the objects of the nodes that keep accepts.
func (s State) Select(keep func(Node) bool) State {
	selected := State{Header: s.Header}
	for _, object := range s.Objects {
		if keep(object.Node) {
			selected.Objects = append(selected.Objects, object)
		}
	}
	return selected
}

// Slice returns the objects that scope holds, by instance. The check result of a node that is held in
// part keeps only the entries of those parts.
func (s State) Slice(scope Scope) State {
	slice, sets := State{Header: s.Header}, scope.partSets()
	for _, object := range s.Objects {
		switch parts, partial := sets[object.Node]; {
		case !scope.Holds(object.Node):
		case !partial || parts.Covers(Part(object.Address)):
			slice.Objects = append(slice.Objects, object)
		case object.Kind == CheckResult && len(scope.Parts[object.Node]) > 0:
			object.Body = mergeCheck(nil, object.Body, parts)
			slice.Objects = append(slice.Objects, object)
		}
	}
	return slice
}
