package workflow

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"stategraph/graphstate/store"
)

const upstreamPoll = 500 * time.Millisecond

// awaitsUpstream reports whether a queued apply has to let one in a root that it reads from go first: one of the
// same merge, or an earlier one. Roots that read each other wait for neither.
func (w *Workflow) awaitsUpstream(ctx context.Context, id int64) (bool, error) {
	var (
		own    store.RootID
		others []store.RootID
	)
	err := w.DB.QueryRow(ctx, `
		SELECT root_id, ARRAY(
			SELECT root_id FROM runs WHERE finished_at IS NULL AND applies AND root_id <> own.root_id AND (pull_id = own.pull_id OR id < own.id)
				AND own.applies AND own.status = 'queued')
		FROM runs AS own WHERE id = $1`, id).Scan(&own, &others)
	if err != nil || len(others) == 0 {
		return false, err
	}
	sources, err := w.sources(ctx)
	if err != nil {
		return false, err
	}
	upstream := sources.behind(own)
	for _, other := range others {
		if upstream[other] && !sources.behind(other)[own] {
			// The run has a job, so the reaper need not offer it again.
			_, err := w.DB.Exec(ctx, `UPDATE runs SET heartbeat_at = clock_timestamp() WHERE id = $1 AND status = 'queued'`, id)
			return true, err
		}
	}
	return false, nil
}

// rootGraph has, for each root, those whose outputs it reads.
type rootGraph map[store.RootID][]store.RootID

// sources takes in the plans of the merges that are being applied, since a new reader is in no state yet.
func (w *Workflow) sources(ctx context.Context) (rootGraph, error) {
	rows, _ := w.DB.Query(ctx, `
		SELECT reader, roots.id FROM (
			SELECT root_id, reads_root FROM objects WHERE reads_root IS NOT NULL AND until IS NULL
			UNION SELECT root_id, root FROM runs JOIN run_reads ON run_id = id WHERE pull_id IN (
				SELECT pull_id FROM runs JOIN pulls ON pulls.id = pull_id WHERE finished_at IS NULL AND applies AND number > 0)
		) AS reads (reader, source) JOIN roots ON name = source`)
	var reader, source store.RootID
	graph := rootGraph{}
	_, err := pgx.ForEachRow(rows, []any{&reader, &source}, func() error {
		graph[reader] = append(graph[reader], source)
		return nil
	})
	return graph, err
}

// behind returns the roots that one reads from, directly or not.
func (g rootGraph) behind(root store.RootID) map[store.RootID]bool {
	found := map[store.RootID]bool{}
	for next := []store.RootID{root}; len(next) > 0; next = next[1:] {
		for _, source := range g[next[0]] {
			if !found[source] {
				found[source], next = true, append(next, source)
			}
		}
	}
	return found
}
