package migrations_test

import (
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"stategraph/internal/pgtest"
	"stategraph/migrations"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestServersMigrateAtOnce(t *testing.T) {
	url := pgtest.URL(t) + "&pool_max_conns=1"
	var servers errgroup.Group
	for range 5 {
		servers.Go(func() error {
			pool, err := pgxpool.New(t.Context(), url)
			if err != nil {
				return err
			}
			defer pool.Close()
			if err := migrations.Up(t.Context(), pool); err != nil {
				return err
			}
			_, err = pool.Exec(t.Context(), "SELECT FROM roots, river_job")
			return err
		})
	}
	if err := servers.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	for part, upgrade := range map[string]string{
		"schema":    "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)",
		"job queue": "INSERT INTO river_migration (line, version) VALUES ('main', 9999)",
	} {
		t.Run(part, func(t *testing.T) {
			pool := pgtest.Pool(t)
			if _, err := pool.Exec(t.Context(), upgrade); err != nil {
				t.Fatal(err)
			}
			want := "newer than this program: its " + part + " is at version 9999"
			if err := migrations.Up(t.Context(), pool); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}
