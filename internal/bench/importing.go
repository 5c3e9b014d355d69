package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/jackc/pgx/v5"

	"stategraph/internal/rig"
)

func (b *bench) importing(ctx context.Context) (err error) {
	size := b.size(20_000)
	w := b.services(size, blocksPerFile)
	b.progress("%s: importing, and copying", w.name)
	s, err := b.startServer(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(s.explain(err), s.close()) }()
	if err := writeFiles(s.Dir, files{stateFile: string(w.state)}); err != nil {
		return err
	}
	var root string
	roots := 0
	imported, err := typical(func() (sample, error) {
		roots++
		root = fmt.Sprint(repoName, ":root-", roots)
		return w.timed(func() error {
			_, err := s.cli(ctx, "state", "import", root, filepath.Join(s.Dir, stateFile))
			return err
		})
	})
	if err != nil {
		return err
	}
	if err := s.checkExport(ctx, root, w.state); err != nil {
		return err
	}
	rows, err := s.lastImport(ctx, size)
	if err != nil {
		return err
	}
	for _, tables := range []struct {
		including, about string
		target           float64
	}{
		{"INCLUDING ALL", "`COPY` of its objects, identifiers and nodes into like tables", 5},
		{"", "`COPY` of the same into tables with no index or check", 0},
	} {
		copied, err := typical(func() (sample, error) {
			for _, table := range importedTables {
				if _, err := s.db.Exec(ctx, fmt.Sprintf("DROP TABLE IF EXISTS copied_%s; CREATE TABLE copied_%[1]s (LIKE %[1]s %s)", table, tables.including)); err != nil {
					return sample{}, err
				}
			}
			return w.timed(func() error { return s.copyIn(ctx, rows) })
		})
		if err != nil {
			return err
		}
		b.report.within("`stategraph state import` of "+w.name, imported.time, copied.time, tables.about, tables.target)
	}
	return nil
}

// importedTables each get at least one row for every resource that is imported.
var importedTables = []string{"objects", "identifiers", "nodes"}

// lastImport returns the newest root's rows, by table.
func (s *server) lastImport(ctx context.Context, resources int) (map[string][]byte, error) {
	tables := map[string][]byte{}
	for _, table := range importedTables {
		var rows bytes.Buffer
		tag, err := s.db.PgConn().CopyTo(ctx, &rows, "COPY (SELECT * FROM "+table+" WHERE root_id = (SELECT max(id) FROM roots)) TO STDOUT (FORMAT binary)")
		if err != nil || tag.RowsAffected() < int64(resources) {
			return nil, errors.Join(fmt.Errorf("the import made %d %s for %d resources", tag.RowsAffected(), table, resources), err)
		}
		tables[table] = rows.Bytes()
	}
	return tables, nil
}

// copyIn commits once, as an import does.
func (s *server) copyIn(ctx context.Context, rows map[string][]byte) error {
	return pgx.BeginFunc(ctx, s.db, func(pgx.Tx) error {
		for _, table := range importedTables {
			if _, err := s.db.PgConn().CopyFrom(ctx, bytes.NewReader(rows[table]), "COPY copied_"+table+" FROM STDIN (FORMAT binary)"); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *server) checkExport(ctx context.Context, root string, imported []byte) error {
	exported, err := s.cli(ctx, "state", "export", root)
	if err != nil {
		return err
	}
	got, gotErr := rig.Objects(exported, imported)
	want, wantErr := rig.Objects(imported, imported)
	if gotErr == nil && wantErr == nil && reflect.DeepEqual(got, want) {
		return nil
	}
	return errors.Join(errors.New("the exported state is not the imported one"), gotErr, wantErr)
}
