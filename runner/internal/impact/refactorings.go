package impact

import (
	"maps"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// refactorings indexes the moved, removed and import blocks. They act on addresses, not through
// references, and the engine cannot tell when pruning has taken away one end.
type refactorings struct {
	addresses []graphstate.Node // of the configuration and the state, sorted
	moved     []*graph.Node
	byEnd     map[graphstate.Node][]*graph.Node
	// live holds the moved blocks that may still move something. Such a move is planned whole or not at all.
	live    map[*graph.Node]bool
	chained map[*graph.Node]bool
}

func findRefactorings(g *graph.Graph, outline graphstate.Outline) refactorings {
	r := refactorings{byEnd: map[graphstate.Node][]*graph.Node{}, live: map[*graph.Node]bool{}, chained: map[*graph.Node]bool{}}
	r.addresses = slices.Collect(maps.Keys(maps.Collect(outline.All())))
	for _, node := range g.Nodes {
		r.addresses = append(r.addresses, node.Address)
		for _, end := range ends(node) {
			r.byEnd[end] = append(r.byEnd[end], node)
		}
		if node.Kind == module.Moved {
			r.moved = append(r.moved, node)
		}
	}
	slices.Sort(r.addresses)
	r.addresses = slices.Compact(r.addresses)
	for _, node := range r.moved {
		if slices.ContainsFunc(node.Moves, func(move graph.Move) bool { return r.hasSource(move, outline) }) {
			r.markLive(node)
		}
	}
	return r
}

func (r *refactorings) hasSource(move graph.Move, outline graphstate.Outline) bool {
	if _, isResource := outline.Node(move.From); isResource && move.From == move.To {
		return false // it stays inside one node, and a plan shows whether it does anything
	}
	return slices.ContainsFunc(r.within(move.From), func(address graphstate.Node) bool {
		summary := summaryOf(outline, address)
		return summary.Instances > 0 && (len(summary.Modules) == 0 || slices.ContainsFunc(summary.Modules, move.Takes))
	})
}

func (r *refactorings) markLive(node *graph.Node) {
	if r.live[node] {
		return
	}
	r.live[node] = true
	for _, next := range r.moved {
		if overlap(node.Moves[0].To, next.Moves[0].From) {
			r.markLive(next)
		}
	}
}

func overlap(a, b graphstate.Node) bool { return a.Within(b) || b.Within(a) }

func ends(node *graph.Node) (all []graphstate.Node) {
	for _, move := range node.Moves {
		all = append(all, move.Ends()...)
	}
	return all
}

// within returns the addresses at or inside outer.
func (r *refactorings) within(outer graphstate.Node) (found []graphstate.Node) {
	first, _ := slices.BinarySearch(r.addresses, outer)
	for _, address := range r.addresses[first:] {
		if !strings.HasPrefix(string(address), string(outer)) {
			break
		}
		if address.Within(outer) {
			found = append(found, address)
		}
	}
	return found
}

// spreadRefactoring takes a written block to everything at its ends.
func (c *closure) spreadRefactoring(address graphstate.Node) {
	if node := c.Graph.Node(address); node != nil && len(node.Moves) > 0 {
		c.reachEnds(address, ends(node))
		c.keepChain(node)
	}
}

func (c *closure) reachEnds(via graphstate.Node, ends []graphstate.Node) {
	for _, end := range ends {
		c.reachAll(c.within(end), via)
	}
}

// keepChain keeps the moves that share an end with node, however far, so that the engine can judge the chain.
func (c *closure) keepChain(node *graph.Node) {
	if c.chained[node] {
		return
	}
	c.chained[node] = true
	for _, other := range c.moved {
		theirs := other.Moves[0]
		if slices.ContainsFunc(ends(node), func(end graphstate.Node) bool { return overlap(end, theirs.From) || overlap(end, theirs.To) }) {
			c.keepRefactoring(other)
			c.keepChain(other)
		}
	}
}

// keepRefactorings keeps the blocks that name a kept address. Even a finished move matters: it stops
// the engine from inferring one when count is added or removed.
func (c *closure) keepRefactorings(address graphstate.Node) {
	if node := c.Graph.Node(address); node != nil && !node.IsResource() {
		return
	}
	for outer := range enclosing(address) {
		for _, node := range c.byEnd[outer] {
			c.keepRefactoring(node)
		}
	}
}

func (c *closure) keepRefactoring(node *graph.Node) {
	if c.live[node] {
		c.reach(node.Address, Cause{Reason: "a move that is not applied yet"})
	}
	c.keep(node.Address, "")
}
