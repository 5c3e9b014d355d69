package migrations_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"stategraph/internal/pgtest"
	"stategraph/migrations"
)

func TestUnsuitableSettingsAreRefused(t *testing.T) {
	admin := pgtest.Pool(t)
	ascii := admin.Config().ConnConfig.Database + "_ascii"
	if _, err := admin.Exec(t.Context(), `CREATE DATABASE `+ascii+` ENCODING 'SQL_ASCII' TEMPLATE template0`); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*pgxpool.Config){
		"encoding is SQL_ASCII": func(c *pgxpool.Config) { c.ConnConfig.Database = ascii },
		"are repeatable read": func(c *pgxpool.Config) {
			c.ConnConfig.RuntimeParams["default_transaction_isolation"] = "repeatable read"
		},
	} {
		config := admin.Config()
		spoil(config)
		pool, err := pgxpool.NewWithConfig(t.Context(), config)
		if err == nil {
			err = migrations.Up(t.Context(), pool)
			pool.Close()
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
