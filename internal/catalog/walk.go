package catalog

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
	"stategraph/internal/cloudid"
)

// maxSteps bounds the objects and edges that one question may read.
const maxSteps = 1_000_000

// walk fills a graph a level at a time, reading only what it reaches.
type walk struct {
	*graph
	tx        pgx.Tx
	direction Direction
	visible   []store.RootID
	frontier  []object
	entered   map[node]bool // a recorded edge has led to it, so all of its objects are read
	steps     int
}

func (w *walk) reach(objects ...object) {
	for _, o := range objects {
		if _, known := w.objects[o.id()]; !known {
			w.objects[o.id()], w.members[o.node()], w.frontier = o, append(w.members[o.node()], o), append(w.frontier, o)
		}
	}
}

func (w *walk) follow(links []link) {
	for _, l := range links {
		w.links[string(l.From)] = append(w.links[string(l.From)], l)
		w.reach(l.object)
	}
}

// run follows recorded edges to their end even for onlyDirect: the later ones tell which of the first are indirect.
func (w *walk) run(ctx context.Context, onlyDirect bool) error {
	for first := true; len(w.frontier) > 0; first = false {
		level := w.frontier
		w.frontier = nil
		if err := w.followRecorded(ctx, level); err != nil {
			return err
		}
		if first || !onlyDirect {
			if err := w.followLinks(ctx, level); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) followLinks(ctx context.Context, level []object) error {
	digests := make([][]byte, len(level))
	for i, o := range level {
		digests[i] = o.Digest
	}
	found, err := collect[link](ctx, w, map[Direction]string{Dependents: linksTo, Dependencies: linksFrom}[w.direction], digests, w.visible)
	w.follow(found)
	return err
}

func (w *walk) followRecorded(ctx context.Context, level []object) error {
	var (
		left, entered nodeList
		keys          []cloudid.Key
	)
	for _, o := range level {
		if n := o.node(); w.recorded[n] == nil {
			w.recorded[n], keys = map[node]bool{}, append(keys, cloudid.OfNode(int64(n.root), n.name))
			left.add(n)
		}
	}
	sql, args := recordedFrom, []any{left.roots, left.names}
	if w.direction == Dependents {
		sql, args = recordedTo, append(args, keys)
	}
	edges, err := collect[struct {
		Root     store.RootID
		From, To string
	}](ctx, w, sql, args...)
	for _, edge := range edges {
		to := node{edge.Root, edge.To}
		if w.recorded[node{edge.Root, edge.From}][to] = true; !w.entered[to] {
			w.entered[to] = true
			entered.add(to)
		}
	}
	if err != nil || len(entered.names) == 0 {
		return err
	}
	found, err := collect[object](ctx, w, objectsOf, entered.roots, entered.names)
	w.reach(found...)
	return err
}

type nodeList struct {
	roots []store.RootID
	names []string
}

func (l *nodeList) add(n node) { l.roots, l.names = append(l.roots, n.root), append(l.names, n.name) }

func collect[T any](ctx context.Context, w *walk, sql string, args ...any) ([]T, error) {
	rows, _ := w.tx.Query(ctx, fmt.Sprint(sql, " LIMIT ", maxSteps+1), args...)
	found, err := pgx.CollectRows(rows, pgx.RowToStructByPos[T])
	if w.steps += len(found); w.steps > maxSteps {
		return nil, api.Invalid("the answer takes more than %d objects and edges: ask for the direct ones, or count with `stategraph query`", maxSteps)
	}
	return found, err
}

// OFFSET 0 makes PostgreSQL look up one end at a time.
const (
	objectColumns = `root_id, node, address, coalesce(type, '') AS type, digest`
	isCurrent     = `until IS NULL AND kind <> 'check'`
	objectAt      = `, LATERAL (SELECT ` + objectColumns + ` FROM objects WHERE digest = other AND until IS NULL OFFSET 0) AS object WHERE root_id = ANY ($2)`

	ownersOf  = `SELECT object.* FROM (SELECT digest AS other FROM identifiers WHERE key = $1 AND attribute IS NULL) AS own` + objectAt
	holdersOf = `SELECT ''::bytea, 'inferred', attribute, object.*
		FROM (SELECT digest AS other, attribute FROM identifiers WHERE key = $1 AND attribute IS NOT NULL) AS held` + objectAt
	linksTo = `SELECT start, kind, attribute, object.* FROM unnest($1::bytea[]) AS start,
		LATERAL (SELECT digest AS other, kind, attribute FROM links WHERE to_digest = start OFFSET 0) AS link` + objectAt
	linksFrom = `SELECT start, kind, attribute, object.* FROM unnest($1::bytea[]) AS start,
		LATERAL (SELECT to_digest AS other, kind, attribute FROM links WHERE digest = start OFFSET 0) AS link` + objectAt

	recordedTo = `SELECT root, name, node FROM unnest($1::bigint[], $2::text[], $3::bigint[]) AS start (root, name, key),
		LATERAL (SELECT root_id, node FROM nodes WHERE dependency_keys @> ARRAY[key] OFFSET 0) AS dependent WHERE root_id = root`
	recordedFrom = `SELECT root, name, dependency FROM unnest($1::bigint[], $2::text[]) AS start (root, name),
		LATERAL (SELECT unnest(dependencies) AS dependency FROM nodes WHERE root_id = root AND node = name OFFSET 0) AS edge`
	objectsOf = `SELECT object.* FROM unnest($1::bigint[], $2::text[]) AS start (root, name),
		LATERAL (SELECT ` + objectColumns + ` FROM objects WHERE root_id = root AND node = name AND ` + isCurrent + ` OFFSET 0) AS object`
)
