package workflow

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/vcs"
)

// Roots are stored by their repository's name, so that state can be imported before the repository is
// known. Names move, so each repository's roots follow it.

// settleName gives r the name that the forge has for it, after moving any former holder of that name out.
func (w *Workflow) settleName(ctx context.Context, r *repo) error {
	rows, _ := w.DB.Query(ctx, `SELECT id FROM repos WHERE lower(name) = lower($1) AND id <> $2`, r.remote.Name, r.id)
	formers, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return err
	}
	for _, id := range formers {
		former, err := w.loadRepo(ctx, id)
		if err != nil {
			return err
		}
		remote, err := former.forge.Remote(ctx, former.Repo)
		if errors.Is(err, vcs.ErrNotFound) {
			remote.Name = setAside(former.Name, id)
			w.Log.Warn("a repository is gone and its name is reused; its state is kept under another", "name", remote.Name)
		} else if err != nil {
			return err
		}
		if err := w.rename(ctx, former, remote.Name); err != nil {
			return err
		}
	}
	return w.rename(ctx, r, r.remote.Name)
}

func setAside(name string, repoID int64) string { return fmt.Sprintf("%s.former-%d", name, repoID) }

// Renamed returns the name that a root has now, if the given one is of a repository's past and has no state of its own.
func (w *Workflow) Renamed(ctx context.Context, name graphstate.Root) (now graphstate.Root, renamed bool, err error) {
	now = name
	err = w.DB.QueryRow(ctx, `
		SELECT lower(repos.name) FROM former_names JOIN repos ON repos.id = repo_id WHERE former_names.name = $1
			AND NOT EXISTS (SELECT FROM repos WHERE lower(name) = $1) AND NOT EXISTS (SELECT FROM roots WHERE name = $2 AND version > 0)`,
		name.Repo, name.String()).Scan(&now.Repo)
	if errors.Is(err, pgx.ErrNoRows) {
		return name, false, nil
	}
	return now, err == nil, err
}

// rename moves a repository's roots. One that somebody has already given a state under the new name wins, and
// the old one is set aside.
func (w *Workflow) rename(ctx context.Context, r *repo, name string) error {
	old := r.Name
	if r.Name = name; old == name {
		return nil
	}
	return w.decide(ctx, r.id, func(d *decision) error {
		renamed, err := d.Exec(ctx, `UPDATE repos SET name = $3 WHERE id = $1 AND name = $2`, r.id, old, name)
		if err != nil || renamed.RowsAffected() == 0 || strings.EqualFold(old, name) {
			return err
		}
		from, to := strings.ToLower(old), strings.ToLower(name)
		var batch pgx.Batch
		batch.Queue(`INSERT INTO former_names VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET repo_id = $2`, from, r.id)
		// A mere lock under the new name has made a root there, with nothing in it.
		batch.Queue(`
			UPDATE roots AS new SET repo = repo || '.empty-' || id WHERE repo = $2 AND version = 0
				AND EXISTS (SELECT FROM roots WHERE repo = $1 AND dir = new.dir AND workspace = new.workspace)`, from, to)
		batch.Queue(`
			UPDATE roots AS old SET repo = CASE
				WHEN EXISTS (SELECT FROM roots WHERE repo = $2 AND dir = old.dir AND workspace = old.workspace) THEN $3 ELSE $2 END
			WHERE repo = $1`, from, to, setAside(from, r.id))
		if err := d.SendBatch(ctx, &batch).Close(); err != nil {
			return fmt.Errorf("move the roots of %s to %s: %w", old, name, err)
		}
		return nil
	})
}
