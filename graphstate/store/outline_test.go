package store_test

import (
	"maps"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func TestOutlineSince(t *testing.T) {
	f := newRoot(t)
	steps := []string{"a=1 b=1<a c=1", "a=2 b=1<a c=1", "a=2 b=1<c c=1 d=1", "b=1<c d=1", "a=1<d b=1<c d=1", ""}
	known := []graphstate.Outline{{}}
	for _, instances := range steps {
		f.commit(f.lock(1, whole), instances, "c1")
		want, err := stateOf(instances).Outline()
		check(t, err)
		known = append(known, want)
		for version, earlier := range known {
			got, reached, err := store.OutlineSince(t.Context(), f.db, f.root, earlier, int64(version))
			check(t, err)
			equal(t, "nodes", maps.Collect(got.All()), maps.Collect(want.All()))
			equal(t, "engine version", got.EngineVersion, want.EngineVersion)
			equal(t, "version", reached, int64(len(known)-1))
		}
	}

	got, reached, err := store.OutlineSince(t.Context(), f.db, f.root, known[1], 99)
	check(t, err)
	equal(t, "nodes after a restore", got.Len(), 0)
	equal(t, "version after a restore", reached, int64(len(steps)))
	_, _, err = store.OutlineSince(t.Context(), f.db, f.root+1, known[1], 1)
	wantError(t, err, store.ErrNoRoot)
}
