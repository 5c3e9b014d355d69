package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// Remask masks the secrets that have become known in the objects that were stored before, history included.
// A commit leaves that to it, because it reads every object that a secret can be in.
func (s *Store) Remask(ctx context.Context, db DB) error {
	rows, _ := db.Query(ctx, `SELECT id, masked_through FROM roots WHERE masked_through < (SELECT max(id) FROM secrets) ORDER BY id`)
	behind, err := pgx.CollectRows(rows, pgx.RowToStructByPos[struct {
		ID      RootID
		Through int64
	}])
	var again, learnt bool
	for i := 0; err == nil && i < len(behind); i++ {
		learnt, err = s.remask(ctx, db, behind[i].ID, behind[i].Through)
		again = again || learnt
	}
	if err == nil && again {
		return s.Remask(ctx, db)
	}
	return explain(err, "mask new secrets")
}

// remask reports whether it has found more secrets: new marks also show what an instance held in the past.
func (s *Store) remask(ctx context.Context, db DB, id RootID, through int64) (learnt bool, err error) {
	known, err := s.masksOf(ctx, db, id)
	if err != nil {
		return false, err
	}
	added, err := s.readSecrets(ctx, db, `id > $1 AND id <= $2 AND (shared OR root_id = $3)`, through, known.through, id)
	if err != nil {
		return false, err
	}
	stale, err := s.findStale(ctx, db, id, added)
	if err != nil {
		return false, err
	}
	found := slices.DeleteFunc(secretsOf(stale.facts), known.has)
	return len(found) > 0, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		// This also locks the root. Another server may have been quicker, with more secrets.
		advanced, err := tx.Exec(ctx, `UPDATE roots SET masked_through = $2 WHERE id = $1 AND masked_through < $2`, id, known.through)
		if err != nil || advanced.RowsAffected() == 0 || len(stale.facts) == 0 {
			return err
		}
		if err := stale.write(ctx, tx, id); err != nil {
			return err
		}
		_, err = s.learn(ctx, tx, id, found)
		return err
	})
}

// staleRows is some objects with their facts masked anew, as columns.
type staleRows struct {
	digests [][]byte
	since   []int64
	facts   []facts
}

// findStale looks in the engine's own bytes, since a masked part of a longer secret would hide the rest of it.
func (s *Store) findStale(ctx context.Context, db DB, id RootID, added []storedSecret) (stale staleRows, err error) {
	if len(added) == 0 {
		return stale, nil
	}
	// Whoever writes after this has read these secrets, and whoever wrote without them has finished.
	var version int64
	if err := db.QueryRow(ctx, `SELECT version FROM roots WHERE id = $1 FOR SHARE`, id).Scan(&version); err != nil {
		return stale, err
	}
	known, err := s.masksOf(ctx, db, id) // those writers may have masked more, which must stay so
	if err != nil {
		return stale, err
	}
	fresh := masks{root: id}
	fresh.include(&secretCache{}, added)
	var (
		digest, sealed []byte
		since          int64
		address        string
		of             resource
	)
	rows, _ := db.Query(ctx, `SELECT digest, since, address, coalesce(mode, ''), coalesce(type, ''), body FROM objects
		WHERE root_id = $1 AND since <= $2 AND kind <> $3`, id, version, graphstate.CheckResult)
	_, err = pgx.ForEachRow(rows, []any{&digest, &since, &address, &of.Mode, &of.Type, &sealed}, func() error {
		body, err := s.keys.open(sealed)
		if err == nil && (fresh.marksOf(address) != nil || fresh.sets.In(body)) {
			stale.digests, stale.since = append(stale.digests, digest), append(stale.since, since)
			stale.facts = append(stale.facts, factsOf(of, address, body, known))
		}
		return err
	})
	return stale, err
}

// write takes a statement for each row, since together they may be more than one can hold.
func (r staleRows) write(ctx context.Context, tx pgx.Tx, id RootID) error {
	var batch pgx.Batch
	for i := range r.facts {
		f := &r.facts[i]
		batch.Queue(`
			WITH masked AS (UPDATE objects SET attributes = $3 WHERE digest = $1 AND since = $2 RETURNING until),
			forgotten AS (DELETE FROM identifiers WHERE digest = $1 AND EXISTS (SELECT FROM masked WHERE until IS NULL))
			SELECT EXISTS (SELECT FROM masked WHERE until IS NULL)`, r.digests[i], r.since[i], f.attributes,
		).QueryRow(func(row pgx.Row) error {
			var current bool
			err := row.Scan(&current)
			if !current {
				f.identifiers = nil
			}
			return err
		})
	}
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return err
	}
	return copyIdentifiers(ctx, tx, id, r.facts, func(i int) []byte { return r.digests[i] })
}
