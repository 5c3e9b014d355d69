package workflow

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"

	"stategraph/internal/settings"
	"stategraph/vcs"
	"stategraph/vcs/git"
)

// repo is a repository on a forge.
type repo struct {
	vcs.Repo
	id    int64
	forge vcs.Forge
	// Only openRepo sets these.
	remote vcs.Remote
	mirror *git.Mirror
	// lastTry is set once a job has failed so often that the pull request should be told.
	lastTry bool
}

// registerRepo leaves the name of a known repository alone, because a webhook may be an old one.
func (w *Workflow) registerRepo(ctx context.Context, forge string, named vcs.Repo) (id int64, err error) {
	err = w.DB.QueryRow(ctx, `
		INSERT INTO repos (forge, forge_id, name, installation) VALUES ($1, $2, $3, $4)
		ON CONFLICT (forge, forge_id) DO UPDATE SET installation = coalesce(nullif(excluded.installation, 0), repos.installation)
		RETURNING id`, forge, named.ID, named.Name, named.Installation).Scan(&id)
	return id, err
}

func (w *Workflow) loadRepo(ctx context.Context, id int64) (*repo, error) {
	r := &repo{id: id}
	var forge string
	err := w.DB.QueryRow(ctx, `SELECT forge, forge_id, name, installation FROM repos WHERE id = $1`, id).Scan(&forge, &r.ID, &r.Name, &r.Installation)
	if err != nil {
		return nil, fmt.Errorf("read repository %d: %w", id, err)
	}
	r.forge, err = w.Forge(ctx, forge)
	return r, err
}

// openRepo also asks the forge how the repository stands, and opens its mirror.
func (w *Workflow) openRepo(ctx context.Context, id int64) (*repo, error) {
	r, err := w.loadRepo(ctx, id)
	if err != nil {
		return nil, err
	}
	if r.remote, err = r.forge.Remote(ctx, r.Repo); err != nil {
		return nil, err
	}
	if !w.Serves(r.remote.Name) {
		return nil, fmt.Errorf("%s: %w", r.remote.Name, ErrNotServed)
	}
	if err := w.settleName(ctx, r); err != nil {
		return nil, err
	}
	r.mirror, err = git.Open(ctx, filepath.Join(w.DataDir, "mirrors", strconv.FormatInt(id, 10)))
	return r, err
}

// tips fetches the default branch and the given one, which may be the same.
func (r *repo) tips(ctx context.Context, branch string) (defaultTip, branchTip string, err error) {
	refs := []string{"refs/heads/" + r.remote.DefaultBranch}
	if branch != r.remote.DefaultBranch {
		refs = append(refs, "refs/heads/"+branch)
	}
	commits, err := r.mirror.Fetch(ctx, r.remote, refs...)
	if err != nil {
		return "", "", err
	}
	return commits[0], commits[len(commits)-1], nil
}

// proposal is a pull request's change, as it would land now.
type proposal struct {
	defaultTip, branchTip string
	base, merged          string
}

// propose merges the head into its base branch. On a conflict it returns the tips with the error.
func (r *repo) propose(ctx context.Context, baseBranch, head string) (p proposal, err error) {
	if p.defaultTip, p.branchTip, err = r.tips(ctx, baseBranch); err != nil {
		return p, err
	}
	if err := r.mirror.Ensure(ctx, r.remote, head); err != nil {
		return p, err
	}
	if p.base = p.branchTip; p.branchTip != p.defaultTip {
		// The state follows the default branch, so a plan without its latest merges would undo them.
		if base, err := r.mirror.Merge(ctx, p.defaultTip, p.branchTip); err == nil {
			if merged, err := r.mirror.Merge(ctx, base, head); err == nil {
				p.base, p.merged = base, merged
				return p, nil
			}
		}
	}
	p.merged, err = r.mirror.Merge(ctx, p.base, head)
	return p, err
}

// settingsError is a stategraph.yml that cannot be used.
type settingsError struct{ error }

func (r *repo) settingsAt(ctx context.Context, commit string) (parsed settings.Settings, file string, err error) {
	content, err := r.mirror.ReadFile(ctx, commit, settings.FileName, settings.MaxBytes)
	switch {
	case errors.Is(err, git.ErrTooLarge):
		return parsed, "", settingsError{err}
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return parsed, "", err
	}
	if parsed, err = settings.Parse(content); err != nil {
		err = settingsError{err}
	}
	return parsed, string(content), err
}
