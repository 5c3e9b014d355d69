package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"stategraph/internal/rig"
)

const baselineRow = "baseline: `init`, `plan` and `show -json` on the whole root"

// baseline is the least that a conventional tool does for a change.
func (b *bench) baseline(ctx context.Context, w workload, c change, flags ...string) (sample, error) {
	b.progress("%s: the engine alone %s", w.name, strings.Join(flags, " "))
	return typical(func() (sample, error) {
		engine, err := b.engineOn(w, w.state, w.files, c.files)
		if err != nil {
			return sample{}, err
		}
		initialised, err := w.timed(func() error { return engine.Init(ctx) })
		if err != nil {
			return sample{}, err
		}
		planned, err := timePlan(ctx, w, engine, c, flags...)
		planned.time += initialised.time
		return planned, err
	})
}

// floor is a plan of the finished slice, with the stock provider.
func (b *bench) floor(ctx context.Context, w workload, c change) (sample, error) {
	state, err := prune(w.state, slices.Concat(c.addresses, c.reads))
	if err != nil {
		return sample{}, err
	}
	engine, err := b.engineOn(w, state, c.slice)
	if err == nil {
		err = engine.Init(ctx)
	}
	if err != nil {
		return sample{}, err
	}
	return typical(func() (sample, error) { return timePlan(ctx, w, engine, c) })
}

// measureEngine reports the ways to run the engine alone, and returns the baseline.
func (b *bench) measureEngine(ctx context.Context, w workload) (time.Duration, error) {
	c := w.edit(0)
	baseline, err := b.baseline(ctx, w, c)
	if err != nil {
		return 0, fmt.Errorf("the baseline: %w", err)
	}
	targeted, err := b.baseline(ctx, w, c, "-target="+c.addresses[0])
	if err != nil {
		return 0, fmt.Errorf("-target: %w", err)
	}
	floor, err := b.floor(ctx, w, c)
	if err != nil {
		return 0, fmt.Errorf("the floor: %w", err)
	}
	b.report.details.set(baselineRow, w.name, baseline.String())
	b.report.details.set("the same with `-target`", w.name, targeted.String())
	b.report.details.set("floor: `plan` and `show -json` on the root pruned by hand, stock provider", w.name, floor.String())
	return baseline.time, nil
}

func (b *bench) engineOn(w workload, state []byte, layers ...files) (rig.Engine, error) {
	dir, err := b.folder(append(layers, files{stateFile: string(state)})...)
	return rig.Engine{Name: b.engine, Dir: dir, Env: w.environ()}, err
}

func timePlan(ctx context.Context, w workload, engine rig.Engine, c change, flags ...string) (sample, error) {
	var plan []byte
	taken, err := w.timed(func() (err error) {
		plan, err = engine.Plan(ctx, flags...)
		return err
	})
	if err != nil {
		return taken, err
	}
	return taken, c.checkPlan(plan)
}
