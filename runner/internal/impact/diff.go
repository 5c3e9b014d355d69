// Package impact finds what differs between two graphs, and the slice that the difference reaches.
package impact

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// Verb says what happened to a node.
type Verb string

// What can happen to a node.
const (
	Added   Verb = "added"
	Edited  Verb = "edited"
	Removed Verb = "removed"
)

// Difference is a node whose meaning differs between two trees.
type Difference struct {
	Address graphstate.Node
	Verb    Verb
	Where   hcl.Range // in the head, or in the base for what was removed
	// Derived marks what nobody edited, but an edit elsewhere connects differently.
	Derived bool

	hadState bool
	ends     []graphstate.Node // of a moved, removed or import block, as it was
}

// Diff is the difference between two trees.
type Diff struct {
	Differences []Difference
	// Unbounded says why the list may be incomplete.
	Unbounded string
	// LosingFlag lists the resources that no longer inherit create_before_destroy.
	LosingFlag []graphstate.Node
}

// Compare lists the nodes that differ.
func Compare(base, head *graph.Graph) Diff {
	diff := Diff{Unbounded: unbounded(base, "the base"), LosingFlag: losingFlag(base, head)}
	for _, now := range head.Nodes {
		was := base.Node(now.Address)
		switch {
		case was == nil && now.Generated:
		case was == nil:
			diff.add(now, Added, now.Where, now.Declaration == nil, nil)
		case !now.SameCode(was):
			diff.add(now, Edited, editedPlace(was, now), false, was)
		case !slices.EqualFunc(was.Targets(), now.Targets(), func(a, b *graph.Node) bool { return a.Address == b.Address }):
			diff.add(now, Edited, now.Where, true, was)
		}
	}
	for _, was := range base.Nodes {
		if head.Node(was.Address) == nil && !was.Generated {
			diff.add(was, Removed, was.Where, was.Declaration == nil, was)
		}
	}
	return diff
}

func (d *Diff) add(node *graph.Node, verb Verb, where hcl.Range, derived bool, was *graph.Node) {
	difference := Difference{Address: node.Address, Verb: verb, Where: where, Derived: derived}
	if was != nil {
		difference.hadState = was.HasState()
		for _, move := range was.Moves {
			difference.ends = append(difference.ends, move.Ends()...)
		}
	}
	d.Differences = append(d.Differences, difference)
}

func editedPlace(was, now *graph.Node) hcl.Range {
	for i, body := range slices.Backward(now.Bodies) {
		switch {
		case i >= len(was.Bodies):
			return body.SrcRange
		case syntax.DigestOf(was.Bodies[i]) != syntax.DigestOf(body):
			return syntax.FirstDifference(was.Bodies[i], body)
		}
	}
	return now.Where
}

// unbounded says why a graph cannot be trusted to hold every node and edge.
func unbounded(g *graph.Graph, side string) string {
	if len(g.Problems) == 0 {
		return g.Unbounded
	}
	problem := g.Problems[0]
	where := side
	if problem.Subject != nil {
		where = module.Position(*problem.Subject)
	}
	return side + " has an error at " + where + " (" + problem.Summary + ")"
}
