package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func TestFirstComeFirstServed(t *testing.T) {
	f := newRoot(t)
	f.lock(1, scope("a", "vpc"))
	f.lock(2, scope("b", "vpc"))
	wantHolders(t, "a writer waits for readers", f.acquire(3, scope("vpc", "")).Blockers, 1, 2)
	wantHolders(t, "a late reader waits for the writer", f.acquire(4, scope("c", "vpc")).Blockers, 3)
	f.lock(5, scope("d", ""))

	wantHolders(t, "woken by one reader", f.release(1))
	wantHolders(t, "woken by the other", f.release(2), 3)
	wantHolders(t, "woken by a repeat", f.release(2))
	wantHolders(t, "the late reader still waits", f.acquire(4, scope("c", "vpc")).Blockers, 3)
	f.lock(3, scope("vpc", ""))
	wantHolders(t, "woken by the writer", f.release(3), 4)
}

func TestRunsThatWidenIntoEachOtherDoNotDeadlock(t *testing.T) {
	f := newRoot(t)
	f.lock(1, scope("a", ""))
	f.lock(2, scope("b", ""))
	wantHolders(t, "blockers of the first", f.acquire(1, scope("a b", "")).Blockers, 2)
	equal(t, "grant of the second", f.acquire(2, scope("a b", "")), store.Grant{Blockers: []store.Holder{1}, Woken: []store.Holder{1}})
	f.lock(1, scope("a b", ""))
}

func TestAnUntidyScopeHidesNoOverlap(t *testing.T) {
	f := newRoot(t)
	f.lock(1, scope("z m a a", "z"))
	wantHolders(t, "blockers", f.acquire(2, scope("", "z y x")).Blockers, 1)
}

func TestRootsDoNotShareLocks(t *testing.T) {
	f := newRoot(t)
	f.lock(1, whole)
	other, err := store.Ensure(t.Context(), f.db, graphstate.Root{Repo: infra.Repo, Dir: "other", Workspace: "default"})
	check(t, err)
	neighbour := fixture{t, f.db, other.ID, open(t, f.db)}
	neighbour.release(1)
	neighbour.lock(2, whole)
	wantHolders(t, "blockers", f.acquire(3, whole).Blockers, 1)
}

// contest runs holders as the server does: one that must wait does nothing until it is woken.
type contest struct {
	fixture
	alarms []chan struct{} // by holder

	mu      sync.Mutex
	running map[store.Holder]graphstate.Scope
}

func (c *contest) wake(holders []store.Holder) {
	for _, holder := range holders {
		select {
		case c.alarms[holder] <- struct{}{}:
		default:
		}
	}
}

func (c *contest) work(ctx context.Context, holder store.Holder, scope graphstate.Scope) error {
	for {
		grant, err := store.Acquire(ctx, c.db, c.root, holder, scope)
		if err != nil {
			return err
		}
		if c.wake(grant.Woken); grant.Lease != nil {
			return c.hold(ctx, *grant.Lease, scope)
		}
		select {
		case <-c.alarms[holder]:
		case <-ctx.Done():
			return fmt.Errorf("run %d was never woken after waiting for %v", holder, grant.Blockers)
		}
	}
}

func (c *contest) hold(ctx context.Context, lease store.Lease, scope graphstate.Scope) error {
	c.mu.Lock()
	for other, theirs := range c.running {
		if scope.Overlaps(theirs) {
			c.t.Errorf("run %d holds %v while run %d holds %v", lease.Holder, scope, other, theirs)
		}
	}
	c.running[lease.Holder] = scope
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.running, lease.Holder)
	}()
	return store.MarkPending(ctx, c.db, lease, scope.Write)
}

func TestContendingRunsAllFinish(t *testing.T) {
	const holders, rounds = 10, 15
	c := &contest{fixture: newRoot(t), running: map[store.Holder]graphstate.Scope{}}
	for range holders + 1 {
		c.alarms = append(c.alarms, make(chan struct{}, 1))
	}
	deadline, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	runs, ctx := errgroup.WithContext(deadline)
	for holder := store.Holder(1); holder <= holders; holder++ {
		random := rand.New(rand.NewPCG(1, uint64(holder)))
		runs.Go(func() error {
			for range rounds {
				narrow := scope(fmt.Sprint("n", random.IntN(4)), "vpc")
				wider := []graphstate.Scope{{Write: narrow.Write, Read: nodes("subnet vpc")}, scope("n0 n1 n2 n3", "vpc"), whole}
				for _, scope := range []graphstate.Scope{narrow, wider[random.IntN(len(wider))]} {
					if err := c.work(ctx, holder, scope); err != nil {
						return err
					}
				}
				woken, err := store.Release(ctx, c.db, c.root, holder)
				if err != nil {
					return err
				}
				c.wake(woken)
			}
			return nil
		})
	}
	check(t, runs.Wait())
}
