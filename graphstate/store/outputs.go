package store

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// NoteOutputSources records which nodes each of some outputs reads, in place of what it read before. Questions
// follow these edges; slicing takes them from the configuration.
func NoteOutputSources(ctx context.Context, db DB, lease Lease, sources map[graphstate.Node][]graphstate.Node) error {
	if len(sources) == 0 {
		return nil
	}
	var outputs, read []graphstate.Node
	for output, nodes := range sources {
		for _, node := range nodes {
			if checkNodes(output, node) == nil { // any other is in no state
				outputs, read = append(outputs, output), append(read, node)
			}
		}
	}
	err := fenced(ctx, db, lease, func(tx pgx.Tx, _ graphstate.Scope) error {
		var batch pgx.Batch
		batch.Queue(`DELETE FROM output_sources WHERE root_id = $1 AND output = ANY ($2)`, lease.Root, slices.Collect(maps.Keys(sources)))
		batch.Queue(`INSERT INTO output_sources SELECT $1, * FROM unnest($2::text[], $3::text[])`, lease.Root, outputs, read)
		return tx.SendBatch(ctx, &batch).Close()
	})
	return explain(err, "note what the outputs of root %d read", lease.Root)
}
