package doctor

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/graphstate/store"
	"stategraph/internal/confine"
	"stategraph/internal/forgerig/gitearig"
	"stategraph/internal/pgtest"
	"stategraph/runner"
)

func TestMain(m *testing.M) {
	code := pgtest.Run(m)
	gitearig.Stop()
	os.Exit(code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// finds expects lines of the report to start with the texts, and nothing else to fail.
func finds(t *testing.T, examine func(*Report), texts ...string) {
	t.Helper()
	var r Report
	examine(&r)
	missing := slices.Clone(texts)
	for _, f := range r.Findings {
		expected := func(text string) bool { return strings.HasPrefix(f.Status+" "+f.Check+": "+f.Found, text) }
		if f.Status == Failed && !slices.ContainsFunc(texts, expected) || f.Status != OK && f.Fix == "" {
			t.Errorf("this was not to fail, or has no fix: %+v", f)
		}
		missing = slices.DeleteFunc(missing, expected)
	}
	if len(missing) > 0 {
		t.Errorf("the report lacks %q:\n%s", missing, &r)
	}
}

func TestDatabase(t *testing.T) {
	t.Parallel()
	keys := func(key byte) func() ([]store.Key, error) {
		return func() ([]store.Key, error) { return []store.Key{{key}}, nil }
	}
	// With pg_catalog last in the path, a function of the test's can say what another server would.
	setting := func(name, value string) string {
		return `CREATE FUNCTION current_setting(text) RETURNS text RETURN CASE $1 WHEN '` + name + `' THEN '` + value + `' ELSE pg_catalog.current_setting($1) END`
	}
	role := "limited_" + strings.ToLower(rand.Text()) // a role outlives its test's database
	limited := fmt.Sprintf(`CREATE ROLE %s CONNECTION LIMIT 49; GRANT SELECT ON ALL TABLES IN SCHEMA public TO %[1]s;
		DELETE FROM goose_db_version WHERE version_id > 1`, role)
	for name, tc := range map[string]struct {
		change, role string
		key          byte
		want         []string
	}{
		"sound":     {want: []string{"ok database schema: it is at", "ok encryption key: it opens", "ok database connections", "ok database roles", "ok backups"}},
		"other key": {key: 1, want: []string{"failed encryption key: an encryption key is missing"}},
		"newer":     {change: `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`, want: []string{"failed database schema: it is newer"}},
		"older":     {change: `DELETE FROM goose_db_version WHERE version_id > 1`, want: []string{"warning database schema: it is at version 1,"}},
		"restoring": {change: `CREATE TABLE unfinished_restore ()`, want: []string{"failed database schema: a restore"}},
		"old":       {change: setting("server_version_num", "130004"), want: []string{"failed database: PostgreSQL 13 is too old"}},
		"future":    {change: setting("server_version_num", "990000"), want: []string{"warning backups: pg_dump is not installed in version 99"}},
		"unsynced":  {change: setting("fsync", "off"), want: []string{"warning database: PostgreSQL"}},
		"standby":   {change: `CREATE FUNCTION pg_is_in_recovery() RETURNS boolean RETURN true`, want: []string{"failed database: PostgreSQL"}},
		"limited": {change: limited, role: role, want: []string{
			"failed database connections: 49 are allowed", "warning database roles", "failed database schema: it needs migrating",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			admin := pgtest.Pool(t)
			must(store.Open(t.Context(), admin, keys(0)))
			must(admin.Exec(t.Context(), tc.change))
			config := admin.Config()
			config.ConnConfig.RuntimeParams = map[string]string{"search_path": "public,pg_catalog", "default_transaction_read_only": "on"}
			if tc.role != "" {
				config.ConnConfig.RuntimeParams["role"] = tc.role
			}
			db := must(pgxpool.NewWithConfig(t.Context(), config))
			defer db.Close()
			finds(t, func(r *Report) { r.Database(t.Context(), db, 50, keys(tc.key)) }, tc.want...)
		})
	}
}

func TestMachine(t *testing.T) {
	git := func(r *Report) { r.Git(t.Context()) }
	engine := func(name string, downloads bool) func(*Report) {
		return func(r *Report) { r.Engine(t.Context(), runner.EngineOptions{Name: name, Dir: "/"}, downloads) }
	}
	finds(t, git, "ok git")
	finds(t, engine("tofu", false), "ok engine: tofu 1.")

	bin := t.TempDir()
	t.Setenv("PATH", bin)
	finds(t, git, "failed git: exec")
	must(0, os.WriteFile(filepath.Join(bin, "git"), []byte("#!/bin/sh\necho git version 2.38.5\n"), 0o700))
	finds(t, git, "failed git: git version 2.38.5 is too old")
	finds(t, engine("", false), "failed engine")
	finds(t, engine("", true), "warning engine: none is installed")
	finds(t, engine(filepath.Join(bin, "tofu"), true), "failed engine")

	secret := filepath.Join(bin, "git")
	finds(t, func(r *Report) { r.Cell(t.Context(), confine.Options{}, []string{secret}) }, "ok confinement")
	finds(t, func(r *Report) { r.Cell(t.Context(), confine.Options{Read: []string{bin}}, []string{secret}) }, "failed confinement: a confined program can read "+secret)
	finds(t, func(r *Report) { r.Confinement("auto", nil, []string{"a gap"}) }, "warning confinement: a gap")
	finds(t, func(r *Report) { r.Confinement("auto", errors.New("no Landlock"), nil) }, "failed confinement: plans are not confined")
	finds(t, func(r *Report) { r.Confinement("off", errors.New("no Landlock"), nil) }, "warning confinement: --confine is off")
	finds(t, func(r *Report) { r.User(0) }, "warning user")
	finds(t, func(r *Report) { r.User(1000) }, "ok user")
}

func TestAPageThatIsNotTheServersDoesNotCountAsReady(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { must(w.Write([]byte("<h1>Sign in"))) }))
	defer proxy.Close()
	finds(t, func(r *Report) { r.PublicURL(t.Context(), proxy.URL) }, "warning public URL: no server is ready there")
}
