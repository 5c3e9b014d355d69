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

// ImportOptions says who imports, and whether they mean to overwrite.
type ImportOptions struct {
	Replace bool
	Actor   string
}

// Import makes state the root's next version, creating the root if need be, and voids the root's
// baseline. Importing what is already there changes nothing. It returns ErrBusy while a run holds locks
// in the root, and ErrHasState if it would overwrite objects without being told to.
func Import(ctx context.Context, db DB, name graphstate.Root, state graphstate.State, options ImportOptions) (Root, error) {
	if state.Lineage == "" {
		return Root{}, errors.New("a state with no lineage cannot be imported")
	}
	var root Root
	err := pgx.BeginFunc(ctx, db, func(tx pgx.Tx) (err error) {
		if root, err = Ensure(ctx, tx, name); err != nil {
			return err
		}
		err = decide(ctx, tx, root.ID, func(tx pgx.Tx, _ int64) error { return replace(ctx, tx, root.ID, state, options) })
		if err == nil {
			root, err = Get(ctx, tx, root.ID)
		}
		return err
	})
	if err != nil {
		return Root{}, explain(err, "import into %s", name)
	}
	return root, nil
}

func replace(ctx context.Context, tx pgx.Tx, id RootID, state graphstate.State, options ImportOptions) error {
	requests, err := readQueue(ctx, tx, id)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(requests, request.granted) {
		return ErrBusy
	}
	root, stored, err := readForUpdate(ctx, tx, id, wholeRoot)
	if err != nil {
		return err
	}
	delta := stored.Diff(state, wholeRoot)
	sameLineage := root.Version > 0 && state.Lineage == stored.Lineage
	switch {
	case sameLineage && delta.Empty() && addsNothing(state.Header, stored.Header):
		return nil
	case len(stored.Objects) > 0 && !options.Replace:
		return ErrHasState
	case sameLineage:
		// To the engine, one lineage and serial mean one state, and a lower serial means a stale one.
		state.Serial = max(state.Serial, stored.Serial+1)
	}
	next := revision{
		root: id, version: root.Version + 1, scope: wholeRoot, before: stored, after: state,
		delta: delta, origin: Origin{Actor: options.Actor},
	}
	if err := next.write(ctx, tx); err != nil {
		return err
	}
	// What the import wrote is from no commit.
	_, err = tx.Exec(ctx, `
		WITH voided AS (
			UPDATE records SET fingerprint = NULL, commit_sha = CASE WHEN node = ANY ($2) THEN '' ELSE commit_sha END WHERE root_id = $1
		)
		UPDATE roots SET imported = true, baselined = false WHERE id = $1`, id, next.nodes())
	return err
}

// addsNothing accepts a lower serial, because importing the same file before may have raised it.
func addsNothing(offered, stored graphstate.Header) bool {
	return offered.Serial <= stored.Serial && offered.EngineVersion == stored.EngineVersion &&
		maps.EqualFunc(offered.Unknown, stored.Unknown, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) })
}
