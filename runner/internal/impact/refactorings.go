package impact

import (
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// refactorings indexes the moved, removed and import blocks. They act on addresses, not through
// references, and the engine cannot tell when pruning has taken away one end.
type refactorings struct {
	config  *graph.Graph
	outline graphstate.Outline
	moved   []*graph.Node
	byEnd   map[graphstate.Node][]*graph.Node
	chained map[*graph.Node]bool
	live    map[*graph.Node]bool
	inside  map[graphstate.Node][]graphstate.Node
}

func findRefactorings(g *graph.Graph, outline graphstate.Outline) refactorings {
	r := refactorings{
		config: g, outline: outline, byEnd: map[graphstate.Node][]*graph.Node{},
		chained: map[*graph.Node]bool{}, live: map[*graph.Node]bool{}, inside: map[graphstate.Node][]graphstate.Node{},
	}
	for _, node := range g.Refactorings() {
		for _, end := range ends(node) {
			r.byEnd[end] = append(r.byEnd[end], node)
		}
		if node.Kind == module.Moved {
			r.moved = append(r.moved, node)
		}
	}
	return r
}

// isLive reports whether a moved block may still move something, from the state or from an earlier move.
// Such a move is planned whole or not at all.
func (r *refactorings) isLive(block *graph.Node) bool {
	if live, known := r.live[block]; known || block.Kind != module.Moved {
		return live
	}
	chain := []*graph.Node{block}
	for i := 0; i < len(chain); i++ {
		if r.live[block] = slices.ContainsFunc(chain[i].Moves, r.hasSource); r.live[block] {
			break
		}
		for _, earlier := range r.moved {
			if overlap(earlier.Moves[0].To, chain[i].Moves[0].From) && !slices.Contains(chain, earlier) {
				chain = append(chain, earlier)
			}
		}
	}
	return r.live[block]
}

func (r *refactorings) hasSource(move graph.Move) bool {
	if _, isResource := r.outline.Node(move.From); isResource && move.From == move.To {
		return false // it stays inside one node, and a plan shows whether it does anything
	}
	return slices.ContainsFunc(r.within(move.From), func(address graphstate.Node) bool {
		summary, _ := r.outline.Node(address)
		return summary.Instances > 0 && (len(summary.Modules) == 0 || slices.ContainsFunc(summary.Modules, move.Takes))
	})
}

func overlap(a, b graphstate.Node) bool { return a.Within(b) || b.Within(a) }

func ends(node *graph.Node) (all []graphstate.Node) {
	for _, move := range node.Moves {
		all = append(all, move.Ends()...)
	}
	return all
}

// within returns the addresses, of the configuration and of the state, at or inside outer.
func (r *refactorings) within(outer graphstate.Node) []graphstate.Node {
	found, known := r.inside[outer]
	if known {
		return found
	}
	if _, stored := r.outline.Node(outer); stored || r.config.Node(outer) != nil {
		found = append(found, outer)
	}
	if names := strings.Split(string(outer), "."); len(names) > 1 && names[len(names)-2] == "module" {
		for address := range r.config.Nodes() {
			if address.Within(outer) {
				found = append(found, address)
			}
		}
		for address := range r.outline.All() {
			if address.Within(outer) {
				found = append(found, address)
			}
		}
	}
	slices.Sort(found)
	r.inside[outer] = slices.Compact(found)
	return r.inside[outer]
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
	if c.isLive(node) {
		c.reach(node.Address, Cause{Reason: "a move that is not applied yet"})
	}
	c.keep(node.Address, "")
	// It may name any key of a loop inside its module.
	for _, end := range ends(node) {
		for outer := range enclosing(end) {
			if len(outer) > len(node.In) {
				c.whole[outer] = true
			}
		}
	}
}
