package store_test

import (
	"errors"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func at(serial int64, instances string) graphstate.State {
	state := stateOf(instances)
	state.Serial = serial
	return state
}

func TestPush(t *testing.T) {
	f := newRoot(t)
	var stored graphstate.State
	push := func(why string, lease *store.Lease, state graphstate.State, want error, version int64) {
		t.Helper()
		if _, err := f.store.Push(t.Context(), f.db, f.root, lease, state, "ada"); !errors.Is(err, want) {
			t.Fatalf("%s: got error %v, want %v", why, err, want)
		} else if err == nil {
			stored = state
		}
		equal(t, why, f.export(), stored)
		equal(t, why, f.get().Version, version)
	}
	foreign := at(7, "a=2")
	foreign.Lineage = "theirs"
	push("the first has any lineage and serial", nil, at(5, "a=0"), nil, 1)
	push("the next serial", nil, at(6, "a=1"), nil, 2)
	push("a repeat", nil, at(6, "a=1"), nil, 2)
	push("another state of that serial", nil, at(6, "a=2"), store.ErrStale, 2)
	push("an earlier serial", nil, at(5, "a=1"), store.ErrStale, 2)
	push("a gap, without a lock", nil, at(8, "a=2"), store.ErrStale, 2)
	push("another lineage", nil, foreign, store.ErrLineage, 2)

	part := f.lock(1, scope("a", ""))
	push("past another's lock", nil, at(7, "a=2"), store.ErrBusy, 2)
	push("under a lock on a part", &part, at(7, "a=2"), store.ErrFenced, 2)
	f.release(1)
	elsewhere := f.beside("other", stateOf("")).lock(2, whole)
	push("under another root's lock", &elsewhere, at(7, "a=2"), store.ErrFenced, 2)

	lease := f.lock(3, whole)
	push("a gap, under the lock", &lease, at(9, "b=1"), nil, 3)
	push("a stale serial, under the lock", &lease, at(8, "b=2"), store.ErrStale, 3)
	f.release(3)
	push("under a lost lock", &lease, at(10, "b=2"), store.ErrFenced, 3)
}
