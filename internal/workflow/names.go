package workflow

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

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

// rename moves a repository's roots. One that somebody has already imported under the new name wins, and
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
		_, err = d.Exec(ctx, `
			UPDATE roots AS old SET repo = CASE
				WHEN EXISTS (SELECT FROM roots WHERE repo = $2 AND dir = old.dir AND workspace = old.workspace) THEN $3 ELSE $2 END
			WHERE repo = $1`, strings.ToLower(old), strings.ToLower(name), strings.ToLower(setAside(old, r.id)))
		if err != nil {
			return fmt.Errorf("move the roots of %s to %s: %w", old, name, err)
		}
		return nil
	})
}
