package workflow

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/settings"
	"stategraph/runner"
)

// A root on trial has a copy of a state that others still apply to. Each run first brings the copy up to date. Once
// the default branch names this server as the backend, the old one is read a last time, and the trial is over.

// landed is a root as a commit of the default branch has it.
type landed struct {
	*runner.Config
	rules   settings.Root
	scratch string
}

// withLanded checks a root out for as long as f runs. Only such code is ever run against a real backend.
func (w *Workflow) withLanded(ctx context.Context, r *repo, root store.Root, commit string, f func(landed) error) error {
	if err := r.mirror.Ensure(ctx, r.remote, commit); err != nil {
		return mayPass(err)
	}
	rules, err := rulesAt(ctx, r, root.Root, commit)
	if err != nil {
		return err
	}
	engine, err := w.findEngine(ctx, rules)
	if err != nil {
		return err
	}
	scratch, remove, err := w.newScratch()
	if err != nil {
		return err
	}
	defer remove()
	tree, err := r.trees.Lease(ctx, commit)
	if err != nil {
		return err
	}
	defer tree.ReleaseUsed()
	config, err := runner.Load(ctx, w.withSecrets(root.ID, source(runner.Checkout{Top: tree.Dir, Cache: &r.cache}, rules, engine)))
	if err != nil {
		return err
	}
	defer config.Close()
	return f(landed{config, rules, scratch})
}

// sharesFolder reports whether a root's backend block also serves other workspaces, and so can name no address.
func (w *Workflow) sharesFolder(ctx context.Context, root graphstate.Root) (bool, error) {
	roots, err := store.List(ctx, w.DB, root.Repo)
	return slices.ContainsFunc(roots, func(other store.Root) bool {
		return other.Dir == root.Dir && other.Workspace != graphstate.DefaultWorkspace
	}), err
}

// usesThisServer reports whether a configuration's backend is the root's own route.
func (w *Workflow) usesThisServer(config *runner.Config, root graphstate.Root) bool {
	address, _ := config.BackendAddress()
	given, givenErr := url.Parse(address)
	own, ownErr := url.Parse(w.PublicURL)
	if givenErr != nil || ownErr != nil || !strings.EqualFold(given.Host, own.Host) {
		return false
	}
	named, ok := graphstate.RootOfPath(given.Path)
	return ok && named == root
}

// hasSwitched reports whether a configuration is as the pull request of an adoption leaves it.
func (w *Workflow) hasSwitched(ctx context.Context, config *runner.Config, root graphstate.Root) (bool, error) {
	if address, isHTTP := config.BackendAddress(); isHTTP && address == "" {
		return w.sharesFolder(ctx, root)
	}
	return w.usesThisServer(config, root), nil
}

// copyState reads a root's state from its backend, and stores it.
func (w *Workflow) copyState(ctx context.Context, from landed, commit string, name graphstate.Root, options store.ImportOptions) (file []byte, root store.Root, err error) {
	if file, err = from.PullState(ctx, from.scratch, from.rules.BackendConfig); err != nil {
		return nil, root, fmt.Errorf("cannot read the state of %s from its backend:\n\n%w", name, err)
	}
	state, err := graphstate.Split(file)
	if err != nil {
		return nil, root, err
	}
	options.Adopted = true
	err = pgx.BeginFunc(ctx, w.DB, func(tx pgx.Tx) (err error) {
		if root, err = w.Store.Import(ctx, tx, name, state, options); err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO copy_sources VALUES ($1, $2) ON CONFLICT (root_id) DO UPDATE SET commit_sha = $2`, root.ID, commit)
		}
		return err
	})
	return file, root, err
}

func copying(root store.RootID) string { return fmt.Sprint("copying ", root) }

// followCopy reports whether the run's root is still on trial.
func (x *execution) followCopy(ctx context.Context, r *repo, tip string) (trial bool, err error) {
	var last *string
	read := func() error {
		return mayPass(x.DB.QueryRow(ctx, `SELECT trial, commit_sha FROM roots LEFT JOIN copy_sources ON root_id = id WHERE id = $1`, x.run.RootID).Scan(&trial, &last))
	}
	if err := read(); err != nil || !trial || last == nil { // a copy that a person imported is theirs to renew
		return trial, err
	}
	defer timed("copy")()
	root := store.Root{ID: x.run.RootID, Root: x.run.root()}
	err = x.exclusively(ctx, copying(x.run.RootID), func() error {
		if err := read(); err != nil || !trial || last == nil {
			return err
		}
		copyFrom := func(commit string) func(landed) error {
			return func(from landed) error {
				_, _, err := x.copyState(ctx, from, commit, root.Root, store.ImportOptions{Trial: trial, Actor: x.run.Actor})
				return err
			}
		}
		return x.withLanded(ctx, r, root, tip, func(now landed) error {
			switched, err := x.hasSwitched(ctx, now.Config, root.Root)
			if err != nil {
				return mayPass(err)
			}
			if trial = !switched; trial && now.Exists() {
				return copyFrom(tip)(now)
			}
			return x.withLanded(ctx, r, root, *last, copyFrom(*last))
		})
	})
	if errors.Is(err, store.ErrHasState) { // a person has imported a state meanwhile
		return false, nil
	}
	return trial, err
}
