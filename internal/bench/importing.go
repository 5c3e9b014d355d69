package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"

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
	var rows bytes.Buffer
	tag, err := s.db.PgConn().CopyTo(ctx, &rows, `COPY (SELECT * FROM objects WHERE root_id = (SELECT max(id) FROM roots)) TO STDOUT (FORMAT binary)`)
	if err != nil || tag.RowsAffected() != int64(size) {
		return errors.Join(fmt.Errorf("the import made %d rows, not %d", tag.RowsAffected(), size), err)
	}
	for _, table := range []struct {
		create, about string
		target        float64
	}{
		{"CREATE TABLE copied (LIKE objects INCLUDING ALL)", "`COPY` of its rows into a like table", 5},
		{"CREATE TABLE copied (LIKE objects)", "`COPY` into one with no index or check", 0},
	} {
		copied, err := typical(func() (sample, error) {
			if _, err := s.db.Exec(ctx, "DROP TABLE IF EXISTS copied; "+table.create); err != nil {
				return sample{}, err
			}
			return w.timed(func() error {
				_, err := s.db.PgConn().CopyFrom(ctx, bytes.NewReader(rows.Bytes()), "COPY copied FROM STDIN (FORMAT binary)")
				return err
			})
		})
		if err != nil {
			return err
		}
		b.report.within("`stategraph state import` of "+w.name, imported.time, copied.time, table.about, table.target)
	}
	return nil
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
