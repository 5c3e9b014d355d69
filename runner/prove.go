package runner

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/drift"
	"stategraph/runner/internal/edit"
	"stategraph/runner/internal/engine"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/planned"
)

// prover holds plans of edited code against the plan of the code as it is.
type prover struct {
	config  *Config
	state   graphstate.State
	outline graphstate.Outline
	scratch string
	start   *edit.Draft
	// open holds those of the goals that have drifted as reported, and that no solution settles yet.
	goals, open []*goal

	// unedited is a plan of the compared nodes, which are the drifted ones and those that an edit has reached.
	unedited *Plan
	compared map[graphstate.Node]string
	drifted  map[string]bool // by address, reported or not
}

// refusal is why an edit is not proved, as opposed to why no proof could be tried.
type refusal struct {
	reason string
	cause  error
}

func (r refusal) Error() string { return r.reason }
func (r refusal) Unwrap() error { return r.cause }

// errNoEdit is the cause of a refusal after which no other choice is worth trying.
var errNoEdit = errors.New("there is no such edit")

func refuse(format string, args ...any) error { return refusal{reason: fmt.Sprintf(format, args...)} }

func isRefusal(err error) bool {
	_, ok := errors.AsType[refusal](err)
	return ok
}

func newProver(ctx context.Context, c *Config, drifts []Drift, state graphstate.State, scratch string) (*prover, error) {
	outline, err := state.Outline()
	if err != nil {
		return nil, err
	}
	p := &prover{
		config: c, state: state, outline: outline, scratch: scratch, start: edit.Start(c.graph.Config),
		compared: map[graphstate.Node]string{}, drifted: map[string]bool{},
	}
	for _, d := range drifts {
		p.compared[d.Node] = "it has drifted"
	}
	differences, err := p.planUnedited(ctx)
	p.goals = goalsOf(drifts, differences)
	p.open = slices.DeleteFunc(slices.Clone(p.goals), func(g *goal) bool { return g.reason != nil })
	return p, err
}

func (p *prover) planUnedited(ctx context.Context) (differences []drift.Difference, err error) {
	if p.unedited, err = p.plan(ctx, p.config, Diff{}, maps.Clone(p.compared)); err != nil {
		return nil, err
	}
	differences, err = p.unedited.differences(p.state)
	for _, difference := range differences {
		p.drifted[difference.Address] = true
	}
	return differences, err
}

func (p *prover) plan(ctx context.Context, c *Config, diff Diff, also map[graphstate.Node]string) (*Plan, error) {
	for options := (Options{Also: also, Forecast: Forecast{Everything: true}}); ; {
		plan, err := c.Slice(diff, p.outline, options).Plan(ctx, p.state, p.scratch)
		if err != nil || plan.Widen == nil {
			return plan, err
		}
		options = *plan.Widen
	}
}

func (p *prover) hide(text string) string {
	if p.unedited.slice.Empty() {
		return text
	}
	return p.unedited.secrets.Hide(text)
}

// try makes the moves, and proves that they settle their own goals and the further ones.
func (p *prover) try(ctx context.Context, moves []move, further ...*goal) (solution, error) {
	s, goals := solution{moves: moves, draft: p.start}, slices.Clone(further)
	for _, m := range moves {
		var err error
		if s.draft, err = s.draft.Accept(m.goal.difference, m.choice); err != nil {
			return solution{}, refusal{err.Error(), errNoEdit}
		}
		goals = append(goals, m.goal)
	}
	plan, err := p.planDraft(ctx, s.draft, goals)
	if err != nil {
		return solution{}, err
	}
	if err := p.checkOthers(ctx, plan, goals); err != nil {
		return solution{}, err
	}
	after, err := drift.Read(plan.resourceDrift, plan.ResourceChanges)
	if err != nil {
		return solution{}, err
	}
	settled := func(g *goal) bool { return plan.slice.holds(g.drift.Address) && after.Settles(g.difference) }
	if slices.ContainsFunc(goals, func(g *goal) bool { return !settled(g) }) {
		return solution{}, refuse("with the edit, the plan would still change it back; edit it by hand")
	}
	s.settles = slices.DeleteFunc(slices.Clone(p.open), func(g *goal) bool { return !settled(g) })
	return s, nil
}

