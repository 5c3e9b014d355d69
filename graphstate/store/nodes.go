package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
)

// writeNodes follows the objects, and rewrites the touched nodes whose summaries have changed.
func (r revision) writeNodes(ctx context.Context, tx pgx.Tx, touched []graphstate.Node) error {
	changed, summaries, err := r.changedSummaries(ctx, tx, touched)
	if err != nil || len(changed) == 0 {
		return err
	}
	rows := make([][]any, len(changed))
	for i, node := range changed {
		if rows[i], err = r.nodeRow(node, summaries[node]); err != nil {
			return err
		}
	}
	if r.version > 1 {
		if _, err := tx.Exec(ctx, `DELETE FROM nodes WHERE root_id = $1 AND node = ANY ($2)`, r.root, changed); err != nil {
			return err
		}
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"nodes"}, []string{"root_id", "node", "summary", "dependencies", "since"}, pgx.CopyFromRows(rows))
	return err
}

// changedSummaries reads the other instances of a node that is written in part only if the summary of
// that part has changed, which an update in place seldom does.
func (r revision) changedSummaries(ctx context.Context, tx pgx.Tx, touched []graphstate.Node) (
	changed []graphstate.Node, summaries map[graphstate.Node]*graphstate.Summary, err error,
) {
	isTouched := graphstate.Scope{Write: touched}.Writes
	before, errBefore := r.before.Select(isTouched).Summaries()
	after, errAfter := r.after.Select(isTouched).Summaries()
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, nil, err
	}
	var partial graphstate.Scope
	changed = slices.DeleteFunc(slices.Clone(touched), func(node graphstate.Node) bool { return reflect.DeepEqual(before[node], after[node]) })
	for _, node := range changed {
		if r.scope.Partial(node) {
			partial.Write = append(partial.Write, node)
		}
	}
	if len(partial.Write) == 0 {
		return changed, after, nil
	}
	objects, err := objectsAt(ctx, tx, r.root, r.version, partial)
	if err != nil {
		return nil, nil, err
	}
	complete, err := graphstate.State{Objects: objects}.Summaries()
	maps.Copy(after, complete)
	return changed, after, err
}

func (r revision) nodeRow(node graphstate.Node, summary *graphstate.Summary) ([]any, error) {
	if summary == nil {
		return []any{int64(r.root), string(node), nil, nil, r.version}, nil
	}
	if err := checkNodes(summary.Dependencies...); err != nil {
		return nil, fmt.Errorf("a dependency of %s: %w", node, err)
	}
	var dependencies []string // which pgx encodes without reflection
	for _, dependency := range summary.Dependencies {
		dependencies = append(dependencies, string(dependency))
	}
	encoded, err := json.Marshal(summary)
	return []any{int64(r.root), string(node), encoded, dependencies, r.version}, err
}
