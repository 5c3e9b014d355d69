package edit

import (
	"maps"
	"slices"

	"stategraph/runner/internal/drift"
)

// A step of a path is a key, as a string, or one of these.
type (
	step any
	// position is an index that the code itself uses.
	position int
	// element is told by its value, because the engine lists a set in an order of its own.
	element struct {
		index int
		value any
	}
	// document goes into the JSON in a text. Whole is what that text is to become.
	document struct{ whole string }
)

type verb int

const (
	put    verb = iota
	remove      // what the last step names; with no path, the whole object
	insert      // into the list at the path
)

// operation is a change that one edit can make.
type operation struct {
	verb  verb
	path  []step
	value any
	// before is the element that follows an inserted one, if any does.
	before *element
}

func pathOf(d drift.Difference) (path []step) {
	for _, part := range d.Path {
		if index, ok := part.(int); ok {
			path = append(path, element{index, drift.Unknown{}})
		} else {
			path = append(path, part)
		}
	}
	return path
}

// operationsFor takes a difference apart, so that all that is the same keeps its text.
func operationsFor(d drift.Difference) []operation {
	if d.Deleted() {
		return []operation{{verb: remove}}
	}
	return between(pathOf(d), d.Code, d.Cloud)
}

func under(path []step, last step) []step { return append(slices.Clip(path), last) }

func between(path []step, have, want any) (all []operation) {
	haveList, _ := have.([]any)
	wantList, _ := want.([]any)
	switch {
	case drift.Same(have, want):
		return nil
	case is[drift.Absent](want):
		return []operation{{verb: remove, path: path}}
	case is[map[string]any](have) && is[map[string]any](want):
		for _, key := range drift.Keys(have, want) {
			all = append(all, between(under(path, key), drift.Part(have, key), drift.Part(want, key))...)
		}
	case (haveList != nil || have == nil) && (wantList != nil || want == nil):
		all = betweenLists(path, haveList, wantList)
	case drift.Document(have) != nil && drift.Document(want) != nil:
		all = between(under(path, document{want.(string)}), drift.Document(have), drift.Document(want))
	}
	if all == nil {
		return []operation{{verb: put, path: path, value: want}}
	}
	return all
}

// betweenLists returns nothing for lists that differ only in their order.
func betweenLists(path []step, have, want []any) (all []operation) {
	gained := drift.Unmatched(want, have)
	for _, i := range slices.Backward(drift.Unmatched(have, want)) {
		successor := successorOf(have[i], i, want, gained)
		if successor < 0 {
			all = append(all, operation{verb: remove, path: under(path, element{i, have[i]})})
			continue
		}
		all = append(all, betweenElements(path, element{i, have[i]}, want[gained[successor]])...)
		gained = slices.Delete(gained, successor, successor+1)
	}
	for _, i := range gained {
		o := operation{verb: insert, path: path, value: want[i]}
		for next := len(want) - 1; next > i; next-- {
			if !slices.Contains(gained, next) {
				o.before = &element{i, want[next]}
			}
		}
		all = append(all, o)
	}
	return all
}

// betweenElements keeps the element's value up to date, since each operation finds it by that.
func betweenElements(path []step, e element, want any) (all []operation) {
	have, isObject := e.value.(map[string]any)
	if !isObject {
		return between(under(path, e), e.value, want)
	}
	for _, key := range drift.Keys(have, want) {
		all = append(all, between(under(under(path, element{e.index, have}), key), drift.Part(have, key), drift.Part(want, key))...)
		have = maps.Clone(have)
		have[key] = drift.Part(want, key)
	}
	return all
}

// successorOf returns which of the gained elements a lost one has become, or -1: for an object the one that
// has kept most of it, and for anything else the one in its place.
func successorOf(lost any, index int, want []any, gained []int) int {
	if !is[map[string]any](lost) {
		return slices.Index(gained, index)
	}
	best, most := -1, 0
	for i, candidate := range gained {
		kept := 0
		for _, key := range drift.Keys(lost) {
			if value := drift.Part(lost, key); !drift.Same(value, nil) && drift.Same(value, drift.Part(want[candidate], key)) {
				kept++
			}
		}
		if kept > most {
			best, most = i, kept
		}
	}
	return best
}

// applyTo returns what the operation makes of a value that the rest of its path starts at.
func (o operation) applyTo(value any, path []step) (result any, ok bool) {
	list, _ := value.([]any)
	if len(path) == 0 {
		if o.verb == insert {
			return append(slices.Clip(list), o.value), true
		}
		return o.value, o.verb == put
	}
	removes := o.verb == remove && len(path) == 1
	switch first := path[0].(type) {
	case document:
		return first.whole, true
	case string:
		object, _ := value.(map[string]any)
		changed := map[string]any{}
		maps.Copy(changed, object)
		if _, ok = changed[first]; removes {
			delete(changed, first)
		} else {
			changed[first], ok = o.applyTo(object[first], path[1:])
		}
		return changed, ok
	}
	if len(list) == 0 && o.verb != remove {
		list = []any{nil}
	}
	i, changed := choose(list, path[0]), slices.Clone(list)
	switch {
	case i < 0:
		return nil, false
	case removes:
		return slices.Delete(changed, i, i+1), true
	}
	changed[i], ok = o.applyTo(list[i], path[1:])
	return changed, ok
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}
