package workflow

import (
	"cmp"
	"context"
	"fmt"
	"maps"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/runner"
)

// baseline plans the default branch whole, once, to learn which imported nodes match it. If that plan
// fails, the root stays without a baseline, and the run itself is planned whole.
func (x *execution) baseline(ctx context.Context, r *repo, t *trees) error {
	if err := x.lock(ctx, graphstate.Scope{Whole: true}); err != nil {
		return err
	}
	defer timed("baseline")()
	root, err := store.Get(ctx, x.DB, x.run.RootID)
	if err != nil || root.Baselined || !t.before.Exists() {
		return mayPass(err)
	}
	outline, err := r.outline(ctx, x.DB, root)
	if err != nil {
		return mayPass(err)
	}
	fingerprints, changing := map[graphstate.Node]string{}, map[graphstate.Node]bool{}
	for _, slice := range t.before.Batches(outline, "baseline") {
		state, err := x.Store.Read(ctx, x.DB, root.ID, slice.Scope())
		if err != nil {
			return mayPass(err)
		}
		plan, err := slice.Plan(ctx, state, t.scratch)
		if err != nil {
			x.log.Warn("the baseline plan failed")
			return ctx.Err()
		}
		sources := t.before.OutputSources(slice.Scope().Write)
		if err := cmp.Or(x.Store.Learn(ctx, x.DB, root.ID, state, plan.Marks), store.NoteOutputSources(ctx, x.DB, *x.lease, sources)); err != nil {
			return mayPass(err)
		}
		maps.Copy(fingerprints, fingerprintsOf(t.before, slice.Scope().Write))
		for _, change := range plan.Changes {
			changing[change.Node] = changing[change.Node] || change.Action != runner.Read
		}
	}
	var pending []graphstate.Node
	for node, changes := range changing {
		if _, listed := fingerprints[node]; listed && changes {
			delete(fingerprints, node)
			pending = append(pending, node)
		}
	}
	if len(pending) > 0 {
		x.run.Result.Notes = append(x.run.Result.Notes, fmt.Sprintf("The imported state differs from the default branch in %d of its blocks. "+
			"To see and apply those changes too, comment `stategraph plan --full`.", len(pending)))
	}
	return mayPass(store.Baseline(ctx, x.DB, *x.lease, t.base, fingerprints, pending))
}

func fingerprintsOf(config *runner.Config, nodes []graphstate.Node) map[graphstate.Node]string {
	fingerprints := make(map[graphstate.Node]string, len(nodes))
	for _, node := range nodes {
		fingerprints[node] = config.Fingerprint(node)
	}
	return fingerprints
}
