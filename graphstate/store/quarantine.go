package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// Quarantine is for an apply that died, and may have made things that nobody recorded. In one step it
// marks the nodes that the holder was granted to write, which for a whole scope are the listed ones and
// every known one, and releases its locks. It returns every node that the holder has in quarantine, in
// order, so it is safe to repeat. The marks block no lock: callers find them in [Records].
func Quarantine(ctx context.Context, db DB, id RootID, holder Holder) (nodes []graphstate.Node, woken []Holder, err error) {
	err = decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
		_, err := tx.Exec(ctx, `
			WITH granted AS (SELECT * FROM lock_requests WHERE root_id = $1 AND holder = $2 AND token IS NOT NULL)
			INSERT INTO nodes (root_id, quarantined_by, node)
			SELECT $1, ARRAY[$2], node FROM (
				SELECT unnest(write_nodes) AS node FROM granted
				UNION SELECT node FROM nodes WHERE root_id = $1 AND (SELECT whole FROM granted)
			) AS written
			ON CONFLICT (root_id, node) DO UPDATE SET quarantined_by = nodes.quarantined_by || $2
			WHERE $2 <> ALL (nodes.quarantined_by)`, id, holder)
		if err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `SELECT node FROM nodes WHERE `+quarantinedByHolder+` ORDER BY node`, id, holder)
		if nodes, err = pgx.AppendRows(nodes, rows, pgx.RowTo[graphstate.Node]); err != nil {
			return err
		}
		woken, err = Release(ctx, tx, id, holder)
		return err
	})
	if err != nil {
		return nil, nil, explain(err, "quarantine the nodes of run %d", holder)
	}
	return nodes, woken, nil
}

// Unquarantine lifts the holder's marks, and says from how many nodes. Pending marks stay, and so do
// the marks of other runs that died.
func Unquarantine(ctx context.Context, db DB, id RootID, holder Holder) (count int, err error) {
	err = decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
		tag, err := tx.Exec(ctx, `UPDATE nodes SET quarantined_by = array_remove(quarantined_by, $2) WHERE `+quarantinedByHolder, id, holder)
		count = int(tag.RowsAffected())
		return err
	})
	if err != nil {
		return 0, explain(err, "lift the quarantine of run %d", holder)
	}
	return count, nil
}

// The middle condition lets PostgreSQL use the index of quarantined nodes.
const quarantinedByHolder = `root_id = $1 AND quarantined_by <> '{}' AND $2 = ANY (quarantined_by)`
