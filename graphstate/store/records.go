package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// Record is what is on the books for one node.
type Record struct {
	Commit        string // that it was last written from or converged at
	Fingerprint   string // of the configuration that it converged on; empty if deleted or not known
	PendingBy     Holder // the earliest run that set out to change it since then; 0: none
	QuarantinedBy Holder // the earliest unreleased run that died while it could write it; 0: none
}

// Records returns the record of each known node that scope holds, deleted ones included.
func Records(ctx context.Context, db DB, id RootID, scope graphstate.Scope) (map[graphstate.Node]Record, error) {
	query, args := narrow(scope, `
		SELECT node, commit_sha, fingerprint, coalesce(pending_by, 0), coalesce(quarantined_by[1], 0)
		FROM nodes WHERE root_id = @root`, pgx.NamedArgs{"root": id})
	rows, _ := db.Query(ctx, query, args)
	var (
		records = map[graphstate.Node]Record{}
		node    graphstate.Node
		record  Record
	)
	_, err := pgx.ForEachRow(rows, []any{&node, &record.Commit, &record.Fingerprint, &record.PendingBy, &record.QuarantinedBy}, func() error {
		records[node] = record
		return nil
	})
	if err != nil {
		return nil, explain(err, "read the records of root %d", id)
	}
	return records, nil
}

// PendingHolders lists, in rising order, the holders whose pending marks have not all cleared.
func PendingHolders(ctx context.Context, db DB, id RootID) ([]Holder, error) {
	rows, _ := db.Query(ctx, `SELECT DISTINCT pending_by FROM nodes WHERE root_id = $1 AND pending_by IS NOT NULL ORDER BY 1`, id)
	holders, err := pgx.AppendRows([]Holder(nil), rows, pgx.RowTo[Holder])
	return holders, explain(err, "list the pending runs of root %d", id)
}

// MarkPending notes that the nodes are about to change. A node keeps its earliest mark until it
// converges. Nodes that the lease does not write are ignored.
func MarkPending(ctx context.Context, db DB, lease Lease, nodes []graphstate.Node) error {
	err := fenced(ctx, db, lease, func(tx pgx.Tx, scope graphstate.Scope) error {
		return markPending(ctx, tx, lease, scope, nodes)
	})
	return explain(err, "mark the nodes of run %d as pending", lease.Holder)
}

// Converge records that the nodes match their configuration at commit, and clears their pending marks.
// An empty fingerprint means that the node is deleted. Nodes that the lease does not write are ignored.
// Under a whole lease it also gives the root its baseline.
func Converge(ctx context.Context, db DB, lease Lease, commit string, fingerprints map[graphstate.Node]string) error {
	err := fenced(ctx, db, lease, func(tx pgx.Tx, scope graphstate.Scope) error {
		return converge(ctx, tx, lease, scope, commit, fingerprints)
	})
	return explain(err, "record what run %d applied", lease.Holder)
}

// Baseline records the outcome of a whole plan in one step: Converge, then MarkPending.
func Baseline(ctx context.Context, db DB, lease Lease, commit string, fingerprints map[graphstate.Node]string, pending []graphstate.Node) error {
	err := fenced(ctx, db, lease, func(tx pgx.Tx, scope graphstate.Scope) error {
		if !scope.Whole {
			return errors.New("it has not locked the whole root")
		}
		if err := converge(ctx, tx, lease, scope, commit, fingerprints); err != nil {
			return err
		}
		return markPending(ctx, tx, lease, scope, pending)
	})
	return explain(err, "record the baseline of run %d", lease.Holder)
}

func markPending(ctx context.Context, tx pgx.Tx, lease Lease, scope graphstate.Scope, nodes []graphstate.Node) error {
	nodes, err := writable(scope, nodes)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO nodes (root_id, pending_by, node) SELECT $1, $2, unnest($3::text[])
		ON CONFLICT (root_id, node) DO UPDATE SET pending_by = excluded.pending_by WHERE nodes.pending_by IS NULL`,
		lease.Root, lease.Holder, nodes)
	return err
}

func converge(ctx context.Context, tx pgx.Tx, lease Lease, scope graphstate.Scope, commit string, fingerprints map[graphstate.Node]string) error {
	nodes, err := writable(scope, slices.Collect(maps.Keys(fingerprints)))
	if err != nil {
		return err
	}
	values := make([]string, len(nodes))
	for i, node := range nodes {
		values[i] = fingerprints[node]
	}
	_, err = tx.Exec(ctx, `
		WITH baselined AS (UPDATE roots SET baselined = true WHERE id = $1 AND $5)
		INSERT INTO nodes (root_id, commit_sha, node, fingerprint) SELECT $1, $2, * FROM unnest($3::text[], $4::text[])
		ON CONFLICT (root_id, node) DO UPDATE SET commit_sha = excluded.commit_sha, fingerprint = excluded.fingerprint, pending_by = NULL`,
		lease.Root, commit, nodes, values, scope.Whole)
	return err
}

func writable(scope graphstate.Scope, nodes []graphstate.Node) ([]graphstate.Node, error) {
	nodes = slices.DeleteFunc(distinct(nodes), func(node graphstate.Node) bool { return !scope.Writes(node) })
	return nodes, checkNodes(nodes...)
}
