package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// ImportOptions says who imports, and whether they mean to overwrite.
type ImportOptions struct {
	Replace bool
	// Trial makes the state a copy that nothing may be applied to.
	Trial bool
	// Adopted says that the state was read from the root's own backend. It then replaces only an earlier copy.
	Adopted bool
	Actor   string
}

// Import makes state the root's next version, creating the root if need be, and voids the root's
// baseline. Importing what is already there changes nothing. It returns ErrBusy while a run holds locks
// in the root, and ErrHasState if it would overwrite objects without being told to.
func (s *Store) Import(ctx context.Context, db DB, name graphstate.Root, state graphstate.State, options ImportOptions) (Root, error) {
	if state.Lineage == "" {
		return Root{}, errors.New("a state with no lineage cannot be imported")
	}
	var root Root
	err := pgx.BeginFunc(ctx, db, func(tx pgx.Tx) (err error) {
		if root, err = Ensure(ctx, tx, name); err != nil {
			return err
		}
		root, err = s.overwrite(ctx, tx, root.ID, func(tx pgx.Tx, root Root, next *revision) error {
			next.propose(state)
			if next.source, next.origin = "import", (Origin{Actor: options.Actor}); options.Adopted {
				next.source = "adopt"
			}
			unchanged := next.addsNothing() && root.Trial == options.Trial
			switch {
			case options.Adopted && !root.Trial && root.Version > 0:
				return ErrHasState
			case unchanged:
				return errUnchanged
			case len(next.before.Objects) > 0 && !options.Replace && !options.Adopted:
				return ErrHasState
			case !root.Trial: // no plan of a copy is ever applied, so none needs to be waited for
				if err := checkIdle(ctx, tx, root.ID); err != nil {
					return err
				}
			}
			if _, err := tx.Exec(ctx, `UPDATE roots SET trial = $2 WHERE id = $1`, root.ID, options.Trial); err != nil {
				return err
			}
			next.raiseSerial()
			return nil
		})
		return err
	})
	return root, explain(err, "import into %s", name)
}

// Rollback makes an earlier version's objects the root's next version, and voids the root's baseline. It returns
// ErrNoVersion, ErrTrial or ErrBusy if it cannot.
func (s *Store) Rollback(ctx context.Context, db DB, id RootID, version int64, actor string) (Root, error) {
	root, err := s.overwrite(ctx, db, id, func(tx pgx.Tx, root Root, next *revision) error {
		if version < 1 {
			return ErrNoVersion
		} else if root.Trial {
			return ErrTrial
		}
		earlier, err := s.ExportVersion(ctx, tx, id, version)
		if err := cmp.Or(err, checkIdle(ctx, tx, id)); err != nil {
			return err
		}
		earlier.Lineage = root.Lineage // whoever uses the root as a backend must be able to go on
		next.propose(earlier)
		if next.source, next.origin = "rollback", (Origin{Actor: actor}); next.delta.Empty() {
			return errUnchanged
		}
		next.raiseSerial()
		return nil
	})
	return root, explain(err, "restore version %d", version)
}

// Push stores what an engine wrote to the root as its backend, and voids the root's baseline. Lease is nil if the
// engine took no lock. It returns ErrLineage, ErrStale, ErrTrial, ErrBusy or ErrFenced if it refuses.
func (s *Store) Push(ctx context.Context, db DB, id RootID, lease *Lease, state graphstate.State, actor string) (Root, error) {
	root, err := s.overwrite(ctx, db, id, func(tx pgx.Tx, root Root, next *revision) (err error) {
		if lease == nil {
			err = checkIdle(ctx, tx, id)
		} else if scope, fenceErr := grantedScope(ctx, tx, *lease); fenceErr != nil || !scope.Whole || lease.Root != id {
			err = cmp.Or(fenceErr, ErrFenced)
		}
		next.propose(state)
		switch next.source, next.origin = "backend", (Origin{Actor: actor}); {
		case root.Trial:
			return ErrTrial
		case err != nil || root.Version == 0:
			return err
		case state.Lineage != root.Lineage:
			return ErrLineage
		case state.Serial == root.Serial && next.addsNothing(): // the engine is repeating itself
			return errUnchanged
		case state.Serial <= root.Serial:
			return ErrStale
		case lease == nil && state.Serial != root.Serial+1:
			// An engine whose write was refused tries again with a higher serial, and has still not read the state.
			return ErrStale
		}
		return nil
	})
	return root, explain(err, "write the state")
}
