package store_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func (f fixture) version(version int64) graphstate.State {
	f.t.Helper()
	state, err := f.store.ExportVersion(f.t.Context(), f.db, f.root, version)
	check(f.t, err)
	return state
}

// now is by the database's clock.
func (f fixture) now() (now time.Time) {
	f.t.Helper()
	check(f.t, f.db.QueryRow(f.t.Context(), `SELECT clock_timestamp()`).Scan(&now))
	return now
}

func TestVersionAtAndForget(t *testing.T) {
	ctx, f := t.Context(), newRoot(t)
	times := []time.Time{f.now()} // at which each version was the current one
	for _, instances := range []string{"a=1 b=1 c=1 d=1", "a=2 b=1 c=1", "a=3 b=1 c=1", "a=3 c=1"} {
		f.replace(stateOf(instances))
		times = append(times, f.now())
	}
	wantKept := func(oldest int64, rows ...string) {
		t.Helper()
		for version, at := range times {
			got, err := store.VersionAt(ctx, f.db, f.root, at)
			_, exportErr := f.store.ExportVersion(ctx, f.db, f.root, int64(version))
			var want error
			if int64(version) < oldest {
				want = store.ErrNoVersion
			}
			wantError(t, err, want)
			wantError(t, exportErr, want)
			equal(t, "version", got, int64(version))
		}
		equal(t, "rows", f.texts(`SELECT address || since FROM objects ORDER BY 1`), rows)
	}
	wantKept(0, "t.a1", "t.a2", "t.a3", "t.b1", "t.c1", "t.d1")

	check(t, store.Forget(ctx, f.db, times[2]))
	check(t, store.Forget(ctx, f.db, times[1])) // a longer retention brings nothing back
	wantKept(2, "t.a2", "t.a3", "t.b1", "t.c1")
	wantObjects(t, f.version(2), "a=2 b=1 c=1")

	check(t, store.Forget(ctx, f.db, f.now()))
	wantKept(4, "t.a3", "t.c1")
	wantObjects(t, f.export(), "a=3 c=1")
}

func TestAReadSurvivesItsVersionBeingForgotten(t *testing.T) {
	ctx, f := t.Context(), rootWith(t, "a=1 b=1")
	state, err := f.store.Export(ctx, &interrupted{f.db, "FROM objects", func() {
		f.replace(stateOf("a=2 b=1"))
		check(t, store.Forget(ctx, f.db, f.now()))
	}}, f.root)
	check(t, err)
	wantObjects(t, state, "a=2 b=1")
}

func TestOutputsAreAloneAndOfOneVersion(t *testing.T) {
	f, state := newRoot(t), withOutput(stateOf("a=1"), "old", `{"value":"raw","sensitive":true}`)
	state.Unknown = map[string]json.RawMessage{"new": []byte(`1`)}
	f.replace(state)
	got, err := f.store.Outputs(t.Context(), &interrupted{f.db, "FROM objects", func() {
		f.replace(withOutput(stateOf("a=2"), "renamed", `{"value":1}`))
	}}, f.root)
	check(t, err)
	equal(t, "outputs", got, graphstate.State{Header: stateOf("").Header, Objects: state.Objects[:1]})
}

func TestRollback(t *testing.T) {
	ctx, f := t.Context(), rootWith(t, "a=1 b=1<a")
	later := stateOf("a=2 c=1")
	later.Lineage, later.Serial = "theirs", 30
	f.replace(later)
	for _, version := range []int64{-1, 0, 3} {
		_, err := f.store.Rollback(ctx, f.db, f.root, version, "bob")
		wantError(t, err, store.ErrNoVersion)
	}
	check(t, store.Baseline(ctx, f.db, f.lock(1, whole), "c", nil, nil))
	_, err := f.store.Rollback(ctx, f.db, f.root, 1, "bob")
	wantError(t, err, store.ErrBusy)
	f.release(1)

	for range 2 { // the second changes nothing
		root, err := f.store.Rollback(ctx, f.db, f.root, 1, "bob")
		check(t, err)
		equal(t, "version, lineage, serial and baseline", fmt.Sprintln(root.Version, root.Lineage, root.Serial, root.Baselined), "3 theirs 31 false\n")
	}
	wantObjects(t, f.export(), "a=1 b=1<a")
	equal(t, "the version that was undone", f.version(2), later)
}

func TestEachVersionIsAudited(t *testing.T) {
	ctx, f := t.Context(), rootWith(t, "a=1")
	lease := f.lock(7, whole)
	f.commit(lease, "a=2", "c")
	f.commit(lease, "a=2", "c")
	f.release(7)
	_, err := f.store.Rollback(ctx, f.db, f.root, 1, "bob")
	check(t, err)
	_, err = f.store.Push(ctx, f.db, f.root, nil, at(13, "a=3"), "eve")
	check(t, err)
	check(t, store.Audit(ctx, f.db, store.Entry{Actor: "eve", Action: "query", Detail: "NUL\x00"}))
	equal(t, "log", f.texts(`SELECT concat_ws('|', actor, action, root, detail) FROM audit ORDER BY id`), []string{
		"ada|state.write|acme/infra|version 1, serial 10, by import",
		"ada|state.write|acme/infra|version 2, serial 11, by run 7",
		"bob|state.write|acme/infra|version 3, serial 12, by rollback",
		"eve|state.write|acme/infra|version 4, serial 13, by backend",
		"eve|query||NUL\uFFFD",
	})
}
