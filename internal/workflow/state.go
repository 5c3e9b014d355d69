package workflow

import (
	"context"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

// Import stores a root's state, and plans again the open pull requests that planned or stopped without it.
func (w *Workflow) Import(ctx context.Context, name graphstate.Root, state graphstate.State, options store.ImportOptions) (store.Root, error) {
	root, err := store.Import(ctx, w.DB, name, state, options)
	if err != nil {
		return root, err
	}
	rows, _ := w.DB.Query(ctx, `SELECT id FROM repos WHERE lower(name) = $1`, name.Repo)
	repos, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	for _, repoID := range repos {
		if err != nil {
			break
		}
		err = w.decide(ctx, repoID, func(d *decision) error {
			stale, err := selectRuns(ctx, d, `root_id = $1 AND repo_id = $2 AND current AND state = 'open' AND status <> 'cancelled'`, root.ID, repoID)
			for _, r := range stale {
				if err == nil {
					err = d.replan(ctx, r.ID)
				}
			}
			return err
		})
	}
	return root, err
}
