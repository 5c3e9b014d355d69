package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"golang.org/x/sync/errgroup"

	"stategraph/internal/client"
)

const estateRoots = 100

// estate is a server with many roots of services. They all have the same addresses, and no id in common.
type estate struct {
	*server
	client *client.Client
	name   string
	groups int // in each root
	// template is a state whose ids end in -own, or in -peer for those of the root before.
	template []byte
}

func estateRoot(n int) string { return fmt.Sprint(repoName, ":root-", n%estateRoots) }

func idIn(root int, address string) string { return fmt.Sprint(idOf(address), "-", root) }

func databaseOf(group int) string { return fmt.Sprintf("terraform_data.database_%05d", group) }

var quotedID = regexp.MustCompile(`("[0-9a-f-]{36})"`)

func (b *bench) newEstate(ctx context.Context, perRoot int) (e *estate, err error) {
	e = &estate{name: fmt.Sprintf("%s resources in %d roots", count(estateRoots*perRoot), estateRoots), groups: perRoot / groupSize}
	b.progress("%s: importing", e.name)
	blocks := serviceBlocks(perRoot)
	for group := range e.groups {
		blocks[(group+1)*groupSize-1].input["fallback"] = idOf(databaseOf(group)) + "-peer"
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, b.format.stateOf(blocks)); err != nil {
		return nil, err
	}
	e.template = quotedID.ReplaceAll(compact.Bytes(), []byte(`$1-own"`))
	if e.server, err = b.startServer(ctx, nil); err != nil {
		return nil, err
	}
	if err := e.fill(ctx); err != nil {
		return nil, errors.Join(e.explain(err), e.close())
	}
	return e, nil
}

func (e *estate) fill(ctx context.Context) (err error) {
	if e.client, err = client.New(e.URL, e.Token); err != nil {
		return err
	}
	imports, importing := errgroup.WithContext(ctx)
	imports.SetLimit(2) // one is parsed while the other is stored
	for root := range estateRoots {
		imports.Go(func() error { return e.put(importing, root, e.stateOf(root)) })
	}
	if err := imports.Wait(); err != nil {
		return err
	}
	// Autovacuum does this within a minute. Until then small roots are slower, which would flatter the large ones.
	if _, err := e.db.Exec(ctx, `ANALYZE`); err != nil {
		return err
	}
	return e.settle(ctx)
}

func (e *estate) stateOf(root int) []byte {
	state := bytes.ReplaceAll(e.template, []byte(`-own"`), fmt.Appendf(nil, `-%d"`, root))
	return bytes.ReplaceAll(state, []byte(`-peer"`), fmt.Appendf(nil, `-%d"`, (root+estateRoots-1)%estateRoots))
}

func (e *estate) put(ctx context.Context, root int, state []byte) error {
	file := filepath.Join(e.Dir, fmt.Sprint(root, ".tfstate"))
	if err := os.WriteFile(file, state, 0o600); err != nil {
		return err
	}
	_, err := e.cli(ctx, "state", "import", "--replace", estateRoot(root), file)
	return errors.Join(err, os.Remove(file))
}

// changeOne writes a whole state in which one resource differs, and returns what that adds to its root's rows.
func (e *estate) changeOne(ctx context.Context) (rows, size int64, err error) {
	const measure = `
		WITH root AS (SELECT id FROM roots WHERE name = $1)
		SELECT count(*), sum(size) FROM (
			SELECT pg_column_size(objects) AS size FROM objects WHERE root_id = (TABLE root) UNION ALL
			SELECT pg_column_size(identifiers) FROM identifiers WHERE root_id = (TABLE root) UNION ALL
			SELECT pg_column_size(nodes) FROM nodes WHERE root_id = (TABLE root) UNION ALL
			SELECT pg_column_size(versions) FROM versions WHERE root_id = (TABLE root)
		) AS stored`
	var rowsBefore, sizeBefore int64
	if err := e.db.QueryRow(ctx, measure, estateRoot(0)).Scan(&rowsBefore, &sizeBefore); err != nil {
		return 0, 0, err
	}
	if err := e.put(ctx, 0, bytes.Replace(e.stateOf(0), []byte("app:1.0.0"), []byte("app:2.0.0"), 2)); err != nil { // its input and its output
		return 0, 0, err
	}
	err = e.db.QueryRow(ctx, measure, estateRoot(0)).Scan(&rows, &size)
	return rows - rowsBefore, size - sizeBefore, err
}
