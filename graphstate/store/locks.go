package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// Holder is the positive id of a run.
type Holder int64

// Lease is the proof of a grant. It is good until its holder requests, acquires or releases again.
type Lease struct {
	Root   RootID
	Holder Holder
	Token  int64
}

// Grant is the answer to Acquire.
type Grant struct {
	Lease    *Lease   // nil: wait until woken
	Blockers []Holder // whom it waits for, in the queue's order
	Woken    []Holder // as for Release
}

// Request takes or keeps a place in the root's queue with that scope, and gives back any locks.
// It wakes holders as Release does, the caller among them if its new scope ends its wait.
func Request(ctx context.Context, db DB, id RootID, holder Holder, scope graphstate.Scope) (woken []Holder, err error) {
	grant, err := enqueue(ctx, db, id, holder, scope, false)
	return grant.Woken, err
}

// Acquire is Request, and then grants the whole scope with a new token, unless a request that overlaps
// it is granted or has an earlier place. Locks do not expire: they last until Release or Quarantine.
func Acquire(ctx context.Context, db DB, id RootID, holder Holder, scope graphstate.Scope) (Grant, error) {
	return enqueue(ctx, db, id, holder, scope, true)
}

func enqueue(ctx context.Context, db DB, id RootID, holder Holder, scope graphstate.Scope, take bool) (Grant, error) {
	scope = normalise(scope)
	if err := cmp.Or(checkNodes(slices.Concat(scope.Write, scope.Read)...), checkParts(scope)); err != nil {
		return Grant{}, err
	}
	var grant Grant
	err := decide(ctx, db, id, func(tx pgx.Tx, now int64) error {
		before, err := readQueue(ctx, tx, id)
		if err != nil {
			return err
		}
		after := before.with(holder, scope, now)
		own := &after[after.index(holder)]
		if grant.Blockers = after.blockers(*own); take && len(grant.Blockers) == 0 {
			own.token = now
			grant.Lease = &Lease{Root: id, Holder: holder, Token: now}
		}
		grant.Woken = after.wokenSince(before)
		return saveRequest(ctx, tx, id, *own)
	})
	if err != nil {
		return Grant{}, explain(err, "request locks for run %d", holder)
	}
	return grant, nil
}

// Release takes the holder out of the queue, if it is there. It returns the waiting holders that had a
// blocker and now have none. They are granted nothing, and named only this once: the caller must see to
// it, in the same transaction, that each calls Acquire again.
func Release(ctx context.Context, db DB, id RootID, holder Holder) (woken []Holder, err error) {
	err = decide(ctx, db, id, func(tx pgx.Tx, _ int64) error {
		before, err := readQueue(ctx, tx, id)
		if err != nil {
			return err
		}
		woken = before.without(holder).wokenSince(before)
		_, err = tx.Exec(ctx, `DELETE FROM lock_requests WHERE root_id = $1 AND holder = $2`, id, holder)
		return err
	})
	if err != nil {
		return nil, explain(err, "release the locks of run %d", holder)
	}
	return woken, nil
}

// Blockers lists whom the holder waits for, in the queue's order: nobody if it is granted or not queued.
func Blockers(ctx context.Context, db DB, id RootID, holder Holder) ([]Holder, error) {
	requests, err := readQueue(ctx, db, id)
	if i := requests.index(holder); i >= 0 {
		return requests.blockers(requests[i]), nil
	}
	return nil, explain(err, "read the queue of root %d", id)
}

// fenced runs f as one decision about the root, with the scope that the lease was granted, or returns ErrFenced.
func fenced(ctx context.Context, db DB, lease Lease, f func(tx pgx.Tx, scope graphstate.Scope) error) error {
	return decide(ctx, db, lease.Root, func(tx pgx.Tx, _ int64) error {
		scope, err := grantedScope(ctx, tx, lease)
		if err != nil {
			return err
		}
		return f(tx, scope)
	})
}

func grantedScope(ctx context.Context, tx pgx.Tx, lease Lease) (graphstate.Scope, error) {
	rows, _ := tx.Query(ctx, selectRequests+`AND holder = $2 AND token = $3`, lease.Root, lease.Holder, lease.Token)
	granted, err := pgx.CollectOneRow(rows, scanRequest)
	return granted.scope, orMissing(err, ErrFenced)
}

const selectRequests = `SELECT holder, place, whole, write_nodes, read_nodes, parts, coalesce(token, 0) FROM lock_requests WHERE root_id = $1 `

func scanRequest(row pgx.CollectableRow) (request, error) {
	var r request
	err := row.Scan(&r.holder, &r.place, &r.scope.Whole, &r.scope.Write, &r.scope.Read, &r.scope.Parts, &r.token)
	return r, err
}

func readQueue(ctx context.Context, db DB, id RootID) (queue, error) {
	rows, _ := db.Query(ctx, selectRequests+`ORDER BY place`, id)
	return pgx.CollectRows(rows, scanRequest)
}

func saveRequest(ctx context.Context, tx pgx.Tx, id RootID, r request) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO lock_requests (root_id, holder, place, whole, write_nodes, read_nodes, parts, token, granted_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, nullif($8::bigint, 0), CASE WHEN $8 <> 0 THEN clock_timestamp() END)
		ON CONFLICT (root_id, holder) DO UPDATE SET
			whole = excluded.whole, write_nodes = excluded.write_nodes, read_nodes = excluded.read_nodes,
			parts = excluded.parts, token = excluded.token, granted_at = excluded.granted_at`,
		id, r.holder, r.place, r.scope.Whole, r.scope.Write, r.scope.Read, r.scope.Parts, r.token)
	return err
}
