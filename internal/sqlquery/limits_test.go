package sqlquery_test

import (
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"stategraph/graphstate/store"
	"stategraph/internal/sqlquery"
)

func TestLargeAnswersAreCut(t *testing.T) {
	f := newFixture(t)
	for _, tc := range []struct {
		name, sql string
		rows      int
		cut       string
	}{
		{"at the limit", `SELECT generate_series(1, 10000)`, 10_000, ""},
		{"endless", `WITH RECURSIVE n AS (SELECT 1 UNION ALL TABLE n) TABLE n`, 10_000, "10000 rows"},
		{"wide", `SELECT repeat('x', 1000000) FROM generate_series(1, 50)`, 33, "32 MiB"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			table, err := f.run(t.Context(), tc.sql)
			check(t, err)
			if len(table.Rows) != tc.rows || table.Cut != tc.cut {
				t.Errorf("got %d rows, cut at %q; want %d, cut at %q", len(table.Rows), table.Cut, tc.rows, tc.cut)
			}
			f.awaitSessions(t, "true", 0)
		})
	}
	f.wantRefusal(t, `SELECT repeat('x', 34000000)`, "larger than 32 MiB")
	if _, err := f.run(t.Context(), `SELECT repeat('x', 1000000)::int`); err == nil || len(err.Error()) > 2000 {
		t.Errorf("want a short error, got %.100v", err)
	}
	f.awaitSessions(t, "true", 0)
}

func TestTheTimeLimit(t *testing.T) {
	f := newFixture(t)
	f.runner = sqlquery.New(f.db, 500*time.Millisecond)
	for name, sql := range map[string]string{
		"endless": `WITH RECURSIVE n AS (SELECT 1 UNION ALL TABLE n) SELECT count(*) FROM n`,
		"lifted":  `SELECT set_config('statement_timeout', '0', false), pg_sleep(3600)`,
	} {
		t.Run(name, func(t *testing.T) {
			_, err := f.run(t.Context(), sql)
			wantProblem(t, err, http.StatusUnprocessableEntity, "the limit is 500ms")
			f.awaitSessions(t, "true", 0)
		})
	}
}

func TestServersShareTheSlots(t *testing.T) {
	f := newFixture(t)
	var stops []func()
	for range sqlquery.Connections {
		stops = append(stops, f.startSleeper(t))
	}
	f.awaitSessions(t, sleeping, len(stops))
	_, err := sqlquery.New(f.db, 100*time.Millisecond).Run(t.Context(), `SELECT 1`, nil)
	wantProblem(t, err, http.StatusTooManyRequests, "4 other queries are running")
	for _, stop := range stops {
		stop()
	}
	f.awaitSessions(t, "true", 0)
	f.wantRows(t, `SELECT 1`, `[[1]]`)
}

func TestQueriesBeyondTheSlotsWaitAndKeepTheirRoots(t *testing.T) {
	f := newFixture(t)
	var group errgroup.Group
	for _, runner := range []*sqlquery.Runner{f.runner, sqlquery.New(f.db, patience)} {
		for range sqlquery.Connections {
			for root, want := range map[store.RootID]string{f.mine: `[["acme/mine"]]`, f.hidden: `[["acme/hidden"]]`} {
				group.Go(func() error {
					table, err := runner.Run(t.Context(), `SELECT DISTINCT root FROM resources`, []store.RootID{root})
					wantJSON(t, table.Rows, want)
					return err
				})
			}
		}
	}
	check(t, group.Wait())
}
