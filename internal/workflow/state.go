package workflow

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/access"
)

// Import stores a root's state, and plans again whatever was planned without it.
func (w *Workflow) Import(ctx context.Context, name graphstate.Root, state graphstate.State, options store.ImportOptions) (root store.Root, err error) {
	var before store.Root
	// Not a decision: a large import would hold up the whole repository.
	err = pgx.BeginFunc(ctx, w.DB, func(tx pgx.Tx) (err error) {
		if before, err = store.Ensure(ctx, tx, name); err != nil {
			return err
		}
		if root, err = w.Store.Import(ctx, tx, name, state, options); err == nil && !options.Adopted {
			_, err = tx.Exec(ctx, `DELETE FROM copy_sources WHERE root_id = $1`, root.ID)
		}
		return err
	})
	if err != nil {
		return root, err
	}
	return root, w.overwritten(ctx, root, before.Version, options.Actor)
}

// Rollback restores an earlier version of a root's state as a new one.
func (w *Workflow) Rollback(ctx context.Context, before store.Root, version int64, actor string) (store.Root, error) {
	root, err := w.Store.Rollback(ctx, w.DB, before.ID, version, actor)
	if err != nil || root.Version == before.Version {
		return root, err
	}
	return root, w.overwritten(ctx, root, before.Version, actor)
}

// Share says which roots' runs may read a root's outputs, and plans again the open pull requests that were refused.
func (w *Workflow) Share(ctx context.Context, root store.Root, with access.Globs, actor string) error {
	return w.decideRoot(ctx, root, func(d *decision) error {
		_, err := d.Exec(ctx, `UPDATE roots SET shared_with = $2 WHERE id = $1`, root.ID, []string(with))
		d.enqueue(readersJob{Root: root.ID, Actor: actor, OnlyRefused: true})
		return cmp.Or(err, store.Audit(ctx, d, store.Entry{Actor: actor, Action: "outputs.share", Root: root.String(), Detail: strings.Join(with, ", ")}))
	})
}

func (w *Workflow) overwritten(ctx context.Context, root store.Root, since int64, actor string) error {
	ctx = context.WithoutCancel(ctx) // the state is stored, whether or not the caller still waits
	return w.decideRoot(ctx, root, func(d *decision) error { return d.overwritten(ctx, root.ID, since, actor) })
}

// overwritten follows up the writes after a version that came from no run.
func (d *decision) overwritten(ctx context.Context, root store.RootID, since int64, actor string) error {
	var changedOutputs bool
	err := d.QueryRow(ctx, `SELECT EXISTS (SELECT FROM versions WHERE root_id = $1 AND version > $2 AND changes_outputs)`, root, since).Scan(&changedOutputs)
	if err != nil {
		return err
	}
	if changedOutputs {
		d.enqueue(readersJob{Root: root, Actor: actor})
	}
	return d.replanOpen(ctx, `root_id = $2`, root)
}

// replanOpen takes a constant condition on the runs of the repository's open pull requests, with one value.
func (d *decision) replanOpen(ctx context.Context, condition string, value any) error {
	stale, err := selectRuns(ctx, d, `repo_id = $1 AND current AND state = 'open' AND status <> 'cancelled' AND `+condition, d.repoID, value)
	for _, r := range stale {
		if err == nil {
			err = d.replan(ctx, r.ID)
		}
	}
	return err
}

// decideRoot decides in a root's repository. One that is not connected has no runs, and needs no turn.
func (w *Workflow) decideRoot(ctx context.Context, root store.Root, f func(*decision) error) error {
	var repoID int64
	err := w.DB.QueryRow(ctx, `SELECT id FROM repos WHERE lower(name) = $1 ORDER BY id DESC LIMIT 1`, root.Repo).Scan(&repoID)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	return w.decide(ctx, repoID, f)
}
