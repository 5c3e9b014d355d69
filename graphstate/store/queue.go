package store

import (
	"slices"

	"stategraph/graphstate"
)

// request is one holder's place in a root's queue.
type request struct {
	holder Holder
	place  int64
	scope  graphstate.Scope
	token  int64 // 0 while it waits
}

func (r request) granted() bool { return r.token != 0 }

// waitsFor is the whole locking rule. A request waits only for one that runs, and so waits for nothing,
// or for an earlier one: there can be no cycle, and no latecomer can keep it waiting.
func (r request) waitsFor(other request) bool {
	return !r.granted() && (other.granted() || other.place < r.place) && r.scope.Overlaps(other.scope)
}

// queue is a root's requests, in order of place.
type queue []request

func (q queue) index(holder Holder) int {
	return slices.IndexFunc(q, func(r request) bool { return r.holder == holder })
}

// with returns the queue in which the holder waits for scope, at its old place or else at the given one.
func (q queue) with(holder Holder, scope graphstate.Scope, place int64) queue {
	next := slices.Clone(q)
	if i := q.index(holder); i >= 0 {
		next[i] = request{holder: holder, place: q[i].place, scope: scope}
		return next
	}
	return append(next, request{holder: holder, place: place, scope: scope})
}

func (q queue) without(holder Holder) queue {
	return slices.DeleteFunc(slices.Clone(q), func(r request) bool { return r.holder == holder })
}

func (q queue) blockers(r request) []Holder {
	var blockers []Holder
	for _, other := range q {
		if r.waitsFor(other) {
			blockers = append(blockers, other.holder)
		}
	}
	return blockers
}

func (q queue) blocks(r request) bool { return slices.ContainsFunc(q, r.waitsFor) }

// wokenSince lists the waiting holders that had a blocker in the earlier queue and have none in this one.
func (q queue) wokenSince(earlier queue) []Holder {
	var woken []Holder
	for _, r := range q {
		if i := earlier.index(r.holder); i >= 0 && !r.granted() && earlier.blocks(earlier[i]) && !q.blocks(r) {
			woken = append(woken, r.holder)
		}
	}
	return woken
}

// normalise gives a scope the order that its methods search by: an unsorted list would hide an overlap.
func normalise(scope graphstate.Scope) graphstate.Scope {
	scope.Write = distinct(scope.Write)
	scope.Read = slices.DeleteFunc(distinct(scope.Read), scope.Writes)
	listed := scope
	scope.Parts = nil
	for node, parts := range listed.Parts {
		if listed.Holds(node) && listed.Partial(node) && !slices.Contains(parts, graphstate.Part(node)) {
			if scope.Parts == nil {
				scope.Parts = map[graphstate.Node][]graphstate.Part{}
			}
			scope.Parts[node] = distinct(parts)
		}
	}
	return scope
}

// distinct returns a sorted copy without repeats. It is never nil, which pgx would send as NULL.
func distinct[T ~string](list []T) []T {
	sorted := append([]T{}, list...)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}
