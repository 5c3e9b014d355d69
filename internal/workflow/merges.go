package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/vcs"
)

// merge is a pull request that landed on the default branch.
type merge struct {
	vcs.Pull
	depth int
}

// recordMerges gives every merge that is not on the books yet its place in the queue, in the order of the
// branch, whichever webhook came first or not at all. Known is one that the caller has just read, or nil.
func (w *Workflow) recordMerges(ctx context.Context, r *repo, known *vcs.Pull) error {
	return w.exclusively(ctx, fmt.Sprintf("merges %d", r.id), func() error {
		merges, err := w.findMerges(ctx, r, known)
		if err != nil || len(merges) == 0 {
			return err
		}
		if _, _, err := r.tips(ctx, r.remote.DefaultBranch); err != nil {
			return err
		}
		for i, m := range merges {
			if err := cmp.Or(r.mirror.Ensure(ctx, r.remote, m.MergeCommit), r.mirror.Ensure(ctx, r.remote, m.Head)); err != nil {
				return err
			}
			if merges[i].depth, err = r.mirror.Depth(ctx, m.MergeCommit); err != nil {
				return err
			}
		}
		slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.depth, b.depth) })
		for _, m := range merges {
			if err := w.recordMerge(ctx, r, m.Pull); err != nil {
				return fmt.Errorf("record the merge of pull request %d: %w", m.Number, err)
			}
		}
		return nil
	})
}

func (w *Workflow) findMerges(ctx context.Context, r *repo, known *vcs.Pull) (merges []merge, err error) {
	except := 0
	if known != nil {
		p, err := findPull(ctx, w.DB, r.id, known.Number)
		if err != nil || p.State == vcs.Merged {
			return nil, err
		}
		merges, except = []merge{{Pull: *known}}, known.Number
	}
	rows, _ := w.DB.Query(ctx, `SELECT number FROM pulls WHERE repo_id = $1 AND state = 'open' AND number <> $2`, r.id, except)
	believedOpen, err := pgx.CollectRows(rows, pgx.RowTo[int])
	if err != nil || len(believedOpen) == 0 {
		return merges, err
	}
	open, err := r.forge.OpenPulls(ctx, r.Repo)
	if err != nil {
		return nil, err
	}
	for _, number := range slices.DeleteFunc(believedOpen, func(number int) bool { return slices.Contains(open, number) }) {
		switch fresh, err := r.forge.Pull(ctx, r.Repo, number); {
		case errors.Is(err, vcs.ErrNotFound): // the forge can delete a pull request, with its author
		case err != nil:
			return nil, err
		case fresh.State == vcs.Merged && fresh.BaseBranch == r.remote.DefaultBranch:
			merges = append(merges, merge{Pull: fresh})
		default:
			if _, err := w.jobs.Insert(ctx, lookJob{r.id, number}, nil); err != nil {
				return nil, err
			}
		}
	}
	return merges, nil
}

func (w *Workflow) recordMerge(ctx context.Context, r *repo, merged vcs.Pull) error {
	before, err := r.mirror.Before(ctx, merged.MergeCommit, merged.Head)
	if err != nil {
		return err
	}
	found, err := w.surveyMerge(ctx, r, before, merged.MergeCommit)
	if err != nil {
		return err
	}
	return w.decide(ctx, r.id, func(d *decision) error {
		p, err := d.savePull(ctx, r, merged)
		if err != nil {
			return err
		}
		if _, err := d.Exec(ctx, `UPDATE pulls SET merge_commit = $2, before_merge = $3 WHERE id = $1`, p.ID, merged.MergeCommit, before); err != nil {
			return err
		}
		return d.startApplies(ctx, p, found, merged.MergedBy, merged.MergedAt)
	})
}

// surveyMerge reads each side under its own settings: both were the default branch.
func (w *Workflow) surveyMerge(ctx context.Context, r *repo, before, after string) (survey, error) {
	now, _, err := r.settingsAt(ctx, after)
	if errors.As(err, new(settingsError)) {
		// The fix may have landed since.
		tip, _, fetchErr := r.tips(ctx, r.remote.DefaultBranch)
		if fetchErr != nil {
			return survey{}, fetchErr
		}
		now, _, err = r.settingsAt(ctx, tip)
	}
	if errors.As(err, new(settingsError)) {
		return w.failedSurvey("Nothing was applied, because `stategraph.yml` has mistakes. Fix them, then comment `stategraph apply` here.", err), nil
	} else if err != nil {
		return survey{}, err
	}
	was, _, err := r.settingsAt(ctx, before)
	if errors.As(err, new(settingsError)) {
		was = now
	} else if err != nil {
		return survey{}, err
	}
	return w.survey(ctx, r, side{before, was}, side{after, now})
}

// startApplies starts an apply in each root that the merge touches, or that was planned on request.
func (d *decision) startApplies(ctx context.Context, p pull, found survey, actor string, reviewedBy time.Time) error {
	if found.failed {
		return d.setSurvey(ctx, p, surveyFailed, found.notice)
	}
	plans, err := currentRuns(ctx, d, p.ID)
	if err != nil {
		return err
	}
	roots := slices.Clone(found.touched)
	planned := map[graphstate.Root]run{}
	for _, plan := range plans {
		planned[plan.root()] = plan
		if plan.Request.widens() && !slices.Contains(roots, plan.root()) {
			roots = append(roots, plan.root())
		}
	}
	if _, err := d.Exec(ctx, `UPDATE runs SET current = false WHERE pull_id = $1`, p.ID); err != nil {
		return err
	}
	for _, name := range roots {
		root, err := store.Ensure(ctx, d, name)
		if err != nil {
			return err
		}
		plan := planned[name]
		asked := request{Full: plan.Request.Full || plan.Result.Plan.Missed(), Replace: plan.Request.Replace, Shown: plan.visible()}
		id, err := d.startRun(ctx, p, root.ID, actor, asked, &reviewedBy)
		if err != nil {
			return err
		}
		// Its place in the queue is taken now, with the best guess at its scope, to keep the branch's order.
		scope := cmp.Or(plan.Scope, &graphstate.Scope{Whole: true})
		if _, err := store.Request(ctx, d, root.ID, store.Holder(id), *scope); err != nil {
			return err
		}
	}
	return d.setSurvey(ctx, p, surveyDone, "")
}
