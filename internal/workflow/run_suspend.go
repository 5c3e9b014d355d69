package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate/store"
	"stategraph/internal/addressglob"
	"stategraph/internal/api"
	"stategraph/internal/mask"
	"stategraph/runner"
)

var errSuspended = errors.New("the apply is suspended")

// Target is what a suspension covers: everything, a root, or some addresses in either.
type Target struct {
	Root    *store.Root
	Address addressglob.Glob
}

func (t Target) String() string {
	where := "every root"
	if t.Root != nil {
		where = t.Root.String()
	}
	if t.Address == "" {
		return where
	}
	return fmt.Sprintf("%s in %s", t.Address, where)
}

func (t Target) rootID() *store.RootID {
	if t.Root == nil {
		return nil
	}
	return &t.Root.ID
}

func (t Target) audit(ctx context.Context, db store.DB, actor, action, detail string) error {
	entry := store.Entry{Actor: actor, Action: action, Detail: t.String() + detail}
	if t.Root != nil {
		entry.Root = t.Root.String()
	}
	return store.Audit(ctx, db, entry)
}

const sameTarget = `root_id IS NOT DISTINCT FROM $1 AND address = $2`

// Suspend keeps any apply from starting on the target, and returns the runs that are applying there already.
func (w *Workflow) Suspend(ctx context.Context, target Target, reason, actor string) (applying []int64, err error) {
	err = pgx.BeginFunc(ctx, w.DB, func(tx pgx.Tx) error {
		var batch pgx.Batch
		batch.Queue(`LOCK suspensions IN EXCLUSIVE MODE`) // waits for the applies that have just found none
		batch.Queue(`DELETE FROM suspensions WHERE `+sameTarget, target.rootID(), target.Address)
		batch.Queue(`INSERT INTO suspensions (root_id, address, reason, actor) VALUES ($1, $2, $3, $4)`, target.rootID(), target.Address, mask.Storable(reason), actor)
		return cmp.Or(tx.SendBatch(ctx, &batch).Close(), target.audit(ctx, tx, actor, "suspend", ": "+reason))
	})
	if err != nil {
		return nil, err
	}
	runs, err := selectRuns(ctx, w.DB, `finished_at IS NULL AND status = 'applying' AND root_id = coalesce($1, root_id) ORDER BY runs.id`, target.rootID())
	for _, r := range runs {
		if (suspensions{{Address: target.Address}}).ofChanges(r.Result.Plan.Changes) != "" {
			applying = append(applying, r.ID)
		}
	}
	return applying, err
}

// Resume ends the suspension of just that target, and has the applies that nothing else suspends go on.
func (w *Workflow) Resume(ctx context.Context, target Target, actor string) (resumed int, err error) {
	err = pgx.BeginFunc(ctx, w.DB, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `LOCK suspensions IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		ended, err := tx.Exec(ctx, `DELETE FROM suspensions WHERE `+sameTarget, target.rootID(), target.Address)
		if err == nil && ended.RowsAffected() == 0 {
			return api.NotFound("there is no suspension of %s: give it as `stategraph suspensions` lists it", target)
		}
		if err != nil {
			return err
		}
		// Counted before the commit, after which any server may be the one that wakes them.
		freed, err := freedApplies(ctx, tx)
		resumed = len(freed)
		return cmp.Or(err, target.audit(ctx, tx, actor, "resume", ""))
	})
	if err != nil {
		return 0, err
	}
	if _, err := w.DB.Exec(ctx, `UPDATE watches SET act_at = clock_timestamp() WHERE root_id = coalesce($1, root_id) AND `+hasDrift, target.rootID()); err != nil {
		return 0, err
	}
	return resumed, w.wakeSuspended(ctx)
}

const waitsForResume = `current AND applies AND status = 'suspended' AND retry_at IS NULL`

// freedApplies returns the runs that wait for a suspension which has ended.
func freedApplies(ctx context.Context, db store.DB) (ids []int64, err error) {
	runs, err := selectRuns(ctx, db, waitsForResume)
	for _, r := range runs {
		why, readErr := suspensionOf(ctx, db, r.RootID, r.Result.Plan.Changes)
		if err = cmp.Or(err, readErr); why == "" {
			ids = append(ids, r.ID)
		}
	}
	return ids, err
}

// wakeSuspended is also called at each interval, for a server that died in the middle of Resume.
func (w *Workflow) wakeSuspended(ctx context.Context) error {
	ids, err := freedApplies(ctx, w.DB)
	if err == nil && len(ids) > 0 {
		_, err = w.DB.Exec(ctx, `UPDATE runs SET retry_at = now() WHERE id = ANY ($1) AND `+waitsForResume, ids)
	}
	return err
}

type suspension struct {
	Address       addressglob.Glob
	Reason, Actor string
}

type suspensions []suspension

func suspensionsIn(ctx context.Context, db store.DB, root store.RootID) (suspensions, error) {
	rows, _ := db.Query(ctx, `SELECT address, reason, actor FROM suspensions WHERE root_id IS NULL OR root_id = $1 ORDER BY id FOR KEY SHARE`, root)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[suspension])
}

// of says who has suspended an address and why, or is empty.
func (all suspensions) of(address string) string {
	at := slices.IndexFunc(all, func(s suspension) bool { return s.Address == "" || s.Address.Matches(address) })
	if at < 0 {
		return ""
	}
	return api.Suspension{Actor: all[at].Actor, Reason: all[at].Reason}.Why()
}

func (all suspensions) ofChanges(changes []runner.Change) (why string) {
	for _, change := range changes {
		if why = all.of(change.Address); why == "" && change.Previous != "" {
			why = all.of(change.Previous)
		}
		if why != "" {
			break
		}
	}
	return why
}

func suspensionOf(ctx context.Context, db store.DB, root store.RootID, changes []runner.Change) (string, error) {
	all, err := suspensionsIn(ctx, db, root)
	return all.ofChanges(changes), err
}
