package runner

import (
	"fmt"
	"strings"
)

// generatedTotals sums up a run.
type generatedTotals struct {
	byEngine                                                   map[string]int
	edits, changing, failing, widened, narrowed, whole, failed int
	shares                                                     float64 // of resources in the slice, summed over the edits that succeed

	unsettled []string // what the engine had left to do on a base
	refused   []string // its errors on trees that were meant to be sound
}

func (g *generatedTotals) count(engine string, full outcome, sliced slicedOutcome) {
	one := generatedTotals{byEngine: map[string]int{engine: 1}, edits: 1}
	if full.failed() {
		one.failing = 1
		g.add(one)
		return
	}
	if full.changesAnything() {
		one.changing = 1
	}
	if sliced.widened {
		one.widened = 1
	}
	if sliced.slice.Whole() != "" {
		one.whole = 1
	}
	if sliced.held < sliced.heldWithoutNarrowing {
		one.narrowed = 1
	}
	one.shares = float64(sliced.held) / float64(max(1, sliced.slice.outline.Instances()))
	g.add(one)
}

func (g *generatedTotals) add(other generatedTotals) {
	if g.byEngine == nil {
		g.byEngine = map[string]int{}
	}
	for engine, edits := range other.byEngine {
		g.byEngine[engine] += edits
	}
	g.edits += other.edits
	g.changing += other.changing
	g.failing += other.failing
	g.widened += other.widened
	g.narrowed += other.narrowed
	g.whole += other.whole
	g.failed += other.failed
	g.shares += other.shares
	g.unsettled = append(g.unsettled, other.unsettled...)
	g.refused = append(g.refused, other.refused...)
}

func (g *generatedTotals) meanShare() float64 { return g.shares / float64(max(1, g.edits-g.failing)) }

func (g *generatedTotals) String() string {
	return strings.Join([]string{
		fmt.Sprintf("edits:                  %d (terraform %d, tofu %d)", g.edits, g.byEngine["terraform"], g.byEngine["tofu"]),
		fmt.Sprintf("with planned changes:   %d", g.changing),
		fmt.Sprintf("failing on both sides:  %d", g.failing),
		fmt.Sprintf("sequences cut short:    %d", len(g.refused)),
		fmt.Sprintf("widened:                %d", g.widened),
		fmt.Sprintf("narrowed:               %d", g.narrowed),
		fmt.Sprintf("planned whole:          %d", g.whole),
		fmt.Sprintf("resources in the slice: %.0f%% on average", 100*g.meanShare()),
		fmt.Sprintf("bases applied again:    %d", len(g.unsettled)),
		fmt.Sprintf("mismatches:             %d", g.failed),
	}, "\n")
}
