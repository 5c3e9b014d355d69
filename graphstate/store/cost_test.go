package store_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

// withIDs gives each instance an id, a secret and another's id. Its own two end in its value.
func withIDs(state graphstate.State) graphstate.State {
	for i := range state.Objects {
		o := &state.Objects[i]
		o.Body = valuePattern.ReplaceAll(o.Body, fmt.Appendf(nil, `{"attributes":{"vpc":"vpc-01","id":"id-%d-$1","password":"secret-%[1]d-$1"}`, i))
	}
	return state
}

var valuePattern = regexp.MustCompile(`^{"attributes":"(\w*)"`)

// largeRoot has that many nodes, one more with that many keys, a record of each and a past.
func largeRoot(t *testing.T, size int) fixture {
	t.Helper()
	f := rootWith(t, "a=1<b b=1")
	// Statistics from before an import must not mislead the planner after it.
	_, err := f.db.Exec(t.Context(), `ANALYZE`)
	check(t, err)
	var instances strings.Builder
	fingerprints := map[graphstate.Node]string{}
	for i := range size {
		fmt.Fprintf(&instances, "r%d=past<r0 a[%[1]d]=past<r0 ", i)
		fingerprints[graphstate.Node(fmt.Sprint("t.r", i))] = "f"
	}
	large, err := f.store.Import(t.Context(), f.db, graphstate.Root{Repo: "acme/large", Dir: ".", Workspace: "default"},
		withIDs(stateOf(instances.String())), store.ImportOptions{})
	check(t, err)
	f.root = large.ID
	lease := f.lock(1, whole)
	_, err = f.store.Commit(t.Context(), f.db, lease, withIDs(stateOf(strings.ReplaceAll(instances.String(), "past", "now"))), store.Origin{Commit: "c0"})
	check(t, err)
	f.remask()
	check(t, store.Baseline(t.Context(), f.db, lease, "c0", fingerprints, nil))
	f.release(1)
	return f
}

func TestARunTouchesOnlyItsSlice(t *testing.T) {
	const size = 5000
	f := largeRoot(t, size)
	outline, version, err := store.OutlineSince(t.Context(), f.db, f.root, graphstate.Outline{}, 0)
	check(t, err)
	slice := keys(77)
	slice.Write, slice.Read = nodes("a r1 r2"), nodes("r0")

	// PostgreSQL plans a statement for its arguments at first, and later perhaps for any.
	for _, mode := range []string{"force_custom_plan", "force_generic_plan"} {
		ctx := t.Context()
		check(t, pgx.BeginFunc(ctx, f.db, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `SELECT set_config('plan_cache_mode', $1, true)`, mode)
			check(t, err)
			read := rowsRead(t, tx)
			step := func(name string, err error) {
				check(t, err)
				before := read
				if read = rowsRead(t, tx); read-before > 100 {
					t.Errorf("%s, %s: read %d rows, for 4 nodes of %d", mode, name, read-before, size)
				}
			}
			_, err = store.Get(ctx, tx, f.root)
			step("Get", err)
			grant, err := store.Acquire(ctx, tx, f.root, 1, slice)
			step("Acquire", err)
			_, err = store.Records(ctx, tx, f.root, slice)
			step("Records", err)
			_, err = f.store.Read(ctx, tx, f.root, slice)
			step("Read", err)
			step("MarkPending", store.MarkPending(ctx, tx, *grant.Lease, slice.Write))
			_, err = store.PendingHolders(ctx, tx, f.root)
			step("PendingHolders", err)
			_, err = f.store.Commit(ctx, tx, *grant.Lease, withIDs(stateOf(fmt.Sprintf("r1=1<%s a[77]=%[1]s<r0", mode))), store.Origin{})
			step("Commit", err)
			step("Converge", store.Converge(ctx, tx, *grant.Lease, "c1", map[graphstate.Node]string{"t.a": "f", "t.r1": "f", "t.r2": ""}))
			_, err = store.Release(ctx, tx, f.root, 1)
			step("Release", err)
			outline, version, err = store.OutlineSince(ctx, tx, f.root, outline, version)
			step("OutlineSince", err)
			equal(t, "whether PostgreSQL counts", read > 0, true)
			return nil
		}))
		f.remask()
	}
}

// rowsRead counts what scans of the large tables and their indexes have returned in the transaction.
func rowsRead(t *testing.T, tx pgx.Tx) (rows int) {
	t.Helper()
	check(t, tx.QueryRow(t.Context(), `
		SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^(nodes|objects|records|identifiers|secrets)'`).Scan(&rows))
	return rows
}