var engineError = regexp.MustCompile(`Error: (.*)`)

func (p *prover) planDraft(ctx context.Context, draft *edit.Draft, goals []*goal) (*Plan, error) {
	c := p.config
	edited := &Config{source: c.source, tree: draft.Config.Tree, graph: graph.Build(draft.Config, c.graph), installed: c.installed}
	if problems := edited.Problems(); problems != nil && c.Problems() == nil {
		first, _, _ := strings.Cut(problems.Error(), "\n")
		return nil, refuse("the edit would break the configuration: %s", first)
	}
	also := map[graphstate.Node]string{}
	for _, g := range goals {
		also[g.drift.Node] = "it has drifted"
	}
	plan, err := p.plan(ctx, edited, Compare(c, edited), also)
	if failure, ok := errors.AsType[*engine.Failure](err); ok && !failure.Died && ctx.Err() == nil {
		// The details quote the source, and what the provider was given.
		if summary := engineError.FindStringSubmatch(failure.Output); summary != nil {
			return nil, refuse("with the edit, the plan fails: %s", summary[1])
		}
	}
	return plan, err
}

// checkOthers refuses a plan that does what the unedited code would not, or that drops what it still has to apply.
func (p *prover) checkOthers(ctx context.Context, plan *Plan, goals []*goal) error {
	if err := p.compareAllOf(ctx, plan); err != nil {
		return err
	}
	was, now := byAddress(p.unedited.Changes), byAddress(plan.Changes)
	var others []string
	for _, change := range plan.Changes {
		if change.Beyond(was[change.Address]) != "" {
			others = append(others, change.Address)
		}
	}
	for _, change := range p.unedited.Changes {
		if !p.drifted[change.Address] && plan.slice.holds(change.Address) && drops(change, now[change.Address]) {
			others = append(others, change.Address)
		}
	}
	if len(others) == 0 {
		return nil
	}
	slices.Sort(others)
	others = slices.DeleteFunc(slices.Compact(others), func(address string) bool {
		return slices.ContainsFunc(goals, func(g *goal) bool { return g.drift.Address == address })
	})
	const shown = 5
	switch {
	case len(others) == 0:
		return refuse("with the edit, the plan would change it in another way; edit it by hand")
	case len(others) > shown:
		others = append(others[:shown], fmt.Sprintf("and %d more", len(others)-shown))
	}
	return refuse("the edit would also change %s", strings.Join(others, ", "))
}

// compareAllOf plans the unedited code again if the edit has reached nodes that it was not planned with.
func (p *prover) compareAllOf(ctx context.Context, plan *Plan) (err error) {
	known, scope := len(p.compared), p.unedited.slice.Scope()
	for _, node := range plan.slice.Scope().Write {
		if !scope.Holds(node) {
			p.compared[node] = "an edit reaches it"
		}
	}
	if len(p.compared) > known {
		_, err = p.planUnedited(ctx)
	}
	return err
}

// drops reports whether the changes lack a known value that an update would have set. Unknown ones come and go
// with the drift itself.
func drops(update Change, changes []Change) bool {
	for path, value := range update.Values {
		sets := func(change Change) bool { return change.Values[path].Digest == value.Digest }
		if value.Digest != "" && !slices.ContainsFunc(changes, sets) {
			return update.Action == Update
		}
	}
	return false
}

// holds reports whether the engine was given an instance's state.
func (s *Slice) holds(address string) bool {
	node := planned.NodeOf(address)
	return s.Scope().Holds(node) && (!s.Scope().Partial(node) || s.plans(Change{Address: address, Node: node}))
}
