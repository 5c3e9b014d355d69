package store_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/pgtest"
)

// access is how a run uses each of a few nodes. It restates overlap without Scope's methods.
type access struct {
	Whole bool
	Modes [4]int
}

const (
	reads  = 1
	writes = 2
)

var accesses = rapid.Custom(func(t *rapid.T) access {
	a := access{Whole: rapid.IntRange(0, 9).Draw(t, "whole") == 5}
	for i := range a.Modes {
		a.Modes[i] = rapid.SampledFrom([]int{0, reads, 0, writes}).Draw(t, "mode")
	}
	return a
})

func (a access) conflicts(b access) bool {
	for i := range a.Modes {
		if a.Modes[i]+b.Modes[i] >= reads+writes {
			return true
		}
	}
	return a.Whole || b.Whole
}

func (a access) scope() graphstate.Scope {
	var names [writes + 1]string
	for i, mode := range a.Modes {
		names[mode] += fmt.Sprint(" n", i)
	}
	s := scope(names[writes], names[reads])
	s.Whole = a.Whole
	return s
}

type modelRun struct {
	holder store.Holder
	access access
	lease  *store.Lease
	asleep bool // it was told to wait, and has not been woken
}

// lockModel drives the real lock table, and keeps what each run has been told, in order of arrival.
type lockModel struct {
	db        store.DB
	root      store.RootID
	runs      []*modelRun
	lastToken int64
}

func (m *lockModel) blockers(run *modelRun) (blockers []store.Holder) {
	for i, other := range m.runs {
		ahead := other.lease != nil || i < slices.Index(m.runs, run)
		if run.lease == nil && ahead && run.access.conflicts(other.access) {
			blockers = append(blockers, other.holder)
		}
	}
	return blockers
}

// step checks that an action wakes exactly the waiting runs whose last blocker it removed.
func (m *lockModel) step(t *rapid.T, action func() (woken []store.Holder)) {
	blocked := map[*modelRun]bool{}
	for _, run := range m.runs {
		blocked[run] = m.blockers(run) != nil
	}
	woken := action()
	var want []store.Holder
	for _, run := range m.runs {
		if blocked[run] && run.lease == nil && m.blockers(run) == nil {
			want = append(want, run.holder)
		}
		run.asleep = run.asleep && !slices.Contains(woken, run.holder)
	}
	wantHolders(t, "woken", woken, want...)
}

func (m *lockModel) ask(holder store.Holder, a access) *modelRun {
	i := slices.IndexFunc(m.runs, func(run *modelRun) bool { return run.holder == holder })
	if i < 0 {
		i, m.runs = len(m.runs), append(m.runs, &modelRun{holder: holder})
	}
	m.runs[i].access, m.runs[i].lease = a, nil
	return m.runs[i]
}

func (m *lockModel) request(t *rapid.T, holder store.Holder, a access) {
	m.step(t, func() []store.Holder {
		m.ask(holder, a)
		woken, err := store.Request(t.Context(), m.db, m.root, holder, a.scope())
		check(t, err)
		return woken
	})
}

func (m *lockModel) acquire(t *rapid.T, holder store.Holder, a access) {
	m.step(t, func() []store.Holder {
		run := m.ask(holder, a)
		grant, err := store.Acquire(t.Context(), m.db, m.root, holder, a.scope())
		check(t, err)
		wantHolders(t, "blockers", grant.Blockers, m.blockers(run)...)
		equal(t, "granted", grant.Lease != nil, m.blockers(run) == nil)
		if run.lease, run.asleep = grant.Lease, grant.Lease == nil; run.lease != nil {
			equal(t, "the token is new", run.lease.Token > m.lastToken, true)
			m.lastToken = run.lease.Token
		}
		return grant.Woken
	})
}

func (m *lockModel) release(t *rapid.T, holder store.Holder) {
	m.step(t, func() []store.Holder {
		m.runs = slices.DeleteFunc(m.runs, func(run *modelRun) bool { return run.holder == holder })
		woken, err := store.Release(t.Context(), m.db, m.root, holder)
		check(t, err)
		return woken
	})
}

func (m *lockModel) checkInvariants(t *rapid.T) {
	for i, run := range m.runs {
		blockers, err := store.Blockers(t.Context(), m.db, m.root, run.holder)
		check(t, err)
		wantHolders(t, "blockers", blockers, m.blockers(run)...)
		if run.asleep && len(blockers) == 0 {
			t.Fatalf("lost wake-up: run %d sleeps with nobody to wait for", run.holder)
		}
		for _, other := range m.runs[:i] {
			if run.lease != nil && other.lease != nil && run.access.conflicts(other.access) {
				t.Fatalf("overlap: runs %d and %d both hold locks", other.holder, run.holder)
			}
		}
	}
}

// drain lets every run that is awake go on, while greedy newcomers keep arriving. Those who were there
// first must all finish, in a number of turns that the newcomers cannot raise.
func (m *lockModel) drain(t *rapid.T, newcomer store.Holder) {
	first := newcomer
	for turns := 3 * len(m.runs); len(m.runs) > 0 && m.runs[0].holder < first; turns-- {
		m.acquire(t, newcomer, access{Whole: newcomer%2 == 0, Modes: [4]int{reads, reads, reads, reads}})
		newcomer++
		i := slices.IndexFunc(m.runs, func(run *modelRun) bool { return !run.asleep && run.holder < first })
		if i < 0 {
			t.Fatalf("deadlock or starvation: all of the earlier runs sleep")
		}
		if turns == 0 {
			t.Fatalf("starvation: run %d is still queued", m.runs[0].holder)
		}
		if run := m.runs[i]; run.lease == nil {
			m.acquire(t, run.holder, run.access)
		} else {
			m.release(t, run.holder)
		}
	}
}

// Set RAPID_SEED to another number, or to 0 for a random one, to try other schedules.
func TestLockTableProperties(t *testing.T) {
	check(t, flag.Set("rapid.seed", cmp.Or(os.Getenv("RAPID_SEED"), "1")))
	const mostHolders = 6
	db, roots := pgtest.Pool(t), 0
	holders := rapid.Map(rapid.IntRange(1, mostHolders), func(n int) store.Holder { return store.Holder(n) })

	rapid.Check(t, func(t *rapid.T) {
		roots++
		root, err := store.Ensure(t.Context(), db, graphstate.Root{Repo: infra.Repo, Dir: fmt.Sprint(roots), Workspace: "default"})
		check(t, err)
		m := &lockModel{db: db, root: root.ID}
		t.Repeat(map[string]func(*rapid.T){
			"":        m.checkInvariants,
			"request": func(t *rapid.T) { m.request(t, holders.Draw(t, "holder"), accesses.Draw(t, "access")) },
			"acquire": func(t *rapid.T) { m.acquire(t, holders.Draw(t, "holder"), accesses.Draw(t, "access")) },
			"release": func(t *rapid.T) { m.release(t, holders.Draw(t, "holder")) },
			"widen": func(t *rapid.T) {
				holder, wider := holders.Draw(t, "holder"), accesses.Draw(t, "more")
				if i := slices.IndexFunc(m.runs, func(run *modelRun) bool { return run.holder == holder }); i >= 0 {
					wider.Whole = wider.Whole || m.runs[i].access.Whole
					for node, mode := range m.runs[i].access.Modes {
						wider.Modes[node] = max(wider.Modes[node], mode)
					}
				}
				m.acquire(t, holder, wider)
			},
		})
		m.drain(t, mostHolders+1)
	})
}
