package sqlquery_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/internal/pgtest"
	"stategraph/internal/sqlquery"
	"stategraph/migrations"
)

func TestNothingButTheViewsIsGranted(t *testing.T) {
	f := newFixture(t)
	f.wantRows(t, `
		SELECT string_agg(relname, ' ' ORDER BY relname), bool_or(has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')) FROM pg_class
		WHERE relnamespace::regnamespace::text IN ('public', 'query') AND has_table_privilege(oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')`,
		`[["changes edges locks outputs resources runs",false]]`)
	f.wantRows(t, `SELECT rolsuper OR rolcreaterole OR rolcreatedb OR rolreplication OR rolbypassrls FROM pg_roles WHERE rolname = session_user`, `[[false]]`)
	f.wantRows(t, `SELECT rolname FROM pg_roles WHERE rolname <> session_user AND pg_has_role(oid, 'MEMBER')`, `[]`)
}

func TestWhatIsRefused(t *testing.T) {
	f := newFixture(t)
	const denied = "permission denied"
	owner := f.db.Config().ConnConfig.User
	for _, tc := range []struct{ name, sql, want string }{
		{"base table", `TABLE public.objects`, denied},
		{"internal view", `TABLE public.all_changes`, denied},
		{"the list of visible roots", `TABLE public.query_sessions`, denied},
		{"statistics", `TABLE pg_statistic`, denied},
		{"passwords", `TABLE pg_authid`, denied},
		{"base table in a nested query", `SELECT query_to_xml('TABLE public.tokens', true, true, '')`, denied},
		{"file", `SELECT pg_read_file('PG_VERSION')`, denied},
		{"folder", `SELECT pg_ls_dir('.')`, denied},
		{"file as a large object", `SELECT lo_import('PG_VERSION')`, denied},
		{"COPY", `COPY resources TO STDOUT`, "syntax error"},
		{"SET ROLE", `SET ROLE ` + owner, "syntax error"},
		{"role by function", `SELECT set_config('role', '` + owner + `', false)`, denied},
		{"user by function", `SELECT set_config('session_authorization', '` + owner + `', false)`, denied},
		{"DELETE", `DELETE FROM public.roots`, "A query is one SELECT"},
		{"DELETE inside WITH", `WITH gone AS (DELETE FROM public.roots RETURNING id) TABLE gone`, "data-modifying"},
		{"DELETE in a nested query", `SELECT query_to_xml('DELETE FROM public.roots RETURNING id', true, true, '')`, "DELETE is not allowed"},
		{"new table", `SELECT 1 INTO TEMP made`, "INTO is not allowed"},
		{"row locks", `SELECT FROM outputs FOR UPDATE`, denied},
		{"sequence", `SELECT nextval('public.runs_id_seq')`, denied},
		{"leaving read-only mode", `SELECT set_config('transaction_read_only', 'off', true)`, "read-write mode"},
		{"procedural code", `DO 'BEGIN END'`, "syntax error"},
		{"EXPLAIN, which counts hidden rows", `EXPLAIN ANALYZE TABLE resources`, "syntax error"},
		{"EXPLAIN in a nested query", `SELECT query_to_xml('EXPLAIN ANALYZE TABLE resources', true, true, '')`, "EXPLAIN is not allowed"},
		{"several statements", `SELECT 1; COMMIT; CREATE TEMP TABLE made ()`, "multiple commands"},
	} {
		t.Run(tc.name, func(t *testing.T) { f.wantRefusal(t, tc.sql, tc.want) })
	}
}

func TestNoConditionSeesAHiddenRow(t *testing.T) {
	f := newFixture(t)
	f.exec(t, `ANALYZE`)
	// Each condition fails on a row of the hidden root, and would quote it.
	for view, text := range map[string]string{
		"resources": "attributes::text", "edges": "root || dependency_root", "outputs": "root", "changes": "actor", "runs": "actor", "locks": "actor",
	} {
		t.Run(view, func(t *testing.T) {
			const sql = `SELECT FROM %s WHERE CASE WHEN %s LIKE '%%%s%%' THEN (%[2]s)::boolean ELSE false END`
			f.wantRows(t, fmt.Sprintf(sql, view, text, "hidden"), `[]`)
			f.wantRefusal(t, fmt.Sprintf(sql, view, text, "mine"), "mine")
		})
	}
	f.wantRows(t, `SELECT x LIKE '%mine%', x LIKE '%hidden%' FROM CAST(query_to_xml('TABLE resources', true, true, '') AS text) AS x`, `[[true,false]]`)
	f.wantRows(t, `SELECT count(*) FROM pg_stats WHERE schemaname = 'public'`, `[[0]]`)
}

