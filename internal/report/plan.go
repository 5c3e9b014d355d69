// Package report words plans and runs for people: as a pull request's comment and check, and on a terminal.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner"
)

// Plan is what a reviewer is shown of a plan. It holds no secret, and is stored as JSON.
type Plan struct {
	Changes      []runner.Change                   `json:"changes"`
	Reasons      map[graphstate.Node]runner.Reason `json:"reasons,omitempty"`
	Vanished     []string                          `json:"vanished,omitempty"`
	Whole        string                            `json:"whole,omitempty"`
	Held         int                               `json:"held"` // stored resources in the slice
	All          int                               `json:"all"`  // stored resources in the root
	Text         string                            `json:"text,omitempty"`
	Verification *runner.Verification              `json:"verification,omitempty"`
}

// NewPlan describes the plan of a slice. Verification may be nil.
func NewPlan(slice *runner.Slice, plan *runner.Plan, verification *runner.Verification) *Plan {
	p := &Plan{
		Changes: plan.Changes, Reasons: map[graphstate.Node]runner.Reason{}, Vanished: plan.Vanished,
		Whole: slice.Whole(), Held: plan.Held, All: plan.All, Text: plan.Text, Verification: verification,
	}
	for _, change := range plan.Changes {
		p.Reasons[change.Node] = slice.Reason(change.Node)
	}
	return p
}

// Missed reports whether verification found the slice wrong.
func (p *Plan) Missed() bool {
	return p != nil && p.Verification != nil && len(p.Verification.Misses) > 0
}

// kinds are the ways to count a change, the gravest first.
var kinds = []struct{ verb, done string }{
	{"destroy", "destroyed"}, {"replace", "replaced"}, {"forget", "forgotten"}, {"add", "added"}, {"change", "changed"},
	{"import", "imported"}, {"move", "moved"}, {"invoke", "invoked"}, {"read", "read"},
}

func isOutput(change runner.Change) bool { return change.Provider == "" }

// verbs returns the kinds that a change counts as.
func verbs(change runner.Change) (found []string) {
	switch change.Action {
	case runner.NoOp:
	case runner.Create:
		found = []string{"add"}
	case runner.Update:
		found = []string{"change"}
	case runner.Delete:
		found = []string{"destroy"}
	case runner.Read, runner.Forget, runner.Invoke:
		found = []string{string(change.Action)}
	default: // every action of two steps replaces the object
		found = []string{"replace"}
	}
	if change.Import != "" {
		found = append(found, "import")
	}
	if change.Previous != "" {
		found = append(found, "move")
	}
	return found
}

func gravity(change runner.Change) int {
	if isOutput(change) {
		return len(kinds)
	}
	return slices.IndexFunc(kinds, func(kind struct{ verb, done string }) bool { return kind.verb == verbs(change)[0] })
}

func destructive(change runner.Change) bool { return gravity(change) < 2 }

func (p *Plan) gravestFirst() []runner.Change {
	return slices.SortedStableFunc(slices.Values(p.Changes), func(a, b runner.Change) int { return cmp.Compare(gravity(a), gravity(b)) })
}

// counts reads like "1 to destroy, 2 to change", or "1 destroyed, 2 changed" once done.
func counts(changes []runner.Change, done bool) string {
	tally, outputs := map[string]int{}, 0
	for _, change := range changes {
		if isOutput(change) {
			outputs++
			continue
		}
		for _, verb := range verbs(change) {
			tally[verb]++
		}
	}
	var parts []string
	for _, kind := range kinds {
		if n := tally[kind.verb]; n > 0 && done {
			parts = append(parts, number(n)+" "+kind.done)
		} else if n > 0 {
			parts = append(parts, number(n)+" to "+kind.verb)
		}
	}
	if outputs > 0 {
		parts = append(parts, plural(outputs, "output"))
	}
	return cmp.Or(strings.Join(parts, ", "), "no changes")
}

// label says what happens to one object.
func label(change runner.Change) string {
	if isOutput(change) && change.Action == runner.Delete {
		return "remove"
	}
	return strings.Join(verbs(change), " and ")
}

const maxPathSteps = 6

// Why words a reason. Quote is applied to all text that comes from the user.
func Why(reason runner.Reason, quote func(string) string) string {
	origin := reason.Why
	if reason.Where != "" {
		origin += " at " + quote(reason.Where)
	}
	if len(reason.Path) < 2 {
		return origin
	}
	var steps []string
	for _, node := range reason.Path[:len(reason.Path)-1] {
		steps = append(steps, quote(string(node)))
	}
	if len(steps) > maxPathSteps {
		steps = slices.Concat(steps[:maxPathSteps/2], []string{"…"}, steps[len(steps)-maxPathSteps/2:])
	}
	steps[0] += " (" + origin + ")"
	return "follows " + strings.Join(steps, " → ")
}

// extent says how much of the root was left alone.
func (p *Plan) extent(quote func(string) string) string {
	if p.Whole != "" {
		return "The whole root was planned: " + quote(p.Whole) + "."
	}
	return fmt.Sprintf("Left alone: %s of the root's %s.", number(p.All-p.Held), plural(p.All, "resource"))
}

// Terminal returns the plan as plain text, with the summary last, where a terminal shows it.
func (p *Plan) Terminal() string {
	plain := func(text string) string { return text }
	var out strings.Builder
	if p.Text != "" {
		out.WriteString(p.Text + "\n\n")
	}
	for _, change := range p.gravestFirst() {
		fmt.Fprintf(&out, "%-8s %s: %s\n", label(change), change.Address, Why(p.Reasons[change.Node], plain))
	}
	for _, address := range p.Vanished {
		fmt.Fprintf(&out, "%-8s %s: deleted outside Terraform\n", "gone", address)
	}
	if len(p.Changes)+len(p.Vanished) > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "Plan: %s. %s\n", counts(p.Changes, false), p.extent(plain))
	if v := p.Verification; v != nil {
		if !p.Missed() {
			out.WriteString("Verified: the full plan has the same changes for this edit.\n")
		}
		for _, drift := range v.Drift {
			fmt.Fprintf(&out, "Drift outside the slice: %s\n", drift)
		}
		for _, miss := range v.Misses {
			fmt.Fprintf(&out, "MISSED BY THE SLICE: %s\n", miss)
		}
	}
	return out.String()
}
