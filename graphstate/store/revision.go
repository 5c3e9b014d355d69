package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"stategraph/graphstate"
)

// bulkRows is the size of a change after which the planner's statistics cannot be trusted.
const bulkRows = 1000

// Origin says where a version came from.
type Origin struct {
	Commit string
	Pull   int
	Actor  string
}

// revision is the step from a root's current version to the next.
type revision struct {
	root          RootID
	version       int64
	scope         graphstate.Scope
	before, after graphstate.State // at least the objects that scope writes
	delta         graphstate.Delta
	holder        Holder // 0 for an import
	origin        Origin
}

// nodes lists, in order, the nodes that the revision changes.
func (r revision) nodes() []graphstate.Node {
	nodes := make([]graphstate.Node, 0, len(r.delta.Put)+len(r.delta.Deleted))
	for _, objects := range [][]graphstate.Object{r.delta.Put, r.delta.Deleted} {
		for _, object := range objects {
			nodes = append(nodes, object.Node)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// write takes a fixed number of statements, whatever the size of the delta.
func (r revision) write(ctx context.Context, tx pgx.Tx) error {
	nodes := r.nodes()
	if err := checkNodes(nodes...); err != nil {
		return err
	}
	// The nodes are summarised while PostgreSQL is busy with the objects.
	var (
		summarising errgroup.Group
		changes     nodeChanges
	)
	summarising.Go(func() (err error) {
		changes, err = r.nodeChanges(nodes)
		return err
	})
	if err := cmp.Or(r.writeObjects(ctx, tx), summarising.Wait()); err != nil {
		return err
	}
	if err := r.writeHeader(ctx, tx); err != nil {
		return err
	}
	if err := r.writeNodes(ctx, tx, changes); err != nil || len(r.delta.Put) < bulkRows {
		return err
	}
	// Until autovacuum came by, PostgreSQL would take the root for a small one, and scan it for every slice.
	_, err := tx.Exec(ctx, `ANALYZE (SKIP_LOCKED) nodes (root_id, node, since), objects (root_id, node, until)`)
	return err
}

func (r revision) writeHeader(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		WITH advanced AS (UPDATE roots SET version = $2 WHERE id = $1)
		INSERT INTO versions (root_id, version, lineage, serial, engine_version, unknown_fields, holder, commit_sha, pull, actor)
		VALUES ($1, $2, $3, $4, $5, $6, nullif($7::bigint, 0), $8, $9, $10)`,
		r.root, r.version, r.after.Lineage, r.after.Serial, r.after.EngineVersion, unknownFields(r.after.Unknown),
		r.holder, r.origin.Commit, r.origin.Pull, r.origin.Actor)
	return err
}

func (r revision) endObjects(ctx context.Context, tx pgx.Tx) error {
	if len(r.before.Objects) == 0 {
		return nil
	}
	var (
		nodes, addresses []string
		digests          [][]byte
	)
	for _, o := range slices.Concat(r.delta.Put, r.delta.Deleted) {
		nodes, addresses, digests = append(nodes, string(o.Node)), append(addresses, o.Address), append(digests, digest(r.root, o.ObjectID))
	}
	// A plain join may scan the root. Rows stay where they are, since the root is locked.
	_, err := tx.Exec(ctx, `
		UPDATE objects SET until = $2 WHERE ctid = ANY (ARRAY(
			SELECT found.ctid FROM unnest($3::text[], $4::text[], $5::bytea[]) AS ended (node, address, digest), LATERAL (
				SELECT ctid FROM objects WHERE root_id = $1 AND until IS NULL AND node = ended.node
				AND left(address, 300) = left(ended.address, 300) AND digest = ended.digest OFFSET 0
			) AS found
		))`,
		r.root, r.version, nodes, addresses, digests)
	return err
}

func (r revision) writeObjects(ctx context.Context, tx pgx.Tx) error {
	if err := r.endObjects(ctx, tx); err != nil {
		return err
	}
	columns := []string{"root_id", "node", "kind", "address", "deposed", "digest", "resource", "body", "since"}
	var row []any
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"objects"}, columns, pgx.CopyFromSlice(len(r.delta.Put), func(i int) ([]any, error) {
		o := r.delta.Put[i]
		row = append(row[:0], int64(r.root), string(o.Node), string(o.Kind), o.Address, o.Deposed, digest(r.root, o.ObjectID),
			[]byte(o.Resource), []byte(o.Body), r.version)
		return row, nil
	}))
	return err
}

// digest is stored, so it must never change. PostgreSQL's text has no NUL, which makes that a safe separator.
func digest(root RootID, id graphstate.ObjectID) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%s\x00%s", root, id.Kind, id.Address, id.Deposed))
	return sum[:]
}
