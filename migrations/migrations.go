// Package migrations holds the database schema as numbered SQL files, and brings a database up to date.
package migrations

import (
	"context"
	"embed"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed *.sql
var files embed.FS

// lockKey names the advisory lock under which servers take turns to migrate. It spells "stategra".
const lockKey int64 = 0x7374617465677261

// Up applies the migrations that the database lacks, the job queue's included. Any number of servers
// may call it at once. It refuses a database that a newer release has migrated.
func Up(ctx context.Context, pool *pgxpool.Pool) error {
	pooled, err := pool.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	// Out of the pool, the connection cannot starve the migrations, and closing it frees the lock.
	guard := pooled.Hijack()
	defer guard.Close(context.WithoutCancel(ctx))
	if _, err := guard.Exec(ctx, "SELECT pg_advisory_lock($1)", lockKey); err != nil {
		return fmt.Errorf("wait for another server's migrations: %w", err)
	}

	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	schema, err := goose.NewProvider(goose.DialectPostgres, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("read the migrations: %w", err)
	}
	current, known, err := schema.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the database's schema version: %w", err)
	}
	if current > known {
		return tooNew("schema", current, known)
	}
	if err := upQueue(ctx, pool); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	if _, err := schema.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}

func upQueue(ctx context.Context, pool *pgxpool.Pool) error {
	queue, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	// River passes over versions that it does not know.
	var current int64
	if err := pool.QueryRow(ctx, "SELECT max(version) FROM river_migration WHERE line = 'main'").Scan(&current); err != nil {
		return err
	}
	if known := int64(len(queue.AllVersions())); current > known {
		return tooNew("job queue", current, known)
	}
	return nil
}

func tooNew(part string, current, known int64) error {
	return fmt.Errorf("the database is newer than this program: its %s is at version %d, and this program knows %d; upgrade Stategraph, or restore a backup",
		part, current, known)
}
