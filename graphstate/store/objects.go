package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/internal/mask"
)

func (r revision) writeObjects(ctx context.Context, tx pgx.Tx) error {
	all, err := r.describe(ctx, tx)
	if err != nil {
		return err
	}
	if err := r.endObjects(ctx, tx); err != nil {
		return err
	}
	columns := []string{
		"root_id", "node", "kind", "address", "deposed", "digest", "resource", "body", "since",
		"module", "mode", "type", "provider", "tainted", "attributes", "changed", "reads_root",
	}
	var row []any
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"objects"}, columns, pgx.CopyFromSlice(len(all), func(i int) ([]any, error) {
		o, f := r.delta.Put[i], all[i]
		id := digest(r.root, o.ObjectID)
		row = append(row[:0], int64(r.root), string(o.Node), string(o.Kind), o.Address, o.Deposed, id, []byte(o.Resource), r.key.seal(o.Body), r.version,
			mask.Storable(f.Module), orNull(f.Mode), orNull(f.Type), orNull(f.Provider), f.tainted, f.attributes, f.changed, orNull(f.readsRoot))
		return row, nil
	}))
	if err != nil || !slices.ContainsFunc(all, func(f facts) bool { return len(f.identifiers) > 0 }) {
		return err
	}
	return copyIdentifiers(ctx, tx, r.root, all, func(i int) []byte { return digest(r.root, r.delta.Put[i].ObjectID) })
}

// describe returns the facts of each new object, and stores the secrets that they bring.
func (r revision) describe(ctx context.Context, tx pgx.Tx) ([]facts, error) {
	before := make(map[graphstate.ObjectID][]byte, len(r.before.Objects))
	for _, o := range r.before.Objects {
		before[o.ObjectID] = o.Body
	}
	known, err := r.store.masksOf(ctx, tx, r.root)
	if err != nil {
		return nil, err
	}
	all := factsOfAll(r.delta.Put, before, known)
	learnt, err := r.store.learn(ctx, tx, r.root, secretsOf(all))
	if err != nil {
		return nil, err
	}
	if learnt.through > known.through {
		maskAgain(r.delta.Put, all, learnt)
	}
	if r.version == 1 { // there are no earlier objects
		_, err = tx.Exec(ctx, `UPDATE roots SET masked_through = $2 WHERE id = $1`, r.root, learnt.through)
	}
	return all, err
}

func (r revision) endObjects(ctx context.Context, tx pgx.Tx) error {
	if len(r.before.Objects) == 0 {
		return nil
	}
	var digests [][]byte
	for _, o := range slices.Concat(r.delta.Deleted, r.delta.Put) {
		digests = append(digests, digest(r.root, o.ObjectID))
	}
	// A plain join may scan the table. Rows stay where they are, since the root is locked.
	const end = `
		WITH forgotten AS (DELETE FROM identifiers WHERE ctid = ANY (ARRAY(
			SELECT found.ctid FROM unnest($2::bytea[]) AS ended, LATERAL (SELECT ctid FROM identifiers WHERE digest = ended OFFSET 0) AS found
		)))
		UPDATE objects SET until = $1, deleted = $3 WHERE ctid = ANY (ARRAY(
			SELECT found.ctid FROM unnest($2::bytea[]) AS ended, LATERAL (SELECT ctid FROM objects WHERE digest = ended AND until IS NULL OFFSET 0) AS found
		))`
	var batch pgx.Batch
	batch.Queue(end, r.version, digests[:len(r.delta.Deleted)], true)
	batch.Queue(end, r.version, digests[len(r.delta.Deleted):], false)
	return tx.SendBatch(ctx, &batch).Close()
}

// digest is stored, so it must never change. PostgreSQL's text has no NUL, which makes that a safe separator.
func digest(root RootID, id graphstate.ObjectID) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%s\x00%s", root, id.Kind, id.Address, id.Deposed))
	return sum[:]
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
