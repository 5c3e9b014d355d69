package workflow

import (
	"context"
	"fmt"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/runner"
)

// baseline plans the default branch whole, once, to learn which imported nodes match it. If that plan
// fails, the root stays without a baseline, and the run itself is planned whole.
func (x *execution) baseline(ctx context.Context, t *trees) error {
	if err := x.lock(ctx, graphstate.Scope{Whole: true}); err != nil {
		return err
	}
	if root, err := store.Get(ctx, x.DB, x.run.RootID); err != nil || root.Baselined || !t.before.Exists() {
		return mayPass(err)
	}
	state, err := store.Export(ctx, x.DB, x.run.RootID)
	if err != nil {
		return mayPass(err)
	}
	outline, err := state.Outline()
	if err != nil {
		return err
	}
	slice := t.before.Slice(runner.Diff{}, outline, runner.Options{Whole: "baseline"})
	plan, err := slice.Plan(ctx, state, t.scratch)
	if err != nil {
		x.log.Warn("the baseline plan failed")
		return ctx.Err()
	}
	fingerprints := fingerprintsOf(t.before, slice.Scope().Write)
	var pending []graphstate.Node
	for _, change := range plan.Changes {
		if _, listed := fingerprints[change.Node]; listed && change.Action != runner.Read {
			delete(fingerprints, change.Node)
			pending = append(pending, change.Node)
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