func TestAQueryLeavesNothingBehind(t *testing.T) {
	f := newFixture(t)
	f.wantRows(t, `SELECT set_config('search_path', 'public', false), pg_try_advisory_lock(1)`, `[["public",true]]`)
	f.wantRows(t, `SELECT current_setting('search_path'), pg_try_advisory_lock(1)`, `[["query",true]]`)
	// Some versions of PostgreSQL allow this in a read-only transaction.
	if _, err := f.run(t.Context(), `SELECT lo_create(0)`); err != nil {
		wantProblem(t, err, http.StatusBadRequest, "read-only transaction")
	}
	f.wantRows(t, `SELECT count(*) FROM pg_largeobject_metadata`, `[[0]]`)
}

func TestQueriesCannotReachEachOther(t *testing.T) {
	f := newFixture(t)
	defer f.startSleeper(t)()
	f.awaitSessions(t, sleeping, 1)
	const others = ` FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`
	f.wantRows(t, `SELECT DISTINCT query`+others, `[["\u003cinsufficient privilege\u003e"]]`)
	f.wantRows(t, `SELECT DISTINCT root FROM resources`, `[["acme/mine"]]`)
	for _, whose := range []string{` AND usename LIKE '%query%'`, ` AND usename NOT LIKE '%query%'`} {
		for _, signal := range []string{"cancel", "terminate"} {
			f.wantRefusal(t, `SELECT pg_`+signal+`_backend(pid)`+others+whose, signal)
		}
	}
	f.awaitSessions(t, sleeping, 1)
}

func TestAConnectionThatOutlivedItsSlotIsEnded(t *testing.T) {
	f := newFixture(t)
	table, err := f.run(t.Context(), `SELECT session_user`)
	check(t, err)
	config := f.db.Config().ConnConfig
	config.User, config.Password = strings.Trim(string(table.Rows[0][0]), `"`), "left-over"
	f.exec(t, `ALTER ROLE `+config.User+` PASSWORD 'left-over'`)
	earlier, err := pgx.ConnectConfig(t.Context(), config)
	check(t, err)
	defer earlier.Close(t.Context())
	_, err = earlier.Exec(t.Context(), `SELECT 'hidden'`)
	check(t, err)
	f.wantRows(t, `SELECT query FROM pg_stat_activity WHERE usename = session_user AND pid <> pg_backend_pid()`, `[]`)
}

func TestHarden(t *testing.T) {
	f := newFixture(t)
	for range 2 { // the server does it at every start
		check(t, sqlquery.Harden(t.Context(), f.db))
	}
	for _, call := range []string{
		`pg_advisory_lock(1)`, `pg_try_advisory_xact_lock_shared(1, 2)`, `set_config('work_mem', '1TB', true)`, `pg_logical_emit_message(false, 'a', 'b')`, `lo_create(0)`,
		`idx_tup_fetch FROM pg_stat_xact_all_tables`,
	} {
		f.wantRefusal(t, "SELECT "+call, "permission denied for function")
	}
	f.wantRows(t, `SELECT count(*) FROM resources`, `[[2]]`)
	f.exec(t, `SELECT pg_advisory_xact_lock(1), set_config('work_mem', '1MB', true)`)
	check(t, migrations.Up(t.Context(), f.db))
}

func TestAServerThatIsNoSuperuser(t *testing.T) {
	config, err := pgxpool.ParseConfig(pgtest.URL(t))
	check(t, err)
	superuser, err := pgx.ConnectConfig(t.Context(), config.ConnConfig)
	check(t, err)
	defer superuser.Close(t.Context())
	database := config.ConnConfig.Database
	config.ConnConfig.User, config.ConnConfig.Password = "owner_of_"+database, "password"
	administer := func(sql string) {
		_, err := superuser.Exec(t.Context(), strings.NewReplacer("$owner", config.ConnConfig.User, "$database", database).Replace(sql))
		check(t, err)
	}
	administer(`CREATE ROLE $owner LOGIN PASSWORD 'password'; ALTER DATABASE $database OWNER TO $owner`)
	db, err := pgxpool.NewWithConfig(t.Context(), config)
	check(t, err)
	defer db.Close()
	check(t, migrations.Up(t.Context(), db))
	f := fill(t, db)

	_, err = f.run(t.Context(), `SELECT 1`)
	wantProblem(t, err, http.StatusServiceUnavailable, "give the server's database user CREATEROLE")
	administer(`ALTER ROLE $owner CREATEROLE`)
	f.wantRows(t, `SELECT DISTINCT root FROM resources`, `[["acme/mine"]]`)
	f.wantRefusal(t, `TABLE public.objects`, "permission denied")
	f.wantRefusal(t, `SELECT set_config('role', '`+config.ConnConfig.User+`', false)`, "permission denied")
	administer(`REVOKE CONNECT ON DATABASE $database FROM PUBLIC`)
	_, err = f.run(t.Context(), `SELECT 1`)
	wantProblem(t, err, http.StatusServiceUnavailable, "let the roles stategraph_query_* connect")
}
