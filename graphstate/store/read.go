package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

var wholeRoot = graphstate.Scope{Whole: true}

// Export returns a root's current state.
func Export(ctx context.Context, db DB, id RootID) (graphstate.State, error) {
	return Read(ctx, db, id, wholeRoot)
}

// Read returns the current header, and the objects of the nodes that scope holds.
func Read(ctx context.Context, db DB, id RootID, scope graphstate.Scope) (graphstate.State, error) {
	root, err := Get(ctx, db, id)
	if err != nil {
		return graphstate.State{}, err
	}
	objects, err := objectsAt(ctx, db, id, root.Version, scope)
	if err != nil {
		return graphstate.State{}, explain(err, "read the state of %s", root.Root)
	}
	return graphstate.State{Header: root.Header, Objects: objects}, nil
}

// ExportVersion returns a root's state as it was at that version, or ErrNoVersion.
func ExportVersion(ctx context.Context, db DB, id RootID, version int64) (graphstate.State, error) {
	var state graphstate.State
	err := db.QueryRow(ctx, `SELECT lineage, serial, engine_version, unknown_fields FROM versions WHERE root_id = $1 AND version = $2`,
		id, version).Scan(&state.Lineage, &state.Serial, &state.EngineVersion, (*unknownFields)(&state.Unknown))
	if err == nil {
		state.Objects, err = objectsAt(ctx, db, id, version, wholeRoot)
	}
	if err != nil {
		return graphstate.State{}, explain(orMissing(err, ErrNoVersion), "read version %d of root %d", version, id)
	}
	return state, nil
}

// objectsAt needs no transaction to agree with a header that was read earlier, because a version's
// objects never change. Each half of the union has an index, so neither reads older history.
func objectsAt(ctx context.Context, db DB, id RootID, version int64, scope graphstate.Scope) ([]graphstate.Object, error) {
	query, args := narrow(scope, `
		SELECT node, kind, address, deposed, resource, body
		FROM (SELECT * FROM objects WHERE until IS NULL UNION ALL SELECT * FROM objects WHERE until > @version) AS objects
		WHERE root_id = @root AND since <= @version`, pgx.NamedArgs{"root": id, "version": version})
	rows, _ := db.Query(ctx, query, args)
	objects, err := pgx.AppendRows([]graphstate.Object(nil), rows, func(row pgx.CollectableRow) (graphstate.Object, error) {
		var o graphstate.Object
		err := row.Scan((*string)(&o.Node), (*string)(&o.Kind), &o.Address, &o.Deposed, (*[]byte)(&o.Resource), (*[]byte)(&o.Body))
		return o, err
	})
	slices.SortFunc(objects, func(a, b graphstate.Object) int {
		return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Deposed, b.Deposed))
	})
	return objects, err
}

// narrow limits a query to the nodes that scope holds. A whole scope gets a statement of its own, so
// that PostgreSQL never reuses a plan made for one kind of scope on the other.
func narrow(scope graphstate.Scope, query string, args pgx.NamedArgs) (string, pgx.NamedArgs) {
	if scope.Whole {
		return query, args
	}
	args["nodes"] = slices.Concat(scope.Write, scope.Read)
	return query + ` AND node = ANY (@nodes)`, args
}

// Outline returns a root's current nodes and edges, without reading any object.
func Outline(ctx context.Context, db DB, id RootID) (graphstate.Outline, error) {
	rows, _ := db.Query(ctx, `
		SELECT engine_version, coalesce(node, ''), coalesce(summary, '{}'), (
			SELECT array_agg(dependency ORDER BY dependency) FROM edges WHERE edges.root_id = id AND edges.node = nodes.node
		)
		FROM roots
		JOIN versions ON versions.root_id = id AND versions.version = roots.version
		LEFT JOIN nodes ON nodes.root_id = id AND summary IS NOT NULL
		WHERE id = $1`, id)
	var (
		nodes        = map[graphstate.Node]*graphstate.Summary{}
		version      string
		node         graphstate.Node
		summary      graphstate.Summary
		dependencies []graphstate.Node
	)
	tag, err := pgx.ForEachRow(rows, []any{&version, &node, &summary, &dependencies}, func() error {
		if summary.Dependencies = dependencies; node != "" {
			nodes[node] = new(summary)
		}
		summary, dependencies = graphstate.Summary{}, nil
		return nil
	})
	if err == nil && tag.RowsAffected() == 0 {
		err = ErrNoRoot
	}
	if err != nil {
		return graphstate.Outline{}, explain(err, "read the outline of root %d", id)
	}
	return graphstate.Outline{}.With(version, nodes), nil
}
