package graphstate

import (
	"bytes"
	"encoding/json"
	"slices"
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

// Delta is what differs between two states.
type Delta struct {
	Put     []Object // new or changed
	Deleted []Object
}

// Empty reports whether nothing differs.
func (d Delta) Empty() bool { return len(d.Put)+len(d.Deleted) == 0 }

// Diff compares s with a later snapshot, on the nodes that scope writes.
func (s State) Diff(snapshot State, scope Scope) Delta {
	old := map[ObjectID]Object{}
	for _, object := range s.Select(scope.Writes).Objects {
		old[object.ObjectID] = object
	}
	var delta Delta
	for _, object := range snapshot.Select(scope.Writes).Objects {
		if !object.Equal(old[object.ObjectID]) {
			delta.Put = append(delta.Put, object)
		}
		delete(old, object.ObjectID)
	}
	for _, object := range s.Objects {
		if _, gone := old[object.ObjectID]; gone {
			delta.Deleted = append(delta.Deleted, object)
		}
	}
	return delta
}

// Merge takes the nodes that scope writes from snapshot, and the rest from s. The serial rises if
// anything changed. Only a whole run has shown every node to its engine, so only it sets the version.
func (s State) Merge(snapshot State, scope Scope) (merged State, changed bool) {
	merged = s.Select(func(node Node) bool { return !scope.Writes(node) })
	merged.Objects = slices.Concat(merged.Objects, snapshot.Select(scope.Writes).Objects)
	if scope.Whole {
		merged.EngineVersion = snapshot.EngineVersion
	}
	changed = merged.EngineVersion != s.EngineVersion || !s.Diff(snapshot, scope).Empty()
	if changed {
		merged.Serial++
	}
	return merged, changed
}
