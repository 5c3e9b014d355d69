package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/report"
	"stategraph/runner"
)

// databasePatience is how long an apply's state, and its end, wait for a database that is away.
const databasePatience = 2 * time.Minute

func (x *execution) applyIfReviewed(ctx context.Context, t *trees, p planned) (err error) {
	if p.slice.Empty() {
		return mayPass(x.decideOwned(ctx, func(d *decision) error { return cmp.Or(x.advance(ctx, d), d.finish(ctx, x.run, report.Applied)) }))
	}
	if x.run.Result.Differences, err = x.differences(ctx, p); err != nil {
		return mayPass(err)
	}
	if x.run.Request.Hold && len(p.Changes) > 0 {
		x.run.Result.Differences = nil
		return mayPass(x.end(ctx, report.Held))
	}
	if len(x.run.Result.Differences) > 0 {
		return mayPass(x.end(ctx, report.Held))
	}
	if err := noteApply(t.scratch, x.run.ID, p.StateFile()); err != nil {
		return err
	}
	err = x.decideOwned(ctx, func(d *decision) error {
		if err := store.MarkPending(ctx, d, *x.lease, p.slice.Scope().Write); err != nil {
			return err
		}
		d.report(x.run.PullID)
		_, err := d.Exec(ctx, `UPDATE runs SET status = 'applying', started_apply = true, result = $2 WHERE id = $1`, x.run.ID, x.run.Result)
		return err
	})
	if err != nil {
		return mayPass(err)
	}
	x.run.StartedApply = true
	x.log.Info("applying", "commit", t.target, "changes", len(p.Changes))
	applyErr := x.apply(ctx, t, p)

	ctx = context.WithoutCancel(ctx)
	if err := patiently(func() error { return x.endApply(ctx, t, p, applyErr) }); err != nil {
		x.log.Error("cannot record the end of an apply", "error", err)
		return err
	}
	return nil
}

func (x *execution) apply(ctx context.Context, t *trees, p planned) error {
	defer timed("apply")()
	ctx, cancel := context.WithTimeoutCause(ctx, x.ApplyTimeout, fmt.Errorf("the apply took longer than --apply-timeout, which is %s", x.ApplyTimeout))
	defer cancel()
	origin := store.Origin{Commit: t.target, Pull: x.run.Number, Actor: x.run.Actor}
	var log tail
	err := p.Apply(ctx, &log, func(snapshot graphstate.State) error {
		return patiently(func() error {
			ctx := context.WithoutCancel(ctx)
			learnErr := x.Store.Learn(ctx, x.DB, x.run.RootID, snapshot, p.Marks)
			_, err := x.Store.Commit(ctx, x.DB, *x.lease, snapshot, origin)
			return cmp.Or(err, learnErr)
		})
	})
	x.run.Result.Log = x.withoutPaths(log.String())
	if _, unrecorded := errors.AsType[*runner.UnrecordedError](err); unrecorded {
		x.recoverState(t.scratch)
	}
	return err
}

func (x *execution) endApply(ctx context.Context, t *trees, p planned, applyErr error) error {
	if applyErr != nil {
		x.run.Result.Error = x.forUsers(applyErr)
	}
	return x.decideOwned(ctx, func(d *decision) error {
		status := report.Applied
		switch _, unrecorded := errors.AsType[*runner.UnrecordedError](applyErr); {
		case unrecorded:
			return d.interrupt(ctx, x.run)
		case applyErr != nil && x.run.CancelledBy != "":
			status = report.Cancelled
		case applyErr != nil:
			status = report.Failed
		default:
			if err := store.Converge(ctx, d, *x.lease, t.target, fingerprintsOf(t.targetConfig, p.slice.Scope().Write)); err != nil {
				return err
			}
			if err := cmp.Or(store.NoteOutputSources(ctx, d, *x.lease, t.targetConfig.OutputSources(p.slice.Scope().Write)), x.advance(ctx, d)); err != nil {
				return err
			}
		}
		x.log.Info("run ended", "status", status)
		return d.finish(ctx, x.run, status)
	})
}

// patiently repeats a write to the database until it succeeds or is refused.
func patiently(write func() error) error {
	deadline := time.Now().Add(databasePatience)
	for {
		err := write()
		if err == nil || errors.Is(err, store.ErrFenced) || errors.Is(err, errLost) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(time.Second)
	}
}

const maxLogBytes = 30 << 10

// tail keeps the last lines written to it, which say how an apply ended.
type tail struct {
	lines   []string
	size    int
	dropped bool
}

func (t *tail) Write(line []byte) (int, error) {
	t.lines, t.size = append(t.lines, string(line)), t.size+len(line)
	for t.size > maxLogBytes {
		t.lines, t.size, t.dropped = t.lines[1:], t.size-len(t.lines[0]), true
	}
	return len(line), nil
}

func (t *tail) String() string {
	text := strings.TrimSpace(strings.Join(t.lines, ""))
	if t.dropped {
		return "(earlier lines are not shown)\n" + text
	}
	return text
}
