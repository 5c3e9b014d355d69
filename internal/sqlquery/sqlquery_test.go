package sqlquery_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/pgtest"
	"stategraph/internal/sqlquery"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// patience is a time limit that no test should meet.
const patience = time.Minute

// stateFile takes a root's word, its group's id, and the id of another root's group.
const stateFile = `{"version": 4, "serial": 1, "lineage": "l", "terraform_version": "1.15.5",
	"outputs": {"key": {"value": "correct horse", "type": "string", "sensitive": true}},
	"resources": [
		{"mode": "managed", "type": "t", "name": "group", "provider": "p", "instances": [{"attributes": {"id": %[2]q, "tags": {"word": %[1]q}}}]},
		{"mode": "managed", "type": "t", "name": "web", "provider": "p", "instances": [{"attributes": {"peer": %[3]q}, "dependencies": ["t.group"]}]}
	]}`

// fixture has the roots acme/mine and acme/hidden, each with a state, a run and a lock.
type fixture struct {
	db           *pgxpool.Pool
	runner       *sqlquery.Runner
	mine, hidden store.RootID
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return fill(t, pgtest.Pool(t))
}

func fill(t *testing.T, db *pgxpool.Pool) fixture {
	t.Helper()
	ctx, f := t.Context(), fixture{db: db, runner: sqlquery.New(db, patience)}
	states, err := store.Open(ctx, db, func() ([]store.Key, error) { return []store.Key{{1}}, nil })
	check(t, err)
	f.exec(t, `
		INSERT INTO repos (forge, forge_id, name, installation) VALUES ('github', 1, 'acme/infra', 1);
		INSERT INTO pulls (repo_id, number, state, author, fork, base_branch, into_default, head, head_ref, head_since, survey)
		VALUES (1, 7, 'open', 'grace', false, 'main', true, 'c0ffee', 'topic', now(), 'done')`)
	add := func(word, id, peer string) store.RootID {
		state, err := graphstate.Split(fmt.Appendf(nil, stateFile, word, id, peer))
		check(t, err)
		root, err := states.Import(ctx, db, graphstate.Root{Repo: "acme/" + word, Dir: ".", Workspace: "default"}, state, store.ImportOptions{Actor: word})
		check(t, err)
		var run store.Holder
		check(t, db.QueryRow(ctx, `
			INSERT INTO runs (pull_id, root_id, head, applies, actor, request) VALUES (1, $1, 'c0ffee', false, $2, '{}') RETURNING id`, root.ID, word).Scan(&run))
		_, err = store.Acquire(ctx, db, root.ID, run, graphstate.Scope{Write: []graphstate.Node{"t.web"}})
		check(t, err)
		return root.ID
	}
	f.hidden, f.mine = add("hidden", "sg-2", "sg-1"), add("mine", "sg-1", "sg-2")
	return f
}

func (f fixture) exec(t *testing.T, sql string) {
	t.Helper()
	_, err := f.db.Exec(t.Context(), sql)
	check(t, err)
}

func (f fixture) run(ctx context.Context, sql string) (api.Table, error) {
	return f.runner.Run(ctx, sql, []store.RootID{f.mine})
}

func (f fixture) wantRows(t *testing.T, sql, want string) {
	t.Helper()
	table, err := f.run(t.Context(), sql)
	check(t, err)
	wantJSON(t, table.Rows, want)
}

func (f fixture) wantRefusal(t *testing.T, sql, text string) {
	t.Helper()
	_, err := f.run(t.Context(), sql)
	wantProblem(t, err, http.StatusBadRequest, text)
}

// awaitSessions waits until that many connections of queries meet a condition.
func (f fixture) awaitSessions(t *testing.T, condition string, want int) {
	t.Helper()
	for deadline, got := time.Now().Add(patience), -1; got != want; time.Sleep(5 * time.Millisecond) {
		check(t, f.db.QueryRow(t.Context(), `
			SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename LIKE 'stategraph\_query\_%' AND `+condition).Scan(&got))
		if time.Now().After(deadline) {
			t.Fatalf("%d connections have %s, want %d", got, condition, want)
		}
	}
}

const sleeping = `wait_event = 'PgSleep'`

