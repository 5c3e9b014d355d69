package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate"
	"stategraph/internal/cloudid"
)

// nodeChanges is the touched nodes whose summaries change.
type nodeChanges struct {
	nodes []graphstate.Node
	rows  [][]any
	// partial has those that are written in part, whose rows wait for their other instances to be read.
	// An update in place seldom changes a summary, and so is spared that.
	partial []graphstate.Node
}

func (r revision) nodeChanges(touched []graphstate.Node) (changes nodeChanges, err error) {
	before, errBefore := summariesOf(r.before, touched)
	after, errAfter := summariesOf(r.after, touched)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return changes, err
	}
	changes.nodes, changes.rows = make([]graphstate.Node, 0, len(touched)), make([][]any, 0, len(touched))
	for _, node := range touched {
		if reflect.DeepEqual(before[node], after[node]) {
			continue
		}
		if changes.nodes = append(changes.nodes, node); r.scope.Partial(node) {
			changes.partial = append(changes.partial, node)
			continue
		}
		row, err := r.nodeRow(node, after[node])
		if err != nil {
			return changes, err
		}
		changes.rows = append(changes.rows, row)
	}
	return changes, nil
}

func summariesOf(state graphstate.State, nodes []graphstate.Node) (map[graphstate.Node]*graphstate.Summary, error) {
	listed := graphstate.Scope{Write: nodes}.Writes
	if slices.ContainsFunc(state.Objects, func(o graphstate.Object) bool { return !listed(o.Node) }) { // an import is spared the copy
		state = state.Select(listed)
	}
	return state.Summaries()
}

// writeNodes follows the objects.
func (r revision) writeNodes(ctx context.Context, tx pgx.Tx, changes nodeChanges) error {
	if len(changes.nodes) == 0 {
		return nil
	}
	completed, err := r.rowsFromObjects(ctx, tx, changes.partial)
	if err != nil {
		return err
	}
	if r.version > 1 {
		if _, err := tx.Exec(ctx, `DELETE FROM nodes WHERE root_id = $1 AND node = ANY ($2)`, r.root, changes.nodes); err != nil {
			return err
		}
	}
	columns := []string{"root_id", "node", "summary", "dependencies", "dependency_keys", "since"}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"nodes"}, columns, pgx.CopyFromRows(append(changes.rows, completed...)))
	return err
}

func (r revision) rowsFromObjects(ctx context.Context, tx pgx.Tx, nodes []graphstate.Node) ([][]any, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	objects, err := r.store.objectsAt(ctx, tx, r.root, r.version, graphstate.Scope{Write: nodes})
	if err != nil {
		return nil, err
	}
	summaries, err := graphstate.State{Objects: objects}.Summaries()
	rows := make([][]any, len(nodes))
	for i := 0; err == nil && i < len(nodes); i++ {
		rows[i], err = r.nodeRow(nodes[i], summaries[nodes[i]])
	}
	return rows, err
}

func (r revision) nodeRow(node graphstate.Node, summary *graphstate.Summary) ([]any, error) {
	if summary == nil {
		return []any{int64(r.root), string(node), nil, nil, nil, r.version}, nil
	}
	if err := checkNodes(summary.Dependencies...); err != nil {
		return nil, fmt.Errorf("a dependency of %s: %w", node, err)
	}
	var (
		dependencies []string // which pgx encodes without reflection
		keys         []int64
	)
	for _, dependency := range summary.Dependencies {
		dependencies, keys = append(dependencies, string(dependency)), append(keys, int64(cloudid.OfNode(int64(r.root), string(dependency))))
	}
	encoded, err := json.Marshal(summary)
	return []any{int64(r.root), string(node), encoded, dependencies, keys, r.version}, err
}
