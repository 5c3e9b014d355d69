package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// Commit takes the instances that the lease writes from snapshot, as [graphstate.State.Merge] does, and
// stores a new version if that changed anything. The rest of the snapshot is ignored.
//
// If the lease is no longer good, Commit keeps the snapshot for [Store.Rejected] and returns ErrFenced. A
// caller that passed a transaction must still commit it, or the snapshot is lost.
func (s *Store) Commit(ctx context.Context, db DB, lease Lease, snapshot graphstate.State, origin Origin) (changed bool, err error) {
	if snapshot.Lineage == "" && len(snapshot.Objects) == 0 {
		return false, errors.New("the snapshot is blank, which does not mean that everything was deleted")
	}
	err = fenced(ctx, db, lease, func(tx pgx.Tx, scope graphstate.Scope) error {
		root, stored, err := s.readForUpdate(ctx, tx, lease.Root, scope)
		if err != nil {
			return err
		} else if root.Trial {
			return ErrTrial
		}
		var merged graphstate.State
		if merged, changed = stored.Merge(snapshot, scope); !changed {
			return nil
		}
		merged.EngineVersion = cmp.Or(merged.EngineVersion, snapshot.EngineVersion)
		next := revision{
			store: s, source: "run", root: root.ID, version: root.Version + 1, scope: scope, before: stored, after: merged,
			delta: stored.Diff(snapshot, scope), holder: lease.Holder, origin: origin,
		}
		if err := next.write(ctx, tx); err != nil {
			return err
		}
		return recordCommit(ctx, tx, root.ID, partsOf(scope, next.nodes()), origin.Commit)
	})
	if errors.Is(err, ErrFenced) {
		err = errors.Join(err, explain(s.keepRejected(ctx, db, lease, snapshot), "keep the rejected snapshot"))
	}
	return changed && err == nil, explain(err, "commit the state of run %d", lease.Holder)
}

// readForUpdate returns the root, and at least the part of its state that scope writes.
func (s *Store) readForUpdate(ctx context.Context, tx pgx.Tx, id RootID, scope graphstate.Scope) (Root, graphstate.State, error) {
	root, err := Get(ctx, tx, id)
	if err != nil {
		return Root{}, graphstate.State{}, err
	}
	state, err := s.stateAt(ctx, tx, id, root.Version, graphstate.Scope{Whole: scope.Whole, Write: scope.Write, Parts: scope.Parts})
	return root, state, err
}

func (s *Store) keepRejected(ctx context.Context, db DB, lease Lease, snapshot graphstate.State) error {
	file, err := snapshot.Join()
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		key, err := s.keys.active(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			INSERT INTO rejected_snapshots (root_id, holder, token, file) VALUES ($1, $2, $3, $4)
			ON CONFLICT (root_id, holder, token) DO UPDATE SET file = excluded.file, rejected_at = excluded.rejected_at`,
			lease.Root, lease.Holder, lease.Token, key.seal(file))
		return err
	})
}

// Rejected returns the latest of the holder's snapshots that the fence rejected, or ErrNoSnapshot.
func (s *Store) Rejected(ctx context.Context, db DB, id RootID, holder Holder) (graphstate.State, error) {
	var file []byte
	err := db.QueryRow(ctx, `SELECT file FROM rejected_snapshots WHERE root_id = $1 AND holder = $2 ORDER BY rejected_at DESC LIMIT 1`,
		id, holder).Scan(&file)
	if err == nil {
		file, err = s.keys.open(file)
	}
	if err != nil {
		return graphstate.State{}, explain(orMissing(err, ErrNoSnapshot), "recover the state of run %d", holder)
	}
	return graphstate.Split(file)
}
