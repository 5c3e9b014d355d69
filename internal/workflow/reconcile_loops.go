package workflow

import (
	"context"
	"time"
)

// The control plane has no jobs. Its loops read what is due from the database, so a server that dies loses nothing.

const (
	reconcilers = 2
	controlPoll = 200 * time.Millisecond
	// settling lets a burst of merges end, and the forge admit to them, before the branch is looked at.
	settling = 3 * time.Second
)

// quiet is how long a root is left alone after a person was at work on its state, and how long a problem may pass by itself.
func (c *Config) quiet() time.Duration { return 5 * c.ReconcileInterval }

func (w *Workflow) startControl() {
	if !w.runsCode() {
		return
	}
	for range reconcilers {
		w.loop(controlPoll, "reconcile", w.reconcileNext)
	}
	w.loop(controlPoll, "try applies again", once(w.retryDue))
	w.schedule(w.ReconcileInterval, "find the repositories of imported roots", once(w.connectRepos))
	w.schedule(w.ReconcileInterval, "resume applies", once(w.wakeSuspended))
	w.schedule(w.ReconcileInterval, "tell of problems", once(w.tellProblems))
}

func (d *decision) reconcileSoon(ctx context.Context) error { return d.reconcileIn(ctx, settling) }

func (d *decision) reconcileIn(ctx context.Context, delay time.Duration) error {
	_, err := d.Exec(ctx, `UPDATE repos SET reconcile_at = least(reconcile_at, clock_timestamp() + $2::interval) WHERE id = $1`, d.repoID, delay)
	return err
}
