package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/mask"
	"stategraph/internal/report"
	"stategraph/vcs"
)

// Adopt starts to move a root's state here from its backend, and returns the id of that adoption.
func (w *Workflow) Adopt(ctx context.Context, forgeName string, name graphstate.Root, trial bool, actor string) (id int64, err error) {
	forge, err := w.Forge(ctx, forgeName)
	if errors.Is(err, ErrNoForge) {
		return 0, api.Conflict("no forge is connected: open /setup, or use `stategraph state import`, which needs none")
	} else if err != nil {
		return 0, err
	}
	if !w.Serves(name.Repo) {
		return 0, api.Conflict("%s: %v", name.Repo, ErrNotServed)
	}
	found, err := forge.Find(ctx, name.Repo)
	if errors.Is(err, vcs.ErrNotFound) {
		return 0, api.NotFound("the App is not installed on %s: install it, or check the name", name.Repo)
	} else if err != nil {
		return 0, err
	} else if !strings.EqualFold(found.Name, name.Repo) {
		return 0, api.Conflict("%s was renamed: use its new name", name.Repo)
	}
	repoID, err := w.registerRepo(ctx, forgeName, found)
	if err != nil {
		return 0, err
	}
	err = w.decide(ctx, repoID, func(d *decision) (err error) {
		id, err = d.startAdoption(ctx, name, trial, actor, adoptJob{})
		return err
	})
	return id, err
}

// Adoption says how far an adoption has got.
func (w *Workflow) Adoption(ctx context.Context, id int64) (api.Adoption, error) {
	rows, _ := w.DB.Query(ctx, `
		SELECT adoptions.id, name AS root, adoptions.trial, status, message, pull_url FROM adoptions JOIN roots ON roots.id = root_id WHERE adoptions.id = $1`, id)
	adoption, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[api.Adoption])
	if errors.Is(err, pgx.ErrNoRows) {
		err = api.NotFound("there is no adoption %d", id)
	}
	return adoption, err
}

func (d *decision) startAdoption(ctx context.Context, name graphstate.Root, trial bool, actor string, job adoptJob) (int64, error) {
	root, err := store.Ensure(ctx, d, name)
	if err != nil {
		return 0, err
	}
	err = d.QueryRow(ctx, `INSERT INTO adoptions (repo_id, root_id, trial, actor) VALUES ($1, $2, $3, $4) RETURNING id`, d.repoID, root.ID, trial, actor).Scan(&job.ID)
	d.enqueue(job)
	return job.ID, cmp.Or(err, store.Audit(ctx, d, store.Entry{Actor: actor, Action: "state.adopt", Root: name.String(), Detail: fmt.Sprint("trial: ", trial)}))
}

// adoptByComment takes the one root of the pull request that the order names, or else the one that it spells out.
func (d *decision) adoptByComment(ctx context.Context, r *repo, o order) (string, error) {
	runs, err := d.namedRuns(ctx, o)
	if err != nil {
		return "", err
	}
	name, err := graphstate.NewRoot(r.Name, o.Dir, o.Workspace)
	switch {
	case len(runs) > 1:
		return "Say which root you mean, with `-d DIR` and `-w WORKSPACE`.", nil
	case len(runs) == 1:
		name = runs[0].root()
	case err != nil:
		return "", err
	}
	_, err = d.startAdoption(ctx, name, o.Trial, o.Actor, adoptJob{Pull: o.Pull, Comment: o.Comment.ID})
	return "", err
}

// adoption is one worker's attempt at a row of that table. Every step is safe to repeat.
type adoption struct {
	*Workflow
	repoID int64
	root   store.Root
	trial  bool
	actor  string
}

func (w *Workflow) handleAdopt(ctx context.Context, job *river.Job[adoptJob]) error {
	a := adoption{Workflow: w}
	err := w.DB.QueryRow(ctx, `SELECT repo_id, root_id, trial, actor FROM adoptions WHERE id = $1`, job.Args.ID).Scan(&a.repoID, &a.root.ID, &a.trial, &a.actor)
	if err == nil {
		a.root, err = store.Get(ctx, w.DB, a.root.ID)
	}
	if err != nil {
		return err
	}
	working, cancel := context.WithTimeoutCause(ctx, w.PlanTimeout, fmt.Errorf("it took longer than --plan-timeout, which is %s", w.PlanTimeout))
	defer cancel()
	defer context.AfterFunc(w.draining, cancel)()
	message, proposed, err := a.perform(working)
	_, limited := errors.AsType[*vcs.RateLimitError](err)
	status, answer := "done", message+" "+proposed.URL
	switch _, transient := errors.AsType[passing](err); {
	case err == nil:
	case w.draining.Err() != nil:
		return river.JobSnooze(time.Second)
	case limited || transient && job.Attempt < maxTries:
		return err
	default:
		status, message = "failed", mask.Storable(w.forUsers(err))
		answer = "The state was not adopted.\n\n" + report.Block(message)
	}
	return w.decide(ctx, a.repoID, func(d *decision) error {
		if asked := job.Args; asked.Comment != 0 {
			d.enqueue(replyJob{Repo: a.repoID, Number: asked.Pull, Comment: asked.Comment, Body: report.RootName(a.root.Root) + ": " + strings.TrimSpace(answer)})
		}
		_, err := d.Exec(ctx, `UPDATE adoptions SET status = $2, message = $3, pull_url = $4 WHERE id = $1`, job.Args.ID, status, message, proposed.URL)
		return err
	})
}

