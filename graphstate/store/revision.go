package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// bulkObjects is the size of a change after which the planner's statistics cannot be trusted.
const bulkObjects = 1000

// Origin says where a version came from.
type Origin struct {
	Commit string
	Pull   int
	Actor  string
}

// revision is the step from a root's current version to the next.
type revision struct {
	root    RootID
	version int64
	state   graphstate.State // the new header, and at least the objects of the nodes that delta touches
	delta   graphstate.Delta
	holder  Holder // 0 for an import
	origin  Origin
}

// write takes a fixed number of statements, whatever the size of the delta.
func (r revision) write(ctx context.Context, tx pgx.Tx) error {
	touched := map[graphstate.Node]bool{}
	for _, object := range slices.Concat(r.delta.Put, r.delta.Deleted) {
		touched[object.Node] = true
	}
	nodes := slices.Sorted(maps.Keys(touched))
	outline, err := r.state.Select(func(node graphstate.Node) bool { return touched[node] }).Outline()
	if err := cmp.Or(err, checkNodes(nodes...)); err != nil {
		return err
	}
	if err := r.writeHeader(ctx, tx); err != nil {
		return err
	}
	if err := r.writeNodes(ctx, tx, nodes, outline); err != nil {
		return err
	}
	if err := r.writeEdges(ctx, tx, nodes, outline); err != nil {
		return err
	}
	if err := r.writeObjects(ctx, tx); err != nil {
		return err
	}
	if len(r.delta.Put) >= bulkObjects {
		// Until autovacuum came by, PostgreSQL would take the root for a small one, and scan it for every slice.
		_, err = tx.Exec(ctx, `ANALYZE (SKIP_LOCKED) nodes (root_id, node), edges (root_id, node), objects (root_id, node, until)`)
	}
	return err
}

func (r revision) writeHeader(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		WITH advanced AS (UPDATE roots SET version = $2 WHERE id = $1)
		INSERT INTO versions (root_id, version, lineage, serial, engine_version, unknown_fields, holder, commit_sha, pull, actor)
		VALUES ($1, $2, $3, $4, $5, $6, nullif($7::bigint, 0), $8, $9, $10)`,
		r.root, r.version, r.state.Lineage, r.state.Serial, r.state.EngineVersion, unknownFields(r.state.Unknown),
		r.holder, r.origin.Commit, r.origin.Pull, r.origin.Actor)
	return err
}

func (r revision) writeNodes(ctx context.Context, tx pgx.Tx, nodes []graphstate.Node, outline graphstate.Outline) error {
	summaries := make([]*graphstate.Summary, len(nodes))
	for i, node := range nodes {
		if summary, ok := outline.Node(node); ok {
			summaries[i] = &summary
		}
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO nodes (root_id, commit_sha, node, summary) SELECT $1, $2, * FROM unnest($3::text[], $4::jsonb[])
		ON CONFLICT (root_id, node) DO UPDATE SET summary = excluded.summary, commit_sha = excluded.commit_sha`,
		r.root, r.origin.Commit, nodes, summaries)
	return err
}

func (r revision) writeEdges(ctx context.Context, tx pgx.Tx, nodes []graphstate.Node, outline graphstate.Outline) error {
	var edges [][]any
	for _, node := range nodes {
		summary, _ := outline.Node(node)
		for _, dependency := range summary.Dependencies {
			if err := checkNodes(dependency); err != nil {
				return fmt.Errorf("a dependency of %s: %w", node, err)
			}
			edges = append(edges, []any{int64(r.root), string(node), string(dependency)})
		}
	}
	if _, err := tx.Exec(ctx, `DELETE FROM edges WHERE root_id = $1 AND node = ANY ($2)`, r.root, nodes); err != nil {
		return err
	}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"edges"}, []string{"root_id", "node", "dependency"}, pgx.CopyFromRows(edges))
	return err
}

func (r revision) writeObjects(ctx context.Context, tx pgx.Tx) error {
	var digests [][]byte
	for _, object := range slices.Concat(r.delta.Put, r.delta.Deleted) {
		digests = append(digests, digest(r.root, object.ObjectID))
	}
	if _, err := tx.Exec(ctx, `UPDATE objects SET until = $1 WHERE digest = ANY ($2) AND until IS NULL`, r.version, digests); err != nil {
		return err
	}
	columns := []string{"root_id", "node", "kind", "address", "deposed", "digest", "resource", "body", "since"}
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"objects"}, columns, pgx.CopyFromSlice(len(r.delta.Put), func(i int) ([]any, error) {
		o := r.delta.Put[i]
		return []any{int64(r.root), string(o.Node), string(o.Kind), o.Address, o.Deposed, digests[i], []byte(o.Resource), []byte(o.Body), r.version}, nil
	}))
	return err
}

// digest is stored, so it must never change. PostgreSQL's text has no NUL, which makes that a safe separator.
func digest(root RootID, id graphstate.ObjectID) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%s\x00%s", root, id.Kind, id.Address, id.Deposed))
	return sum[:]
}
