package graphstate

import "slices"

// Delta is what differs between two states.
type Delta struct {
	Put     []Object // new or changed
	Deleted []Object
}

// Empty reports whether nothing differs.
func (d Delta) Empty() bool { return len(d.Put)+len(d.Deleted) == 0 }

// Diff compares s with a later snapshot, on the instances that scope writes. Of a node that is written
// in part, s must have the whole check result: the one in the delta keeps its other entries.
func (s State) Diff(snapshot State, scope Scope) Delta {
	written := writer{scope, scope.partSets()}
	old := map[ObjectID]*Object{}
	for i, object := range s.Objects {
		if written.touches(object) {
			old[object.ObjectID] = &s.Objects[i]
		}
	}
	var delta Delta
	if len(old) == 0 {
		delta.Put = slices.Grow(delta.Put, len(snapshot.Objects))
	}
	for _, object := range snapshot.Objects {
		if !written.touches(object) {
			continue
		}
		stored := old[object.ObjectID]
		if object.Kind == CheckResult {
			object.Body = written.check(object.Node, stored.body(), object.Body)
		}
		if stored == nil || !object.Equal(*stored) {
			delta.Put = append(delta.Put, object)
		}
		delete(old, object.ObjectID)
	}
	for _, object := range s.Objects {
		stored := old[object.ObjectID]
		if stored == nil {
			continue
		}
		if object.Body = nil; object.Kind == CheckResult {
			object.Body = written.check(object.Node, stored.Body, nil)
		}
		if object.Body == nil {
			delta.Deleted = append(delta.Deleted, *stored)
		} else if !object.Equal(*stored) {
			delta.Put = append(delta.Put, object)
		}
	}
	return delta
}

// Merge takes the instances that scope writes from snapshot, and the rest from s. The serial rises if
// anything changed. Only a whole run has shown every node to its engine, so only it sets the version.
func (s State) Merge(snapshot State, scope Scope) (merged State, changed bool) {
	delta := s.Diff(snapshot, scope)
	replaced := map[ObjectID]bool{}
	for _, object := range slices.Concat(delta.Put, delta.Deleted) {
		replaced[object.ObjectID] = true
	}
	kept := slices.DeleteFunc(slices.Clone(s.Objects), func(object Object) bool { return replaced[object.ObjectID] })
	merged = State{Header: s.Header, Objects: append(kept, delta.Put...)}
	if scope.Whole {
		merged.EngineVersion = snapshot.EngineVersion
	}
	changed = merged.EngineVersion != s.EngineVersion || !delta.Empty()
	if changed {
		merged.Serial++
	}
	return merged, changed
}

// writer decides what a scope may write of each object.
type writer struct {
	scope Scope
	parts map[Node]PartSet
}

// touches reports whether the object is written, or for a check result, some of its entries.
func (w writer) touches(object Object) bool {
	switch parts, partial := w.parts[object.Node]; {
	case !w.scope.Writes(object.Node):
		return false
	case !partial:
		return true
	case object.Kind == CheckResult:
		return len(w.scope.Parts[object.Node]) > 0
	default:
		return parts.Covers(Part(object.Address))
	}
}

// check returns the body that a check result has after the write. Nil stands for no check result.
func (w writer) check(node Node, stored, offered []byte) []byte {
	if parts, partial := w.parts[node]; partial && !parts.Covers(Part(node)) {
		return mergeCheck(stored, offered, parts)
	}
	if sameCheck(stored, offered) {
		return stored
	}
	return offered
}

func (o *Object) body() []byte {
	if o == nil {
		return nil
	}
	return o.Body
}