// perform returns a message that is both plain text and Markdown.
func (a adoption) perform(ctx context.Context) (message string, proposed vcs.Proposed, err error) {
	r, err := a.openRepo(ctx, a.repoID)
	if err != nil {
		return "", proposed, mayPass(err)
	}
	tips, err := r.fetch(ctx, r.remote.DefaultBranch, "")
	if err != nil {
		return "", proposed, mayPass(err)
	}
	err = a.withLanded(ctx, r, a.root, tips.Default, func(from landed) error {
		file, state, err := a.takeCopy(ctx, from, tips.Default)
		if err != nil {
			return err
		}
		if message = fmt.Sprintf("Copied the state: serial %d, instances %d. ", state.Serial, state.Instances()); a.trial {
			message += "Pull requests are planned from a fresh copy, and nothing is applied. To end the trial, adopt it without --trial."
			return nil
		}
		changes, differences, err := from.CompareStates(ctx, file, state, from.scratch)
		if len(differences) > 0 {
			err = errors.New("a whole plan differs after the move, in\n\n" + strings.Join(differences[:min(len(differences), 50)], "\n"))
		}
		if err != nil {
			return fmt.Errorf("the root stays on trial, with its state in the old backend, because its move could not be checked: %w", err)
		}
		checked := fmt.Sprintf("A whole plan is the same before and after the move, with %d changes.", changes)
		message += checked + " Nothing is applied until you merge the pull request that switches the backend."
		proposed, err = a.proposeSwitch(ctx, r, from, tips.Default, checked)
		return err
	})
	return message, proposed, err
}

// takeCopy returns the backend's own file, and the state as the database gives it back.
func (a adoption) takeCopy(ctx context.Context, from landed, commit string) (file []byte, state graphstate.State, err error) {
	switch switched, err := a.hasSwitched(ctx, from.Config, a.root.Root); {
	case err != nil:
		return nil, state, mayPass(err)
	case !from.Exists():
		return nil, state, fmt.Errorf("the default branch has no Terraform files in %s: check the root's folder", a.root.Dir)
	case switched:
		return nil, state, errors.New("the default branch already has this server as the root's backend; if its state is not here, use `stategraph state import`")
	}
	err = a.exclusively(ctx, copying(a.root.ID), func() (err error) {
		if file, _, err = a.copyState(ctx, from, commit, a.root.Root, store.ImportOptions{Trial: true, Actor: a.actor}); err == nil {
			state, err = a.Store.Export(ctx, a.DB, a.root.ID)
		}
		return err
	})
	if errors.Is(err, store.ErrHasState) {
		return nil, state, errors.New("the root already has a state on this server, which adopting would overwrite: " +
			"to do that, use `stategraph state import --replace --trial`, then adopt it")
	} else if err != nil {
		return nil, state, err
	}
	return file, state, mayPass(a.overwritten(ctx, a.root, a.root.Version, a.actor))
}

func (a adoption) proposeSwitch(ctx context.Context, r *repo, from landed, commit, checked string) (vcs.Proposed, error) {
	address := a.PublicURL + a.root.Path()
	shared, err := a.sharesFolder(ctx, a.root.Root)
	if err != nil {
		return vcs.Proposed{}, mayPass(err)
	} else if shared {
		address = ""
	}
	files, err := from.SwitchBackend(address)
	if err != nil {
		return vcs.Proposed{}, err
	}
	return r.forge.Propose(ctx, r.Repo, vcs.Proposal{
		Branch: "stategraph/adopt-" + digest(a.root.Dir)[:8], Base: r.remote.DefaultBranch, From: commit, Files: files,
		Title: fmt.Sprintf("Keep the state of %.200s in Stategraph", cmp.Or(strings.TrimPrefix(a.root.Dir, "."), "the top folder")),
		Body:  report.Switch(a.root.Root, checked, shared),
	})
}
