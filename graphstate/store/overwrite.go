package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

var errUnchanged = errors.New("there is nothing to write")

// overwrite replaces a root's whole state with what prepare proposes, and returns the root as it then is.
func (s *Store) overwrite(ctx context.Context, db DB, id RootID, prepare func(pgx.Tx, Root, *revision) error) (root Root, err error) {
	err = decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
		var stored graphstate.State
		if root, stored, err = s.readForUpdate(ctx, tx, id, wholeRoot); err != nil {
			return err
		}
		next := revision{store: s, root: id, version: root.Version + 1, scope: wholeRoot, before: stored}
		switch err := prepare(tx, root, &next); {
		case errors.Is(err, errUnchanged):
			return nil
		case err != nil:
			return err
		}
		if err := next.write(ctx, tx); err != nil {
			return err
		}
		// What was written is from no commit.
		_, err = tx.Exec(ctx, `
			WITH voided AS (
				UPDATE records SET fingerprint = NULL, commit_sha = CASE WHEN node = ANY ($2) THEN '' ELSE commit_sha END WHERE root_id = $1
			)
			UPDATE roots SET imported = true, baselined = false WHERE id = $1`, id, next.nodes())
		if err == nil {
			root, err = Get(ctx, tx, id)
		}
		return err
	})
	return root, err
}

func checkIdle(ctx context.Context, tx pgx.Tx, id RootID) error {
	requests, err := readQueue(ctx, tx, id)
	if slices.ContainsFunc(requests, request.granted) {
		return ErrBusy
	}
	return err
}

func (r *revision) propose(state graphstate.State) {
	r.after, r.delta = state, r.before.Diff(state, wholeRoot)
}

func (r *revision) sameLineage() bool { return r.version > 1 && r.after.Lineage == r.before.Lineage }

// addsNothing accepts a lower serial, because importing the same file before may have raised it.
func (r *revision) addsNothing() bool {
	offered, stored := r.after, r.before
	return r.sameLineage() && r.delta.Empty() && offered.Serial <= stored.Serial && offered.EngineVersion == stored.EngineVersion &&
		maps.EqualFunc(offered.Unknown, stored.Unknown, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) })
}

// To the engine, one lineage and serial mean one state, and a lower serial means a stale one.
func (r *revision) raiseSerial() {
	if r.sameLineage() && !r.addsNothing() {
		r.after.Serial = max(r.after.Serial, r.before.Serial+1)
	} else if r.sameLineage() {
		r.after.Serial = r.before.Serial
	}
}
