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

// object is a current instance or output.
type object struct {
	RootID              store.RootID
	Node, Address, Type string
	Digest              []byte
}

const (
	objectColumns = `root_id, node, address, coalesce(type, '') AS type, digest`
	isCurrent     = `until IS NULL AND kind <> 'check'`
)

// node is what the engine records edges between.
type node struct {
	root store.RootID
	name string
}

func (o object) node() node { return node{o.RootID, o.Node} }

// link is an edge of another kind, with the object that it leads to.
type link struct {
	From            []byte
	Kind, Attribute string
	object
}

type vertex struct {
	object
	start, inferred bool
	links           []link // that lead to it
}

type visit struct {
	start, inferred bool
	followed, read  bool   // its edges; its objects
	from            []node // whose recorded edges lead to it
}

// walk goes through the graph a level at a time, reading only what it reaches. It follows inferred edges last,
// so that what needs none is not marked.
type walk struct {
	*Catalog
	direction Direction
	vertices  map[string]*vertex // by digest
	nodes     map[node]*visit
	frontier  []*vertex
	deferred  []link
	inferring bool
	steps     int
}

func newWalk(c *Catalog, direction Direction) *walk {
	return &walk{Catalog: c, direction: direction, vertices: map[string]*vertex{}, nodes: map[node]*visit{}}
}

func (w *walk) reach(o object) *vertex {
	v := w.vertices[string(o.Digest)]
	if v == nil {
		v = &vertex{object: o, inferred: w.inferring}
		w.vertices[string(o.Digest)], w.frontier = v, append(w.frontier, v)
		w.visit(o.node())
	}
	return v
}

func (w *walk) visit(n node) *visit {
	if w.nodes[n] == nil {
		w.nodes[n] = &visit{inferred: w.inferring}
	}
	return w.nodes[n]
}

// run stops after two levels for onlyDirect: the second tells which recorded edges of the first are indirect.
func (w *walk) run(ctx context.Context, onlyDirect bool) error {
	for _, v := range w.frontier {
		w.nodes[v.node()].start = true
	}
	for level := 1; len(w.frontier)+len(w.deferred) > 0; level++ {
		if len(w.frontier) == 0 || onlyDirect && level > 2 {
			w.inferring = true
			if w.followDeferred(); onlyDirect {
				return nil
			}
		}
		frontier := w.frontier
		w.frontier = nil
		if err := w.followRecorded(ctx, frontier); err != nil {
			return err
		}
		if !onlyDirect || level == 1 {
			if err := w.followLinks(ctx, frontier); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walk) followDeferred() {
	for _, l := range w.deferred {
		w.follow(l)
	}
	w.deferred = nil
}

func (w *walk) follow(l link) {
	v := w.reach(l.object)
	v.links = append(v.links, l)
}

func (w *walk) followLinks(ctx context.Context, frontier []*vertex) error {
	digests := make([][]byte, len(frontier))
	for i, v := range frontier {
		digests[i] = v.Digest
	}
	found, err := w.links(ctx, map[Direction]string{Dependents: linksTo, Dependencies: linksFrom}[w.direction], digests)
	for _, l := range found {
		if l.Kind == api.Inferred && !w.inferring {
			w.deferred = append(w.deferred, l)
		} else {
			w.follow(l)
		}
	}
	return err
}

func (w *walk) followRecorded(ctx context.Context, frontier []*vertex) error {
	var (
		from nodeList
		keys []cloudid.Key
	)
	for _, v := range frontier {
		if n := v.node(); !w.nodes[n].followed {
			w.nodes[n].followed, keys = true, append(keys, cloudid.OfNode(int64(n.root), n.name))
			from.add(n)
		}
	}
	sql, args := recordedFrom, []any{from.roots, from.names}
	if w.direction == Dependents {
		sql, args = recordedTo, append(args, keys)
	}
	edges, err := collect[struct {
		Root     store.RootID
		From, To string
	}](ctx, w, sql, args...)
	var unread nodeList
	for _, edge := range edges {
		to := w.visit(node{edge.Root, edge.To})
		if to.from = append(to.from, node{edge.Root, edge.From}); !to.read {
			to.read = true
			unread.add(node{edge.Root, edge.To})
		}
	}
	if err != nil || len(unread.names) == 0 {
		return err
	}
	found, err := w.objects(ctx, objectsOf, unread.roots, unread.names)
	for _, o := range found {
		w.reach(o)
	}
	return err
}

type nodeList struct {
	roots []store.RootID
	names []string
}

func (l *nodeList) add(n node) { l.roots, l.names = append(l.roots, n.root), append(l.names, n.name) }

func (w *walk) objects(ctx context.Context, sql string, args ...any) ([]object, error) {
	return collect[object](ctx, w, sql, args...)
}

func (w *walk) links(ctx context.Context, sql string, ends any) ([]link, error) {
	roots, _ := w.Select(nil)
	return collect[link](ctx, w, sql, ends, roots)
}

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
	objectAt = `, LATERAL (SELECT ` + objectColumns + ` FROM objects WHERE digest = other AND until IS NULL OFFSET 0) AS object WHERE root_id = ANY ($2)`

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
