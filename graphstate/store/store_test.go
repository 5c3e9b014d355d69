package store_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	infra = graphstate.Root{Repo: "acme/infra", Dir: ".", Workspace: "default"}
	whole = graphstate.Scope{Whole: true}
)

// The tests name resources by a word: "a" is the node t.a.
func nodes(names string) []graphstate.Node {
	var list []graphstate.Node
	for name := range strings.FieldsSeq(names) {
		list = append(list, graphstate.Node("t."+name))
	}
	return list
}

func scope(write, read string) graphstate.Scope {
	return graphstate.Scope{Write: nodes(write), Read: nodes(read)}
}

// stateOf takes instances written as name=value or name[0]=value, with <name after them for each dependency.
func stateOf(instances string) graphstate.State {
	state := graphstate.State{Header: graphstate.Header{EngineVersion: "1.15.5", Serial: 10, Lineage: "ours"}}
	for instance := range strings.FieldsSeq(instances) {
		parts := strings.Split(instance, "<")
		address, value, _ := strings.Cut(parts[0], "=")
		name, index, counted := strings.Cut(strings.TrimSuffix(address, "]"), "[")
		body := fmt.Sprintf(`{"attributes":%q`, value)
		if counted {
			body += `,"index_key":` + index
		}
		if len(parts) > 1 {
			body += `,"dependencies":["t.` + strings.Join(parts[1:], `","t.`) + `"]`
		}
		state.Objects = append(state.Objects, graphstate.Object{
			ObjectID: graphstate.ObjectID{Kind: graphstate.Instance, Address: "t." + address},
			Node:     graphstate.Node("t." + name),
			Resource: fmt.Appendf(nil, `{"mode":"managed","type":"t","name":%q,"provider":"p"}`, name),
			Body:     []byte(body + "}"),
		})
	}
	return state
}

// fixture is a root in a database of its own. Its methods fail the test on any error.
type fixture struct {
	t     *testing.T
	db    *pgxpool.Pool
	root  store.RootID
	store *store.Store
}

func keysOf(keys ...store.Key) func() ([]store.Key, error) {
	return func() ([]store.Key, error) { return keys, nil }
}

func open(t testing.TB, db store.DB) *store.Store {
	t.Helper()
	opened, err := store.Open(t.Context(), db, keysOf(store.Key{1}))
	check(t, err)
	return opened
}

func newRoot(t *testing.T) fixture {
	t.Helper()
	db := pgtest.Pool(t)
	root, err := store.Ensure(t.Context(), db, infra)
	check(t, err)
	return fixture{t, db, root.ID, open(t, db)}
}

func rootWith(t *testing.T, instances string) fixture {
	t.Helper()
	f := newRoot(t)
	f.replace(stateOf(instances))
	return f
}

func (f fixture) get() store.Root {
	f.t.Helper()
	root, err := store.Get(f.t.Context(), f.db, f.root)
	check(f.t, err)
	return root
}

func (f fixture) replace(state graphstate.State) store.Root {
	f.t.Helper()
	root, err := f.store.Import(f.t.Context(), f.db, infra, state, store.ImportOptions{Replace: true, Actor: "ada"})
	check(f.t, err)
	return root
}

func (f fixture) acquire(holder store.Holder, scope graphstate.Scope) store.Grant {
	f.t.Helper()
	grant, err := store.Acquire(f.t.Context(), f.db, f.root, holder, scope)
	check(f.t, err)
	return grant
}

func (f fixture) lock(holder store.Holder, scope graphstate.Scope) store.Lease {
	f.t.Helper()
	grant := f.acquire(holder, scope)
	if grant.Lease == nil {
		f.t.Fatalf("run %d waits for %v", holder, grant.Blockers)
	}
	return *grant.Lease
}

func (f fixture) release(holder store.Holder) []store.Holder {
	f.t.Helper()
	woken, err := store.Release(f.t.Context(), f.db, f.root, holder)
	check(f.t, err)
	return woken
}

func (f fixture) commit(lease store.Lease, instances, commit string) bool {
	f.t.Helper()
	changed, err := f.store.Commit(f.t.Context(), f.db, lease, stateOf(instances), store.Origin{Commit: commit, Pull: 7, Actor: "ada"})
	check(f.t, err)
	return changed
}

// export also checks that the nodes and edges agree with the objects.
func (f fixture) export() graphstate.State {
	f.t.Helper()
	state, err := f.store.Export(f.t.Context(), f.db, f.root)
	check(f.t, err)
	want, err := state.Outline()
	check(f.t, err)
	outline, _, err := store.OutlineSince(f.t.Context(), f.db, f.root, graphstate.Outline{}, 0)
	check(f.t, err)
	equal(f.t, "outline", maps.Collect(outline.All()), maps.Collect(want.All()))
	equal(f.t, "engine version", outline.EngineVersion, want.EngineVersion)
	return state
}

func (f fixture) records() map[graphstate.Node]store.Record {
	f.t.Helper()
	return f.recordsOf(whole)
}

func (f fixture) recordsOf(scope graphstate.Scope) map[graphstate.Node]store.Record {
	f.t.Helper()
	records, err := store.Records(f.t.Context(), f.db, f.root, scope)
	check(f.t, err)
	for node, record := range records {
		records[node] = record
	}
	return records
}

// reporter is a *testing.T or a *rapid.T.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t reporter, err error) {
	t.Helper()
	wantError(t, err, nil)
}

func wantError(t reporter, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func wantMessage(t reporter, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want one with %q", err, text)
	}
}

func equal[T any](t reporter, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantHolders(t reporter, what string, got []store.Holder, want ...store.Holder) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// wantObjects takes the instances in order of address.
func wantObjects(t reporter, state graphstate.State, instances string) {
	t.Helper()
	equal(t, "objects", state.Objects, stateOf(instances).Objects)
}

func file(t reporter, state graphstate.State) string {
	t.Helper()
	joined, err := state.Join()
	check(t, err)
	return string(joined)
}
