package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// VersionAt returns the version that a root had at a time, which is 0 if it had no state yet. It returns
// ErrNoVersion if that one is past its retention.
func VersionAt(ctx context.Context, db DB, id RootID, at time.Time) (version int64, err error) {
	var kept bool
	err = db.QueryRow(ctx, `
		SELECT found, found >= oldest FROM roots, LATERAL (
			SELECT coalesce(max(version), 0) AS found FROM versions WHERE root_id = $1 AND created_at <= $2
		) AS latest WHERE id = $1`, id, at).Scan(&version, &kept)
	if err == nil && !kept {
		err = ErrNoVersion
	}
	return version, explain(orMissing(err, ErrNoRoot), "find the version at %s", at.Format(time.RFC3339))
}

// Forget drops the objects that were replaced before a time. Each root can still be read as it was at that time.
func Forget(ctx context.Context, db DB, before time.Time) error {
	rows, _ := db.Query(ctx, `
		SELECT id, max(versions.version) FROM roots JOIN versions ON root_id = id AND versions.version > oldest
		WHERE created_at < $1 GROUP BY id`, before)
	due, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct {
		ID     RootID
		Oldest int64
	}])
	for _, root := range due {
		if err != nil {
			break
		}
		err = decide(ctx, db, root.ID, func(tx pgx.Tx, _ int64) error {
			_, err := tx.Exec(ctx, `
				WITH advanced AS (UPDATE roots SET oldest = greatest(oldest, $2) WHERE id = $1 RETURNING name),
				dropped AS (DELETE FROM objects WHERE root_id = $1 AND until <= $2 RETURNING 1)
				INSERT INTO audit (actor, action, root, detail)
				SELECT 'server', 'state.forget', name, 'before version ' || $2 FROM advanced WHERE EXISTS (SELECT FROM dropped)`, root.ID, root.Oldest)
			return err
		})
	}
	return explain(err, "drop old history")
}
