package catalog_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"stategraph/internal/access"
	"stategraph/internal/api"
	"stategraph/internal/catalog"
)

func TestSmallAnswersReadFewRows(t *testing.T) {
	const rootCount, pairs = 40, 100
	f := newFixture(t)
	// Every root has the same addresses. Each instance uses a group of its own root, and one of the next.
	state := func(root, size int) (entries []entry) {
		for n := range pairs {
			group := fmt.Sprint("t.group", n)
			entries = append(entries, instance(group, values{"id": fmt.Sprintf("sg-%da%d", root, n)}),
				instance(fmt.Sprint("t.web", n), values{"peer": fmt.Sprintf("sg-%da%d", root+1, n)}, group))
		}
		return append(entries, instance("t.disk", values{"size": size}))
	}
	for root := range rootCount {
		f.put(fmt.Sprint("acme/r", root), state(root, 1)...)
	}
	f.exec(`UPDATE versions SET created_at = created_at - interval '1 day'`)
	f.exec(`ANALYZE`)
	f.put("acme/r7", state(7, 2)...)

	for name, tc := range map[string]struct {
		ask  func(context.Context, *catalog.Catalog) (int, error)
		want int
	}{
		"lookup by id":          {resources(catalog.Filter{ID: "sg-7a7"}).count, 1},
		"lookup by address":     {resources(catalog.Filter{Roots: list("acme/r7"), Address: "t.web7"}).count, 1},
		"dependents by address": {relatives(catalog.Dependents, at("acme/r7", "t.group7"), false).count, 2},
		"dependents by id":      {relatives(catalog.Dependents, catalog.Subject{ID: "sg-7a7"}, false).count, 2},
		"dependencies":          {relatives(catalog.Dependencies, at("acme/r7", "t.web7"), false).count, 2},
		"changes since":         {changes(catalog.ChangeFilter{Since: "1h"}).count, 1},
		"diff":                  {diff("acme/r7", "1", "2").count, 1},
	} {
		// PostgreSQL plans a statement for its arguments at first, and later perhaps for any.
		for _, mode := range list("force_custom_plan", "force_generic_plan") {
			t.Run(name+", "+mode, func(t *testing.T) {
				ctx := t.Context()
				check(t, pgx.BeginFunc(ctx, f.db, func(tx pgx.Tx) error {
					_, err := tx.Exec(ctx, `SELECT set_config('plan_cache_mode', $1, true)`, mode)
					check(t, err)
					visible, err := catalog.Open(ctx, tx, access.Caller{Roots: f.globs})
					check(t, err)
					before := rowsRead(t, tx)
					found, err := tc.ask(ctx, visible)
					check(t, err)
					equal(t, "the size of the answer", found, tc.want)
					if read := rowsRead(t, tx) - before; read == 0 || read >= rootCount {
						t.Errorf("read %d rows, among %d roots of %d", read, rootCount, 2*pairs)
					}
					return nil
				}))
			})
		}
	}
}

func (q question[T]) count(ctx context.Context, c *catalog.Catalog) (int, error) {
	page, err := q(ctx, c, api.Paging{Limit: api.DefaultLimit})
	return len(page.Items), err
}

// rowsRead counts what scans of the large tables and their indexes have returned.
func rowsRead(t *testing.T, tx pgx.Tx) (rows int) {
	t.Helper()
	check(t, tx.QueryRow(t.Context(), `
		SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^(nodes|objects|identifiers)'`).Scan(&rows))
	return rows
}
