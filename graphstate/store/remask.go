package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/internal/mask"
)

// Remask masks the secrets that have become known in the objects that were stored before, history included.
// A commit leaves that to it, because it reads every object that a secret can be in.
func (s *Store) Remask(ctx context.Context, db DB) error {
	rows, _ := db.Query(ctx, `SELECT id, masked_through FROM roots WHERE masked_through < (SELECT max(id) FROM secrets) ORDER BY id`)
	behind, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct {
		ID      RootID
		Through int64
	}])
	for _, root := range behind {
		if err == nil {
			err = s.remask(ctx, db, root.ID, root.Through)
		}
	}
	return explain(err, "mask new secrets")
}

func (s *Store) remask(ctx context.Context, db DB, id RootID, through int64) error {
	known, err := s.masksOf(ctx, db, id)
	if err != nil {
		return err
	}
	added, err := s.readSecrets(ctx, db, `id > $1 AND id <= $2 AND (shared OR root_id = $3)`, through, known.through, id)
	if err != nil {
		return err
	}
	var stale staleRows
	if len(added) > 0 {
		var fresh mask.Set
		for _, secret := range added {
			fresh.Add(secret.Text)
		}
		// Whoever writes after this has read these secrets, and whoever wrote without them has finished.
		if _, err := db.Exec(ctx, `SELECT FROM roots WHERE id = $1 FOR SHARE`, id); err != nil {
			return err
		}
		if stale, err = s.findStale(ctx, db, id, mask.Sets{&fresh}, known.sets()); err != nil {
			return err
		}
	}
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		// This also locks the root. Another server may have been quicker, with more secrets.
		advanced, err := tx.Exec(ctx, `UPDATE roots SET masked_through = $2 WHERE id = $1 AND masked_through < $2`, id, known.through)
		if err != nil || advanced.RowsAffected() == 0 || len(stale.digests) == 0 {
			return err
		}
		_, err = tx.Exec(ctx, `
			UPDATE objects SET attributes = new.attributes FROM unnest($1::bytea[], $2::bigint[], $3::jsonb[]) AS new (digest, since, attributes)
			WHERE objects.digest = new.digest AND objects.since = new.since`, stale.digests, stale.since, stale.attributes)
		return err
	})
}

// staleRows is some objects with their attributes masked anew, as columns.
type staleRows struct {
	digests, attributes [][]byte
	since               []int64
}

// findStale looks in the engine's own bytes, since a masked part of a longer secret would hide the rest of it.
func (s *Store) findStale(ctx context.Context, db DB, id RootID, fresh, all mask.Sets) (stale staleRows, err error) {
	var (
		digest, sealed []byte
		since          int64
		resourceType   string
	)
	rows, _ := db.Query(ctx, `SELECT digest, since, coalesce(type, ''), body FROM objects WHERE root_id = $1 AND kind <> $2`, id, graphstate.CheckResult)
	_, err = pgx.ForEachRow(rows, []any{&digest, &since, &resourceType, &sealed}, func() error {
		body, err := s.keys.open(sealed)
		if err == nil && fresh.In(body) {
			stale.digests, stale.since = append(stale.digests, digest), append(stale.since, since)
			stale.attributes = append(stale.attributes, mask.Read(resourceType, body, nil).JSON(all))
		}
		return err
	})
	return stale, err
}
