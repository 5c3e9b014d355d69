package store

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// OutlineSince brings known, the root's outline at that version, up to date, and returns the version that
// it has reached. It reads only the nodes whose summaries have changed since.
func OutlineSince(ctx context.Context, db DB, id RootID, known graphstate.Outline, version int64) (graphstate.Outline, int64, error) {
	// Reading all is a statement of its own, so that PostgreSQL never reuses its plan for reading a few.
	changed, args := `WHERE root_id = $1 AND summary IS NOT NULL`, []any{id}
	if version > 0 {
		changed, args = `WHERE root_id = $1 AND since > $2 AND since <= roots.version`, append(args, version)
	}
	rows, _ := db.Query(ctx, `
		SELECT roots.version, engine_version, coalesce(node, ''), summary, dependencies
		FROM roots
		JOIN versions ON versions.root_id = id AND versions.version = roots.version
		LEFT JOIN LATERAL (SELECT node, summary, dependencies FROM nodes `+changed+` OFFSET 0) AS changed ON true
		WHERE id = $1`, args...)
	var (
		changes             = map[graphstate.Node]*graphstate.Summary{}
		current             int64
		engineVersion, node string
		summary             []byte
		dependencies        []graphstate.Node
	)
	tag, err := pgx.ForEachRow(rows, []any{&current, &engineVersion, &node, &summary, &dependencies}, func() error {
		switch node := graphstate.Node(node); {
		case summary != nil:
			changes[node], dependencies = &graphstate.Summary{Dependencies: dependencies}, nil
			return json.Unmarshal(summary, changes[node])
		case node != "":
			changes[node] = nil
		}
		return nil
	})
	switch {
	case err == nil && tag.RowsAffected() == 0:
		err = ErrNoRoot
	case err == nil && current < version: // the database was restored from a backup
		return OutlineSince(ctx, db, id, graphstate.Outline{}, 0)
	}
	if err != nil {
		return graphstate.Outline{}, 0, explain(err, "read the outline of root %d", id)
	}
	return known.With(engineVersion, changes), current, nil
}
