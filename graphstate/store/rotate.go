package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

const resealBatch = 1000

// sealedColumn is one that holds sealed values.
type sealedColumn struct{ table, name string }

var (
	sealedInRoots     = []sealedColumn{{"objects", "body"}, {"versions", "unknown_fields"}, {"rejected_snapshots", "file"}, {"secrets", "value"}}
	sealedCredentials = sealedColumn{"forge_credentials", "credentials"}
)

// Rotation is the outcome of Rotate.
type Rotation struct {
	Key    string `json:"key"`    // the id of the only key that the database still needs
	Values int    `json:"values"` // how many were encrypted anew
}

// Rotate makes the newest key the one to write with, and encrypts everything anew with it. Runs go on
// meanwhile. It is safe to interrupt and to repeat.
func (s *Store) Rotate(ctx context.Context, db DB) (rotation Rotation, err error) {
	newest, err := s.keys.reload()
	if err != nil {
		return rotation, err
	}
	rotation.Key = fmt.Sprintf("%x", newest)
	if err := s.activate(ctx, db, newest); err != nil {
		return rotation, explain(err, "change the key")
	}
	rows, _ := db.Query(ctx, `SELECT id FROM roots ORDER BY id`)
	roots, err := pgx.CollectRows(rows, pgx.RowTo[RootID])
	reseal := func(column sealedColumn, root RootID) {
		// A row that is updated meanwhile moves, and is found again.
		for count := 1; count > 0 && err == nil; rotation.Values += count {
			count, err = s.reseal(ctx, db, column, root, newest)
		}
	}
	for _, root := range roots {
		for _, column := range sealedInRoots {
			reseal(column, root)
		}
	}
	if reseal(sealedCredentials, 0); err == nil {
		_, err = db.Exec(ctx, `UPDATE encryption SET retired = '{}' WHERE active = $1`, newest[:])
	}
	return rotation, explain(err, "encrypt with the new key")
}

func (s *Store) activate(ctx context.Context, db DB, key keyID) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		// Writers that overlap would share the row for ever, but they queue for the table.
		if _, err := tx.Exec(ctx, `LOCK TABLE encryption IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		// A server whose keys are out of date must not turn the database back to one of them.
		if err := s.keys.check(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE encryption SET retired = array_remove(retired || active, $1), active = $1`, key[:])
		return err
	})
}

// reseal returns how many values it found under another key. Root is 0 for a table that has none.
func (s *Store) reseal(ctx context.Context, db DB, column sealedColumn, root RootID, to keyID) (int, error) {
	table, name := pgx.Identifier{column.table}.Sanitize(), pgx.Identifier{column.name}.Sanitize()
	stale, args := ` FROM `+table+` WHERE substring(`+name+` FOR 8) <> $1`, []any{to[:]}
	if root != 0 {
		stale, args = stale+` AND root_id = $2`, append(args, root)
	}
	rows, _ := db.Query(ctx, `SELECT ctid`+stale, args...)
	places, err := pgx.CollectRows(rows, pgx.RowTo[pgtype.TID])
	if err != nil {
		return 0, err
	}
	for batch := range slices.Chunk(places, resealBatch) {
		rewrite := func(tx pgx.Tx) error {
			key, err := s.keys.active(ctx, tx)
			if err == nil && key.id != to {
				err = fmt.Errorf("another rotation has begun, to the key %x", key.id)
			}
			if err != nil {
				return err
			}
			var (
				place  pgtype.TID
				sealed []byte
				found  []pgtype.TID
				values [][]byte
			)
			rows, _ := tx.Query(ctx, fmt.Sprintf(`SELECT ctid, %s %s AND ctid = ANY ($%d) FOR UPDATE`, name, stale, len(args)+1), append(args, batch)...)
			_, err = pgx.ForEachRow(rows, []any{&place, &sealed}, func() error {
				plain, err := s.keys.open(sealed)
				found, values = append(found, place), append(values, key.seal(plain))
				return err
			})
			if err == nil {
				_, err = tx.Exec(ctx, `UPDATE `+table+` AS old SET `+name+` = new.sealed FROM unnest($1::tid[], $2::bytea[]) AS new (place, sealed)
					WHERE old.ctid = ANY ($1) AND old.ctid = new.place`, found, values)
			}
			return err
		}
		if root == 0 {
			err = pgx.BeginFunc(ctx, db, rewrite)
		} else { // a commit relies on the root's rows staying where they are
			err = decide(ctx, db, root, func(tx pgx.Tx, _ int64) error { return rewrite(tx) })
		}
		if err != nil {
			return 0, err
		}
	}
	return len(places), nil
}