// startSleeper starts a query that runs until it is stopped. Stop fails the test if something else ended it.
func (f fixture) startSleeper(t *testing.T) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		_, err := f.runner.Run(ctx, `SELECT pg_sleep(3600) -- hidden`, []store.RootID{f.hidden})
		if ctx.Err() != nil {
			err = nil
		}
		ended <- err
	}()
	return func() {
		cancel()
		check(t, <-ended)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	check(t, err)
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantProblem(t *testing.T, err error, status int, text string) {
	t.Helper()
	if problem, is := errors.AsType[*api.Problem](err); !is || problem.Status != status || !strings.Contains(problem.Message, text) {
		t.Errorf("got %.300v, want a problem with status %d and %q", err, status, text)
	}
}

func TestTheViewsHoldOnlyTheGivenRoots(t *testing.T) {
	f := newFixture(t)
	for view, tc := range map[string]struct{ columns, want string }{
		"resources": {"root, address, type, name, id, tags, version", `[["acme/mine","t.group","t","group","sg-1",{"word":"mine"},1],["acme/mine","t.web","t","web",null,{},1]]`},
		"edges":     {"root, address, dependency_root, dependency, kind", `[["acme/mine","t.web","acme/mine","t.group","recorded"]]`},
		"outputs":   {"root, name, value, sensitive", `[["acme/mine","key","(sensitive value)",true]]`},
		"changes":   {"root, address, action", `[["acme/mine","output.key","create"],["acme/mine","t.group","create"],["acme/mine","t.web","create"]]`},
		"runs":      {"root, pull, kind, status, actor", `[["acme/mine",7,"plan","queued","mine"]]`},
		"locks":     {"root, pull, granted, writes", `[["acme/mine",7,true,["t.web"]]]`},
	} {
		t.Run(view, func(t *testing.T) {
			f.wantRows(t, fmt.Sprintf("SELECT %s FROM (SELECT * FROM %s) AS whole ORDER BY 2;", tc.columns, view), tc.want)
			for want, roots := range map[string][]store.RootID{"[[2]]": {f.mine, f.hidden}, "[[0]]": nil} {
				table, err := f.runner.Run(t.Context(), "SELECT count(DISTINCT root) FROM "+view, roots)
				check(t, err)
				wantJSON(t, table.Rows, want)
			}
			var outside int
			check(t, f.db.QueryRow(t.Context(), "SELECT count(*) FROM query."+view).Scan(&outside))
			wantJSON(t, outside, "0")
		})
	}
}

func TestValues(t *testing.T) {
	f := newFixture(t)
	for _, tc := range []struct{ name, columns, want string }{
		{"text", `'é"', '', '1', 'null'`, `"é\"","","1","null"`},
		{"nulls", `NULL, NULL::int, NULL::bool, NULL::jsonb, NULL::timestamptz, NULL::text[]`, `null,null,null,null,null,null`},
		{"numbers keep their digits", `1::int2, 9007199254740993, 0.10, 1e20::float8`, `1,9007199254740993,0.10,1e+20`},
		{"numbers that JSON lacks", `'NaN'::numeric, '-Infinity'::float8`, `"NaN","-Infinity"`},
		{"booleans", `true, false`, `true,false`},
		{"JSON", `'{"a": [12345678901234567890123]}'::jsonb, '"x"'::json`, `{"a":[12345678901234567890123]},"x"`},
		{"times", `'2020-01-01 01:00:00.5+01'::timestamptz, 'infinity'::timestamptz`, `"2020-01-01T00:00:00.5Z","infinity"`},
		{"lists of text", `ARRAY['a,b', NULL], '{}'::text[]`, `["a,b",null],[]`},
		{"the rest as text", `interval '1 day', ARRAY[1, 2], '{{a},{b}}'::text[], '\x00'::bytea`, `"1 day","{1,2}","{{a},{b}}","\\x00"`},
	} {
		t.Run(tc.name, func(t *testing.T) { f.wantRows(t, "SELECT "+tc.columns, "[["+tc.want+"]]") })
	}
	table, err := f.run(t.Context(), `SELECT root, 1 AS "a b" FROM runs WHERE false`)
	check(t, err)
	wantJSON(t, table, `{"columns":["root","a b"],"rows":[]}`)
}

func TestMistakesAreExplained(t *testing.T) {
	f := newFixture(t)
	for _, tc := range []struct{ name, sql, want string }{
		{"empty", " \n", "the query is empty"},
		{"NUL", "SELECT 1\x00", "not text"},
		{"not UTF-8", "SELECT '\xff'", "not text"},
		{"too long", "SELECT 1" + strings.Repeat(" ", sqlquery.MaxSQLBytes), "longer than 64 KiB"},
		{"misspelt column", "SELECT 'ééé',\nprovidr FROM resources", `column "providr" does not exist, on line 2. Perhaps you meant`},
		{"unknown view", "TABLE things", "over the views resources, edges"},
		{"failure while running", "SELECT 1 / (version - 1) FROM resources", "division by zero"},
	} {
		t.Run(tc.name, func(t *testing.T) { f.wantRefusal(t, tc.sql, tc.want) })
	}
}
