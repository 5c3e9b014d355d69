package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func TestReadReturnsTheHeldNodesOfOneRoot(t *testing.T) {
	f := rootWith(t, "a[0]=1 a[1]=1 ab=1 vpc=1")
	neighbour := graphstate.Root{Repo: infra.Repo, Dir: infra.Dir, Workspace: "blue"}
	_, err := store.Import(t.Context(), f.db, neighbour, stateOf("a[0]=2 new=2 vpc=2"), store.ImportOptions{})
	check(t, err)

	for want, scope := range map[string]graphstate.Scope{
		"a[0]=1 a[1]=1 vpc=1":      scope("a new", "vpc"),
		"":                         {},
		"a[0]=1 a[1]=1 ab=1 vpc=1": whole,
	} {
		state, err := store.Read(t.Context(), f.db, f.root, scope)
		check(t, err)
		equal(t, "slice", state, stateOf(want))
	}
}

func TestARunTouchesOnlyItsSlice(t *testing.T) {
	const size = 5000
	ctx, f := t.Context(), rootWith(t, "a=1<b b=1")
	// Statistics from before an import must not mislead the planner after it.
	_, err := f.db.Exec(ctx, `ANALYZE`)
	check(t, err)
	var instances strings.Builder
	for i := range size {
		fmt.Fprintf(&instances, "r%d=1<r0 ", i)
	}
	large, err := store.Import(ctx, f.db, graphstate.Root{Repo: "acme/large", Dir: ".", Workspace: "default"},
		stateOf(instances.String()), store.ImportOptions{})
	check(t, err)

	rowsRead := func(tx pgx.Tx) (rows int) {
		check(t, tx.QueryRow(ctx, `SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables
			WHERE relname IN ('nodes', 'edges', 'objects')`).Scan(&rows))
		return rows
	}
	slice := scope("r1 r2", "r0")
	check(t, pgx.BeginFunc(ctx, f.db, func(tx pgx.Tx) error {
		for run := range 10 { // enough for PostgreSQL to settle on a plan for each statement
			before := rowsRead(tx)
			grant, err := store.Acquire(ctx, tx, large.ID, 1, slice)
			check(t, err)
			_, err = store.Read(ctx, tx, large.ID, slice)
			check(t, err)
			_, err = store.Records(ctx, tx, large.ID, slice)
			check(t, err)
			check(t, store.MarkPending(ctx, tx, *grant.Lease, slice.Write))
			_, err = store.Commit(ctx, tx, *grant.Lease, stateOf(fmt.Sprintf("r1=%d<r0", run)), store.Origin{})
			check(t, err)
			check(t, store.Converge(ctx, tx, *grant.Lease, "c1", map[graphstate.Node]string{"t.r1": "f", "t.r2": ""}))
			if rows := rowsRead(tx) - before; rows == 0 || rows > 50 {
				t.Errorf("run %d read %d rows, for 3 nodes of %d", run, rows, size)
			}
		}
		return nil
	}))
}
