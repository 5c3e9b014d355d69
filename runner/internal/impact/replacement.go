package impact

import (
	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// orderReplacements accounts for create_before_destroy, the one thing that flows from a resource to its
// dependencies. The engine stores the inherited flag, and plans no change when it flips. It reports
// whether the slice grew.
func (c *closure) orderReplacements() (grew bool) {
	sure, possible := inherit(c.Graph, everyNode, false), inherit(c.Graph, everyNode, true)
	inSlice := inherit(c.Graph, func(node *graph.Node) bool { return c.kept[node.Address] }, false)
	// Where only the engine knows whether the flag is inherited, any written resource may have passed it on.
	offered := inherit(c.Graph, func(node *graph.Node) bool { return c.reached[node.Address] }, true)
	size := len(c.causes) + len(c.kept)
	for _, node := range c.Graph.Nodes {
		if node.Kind != module.Resource || !c.kept[node.Address] {
			continue
		}
		stored, want := summaryOf(c.Outline, node.Address), 0
		if sure[node] != nil {
			want = stored.Instances
		}
		if stored.CreateBeforeDestroy != want {
			c.write(node.Address, Cause{Reason: "its stored create_before_destroy changes"})
		} else if sure[node] == nil && offered[node] != nil {
			c.write(node.Address, Cause{Reason: "its stored create_before_destroy may change"})
		}
		if _, written := c.causes[node.Address]; !written || inSlice[node] != nil {
			continue
		}
		if sure[node] != nil {
			c.keep(sure[node].Address, node.Address)
		} else if possible[node] != nil {
			c.reachAll(c.dependents[node.Address], node.Address) // the engine decides, with all of them at hand
		}
	}
	return len(c.causes)+len(c.kept) > size
}

func everyNode(*graph.Node) bool { return true }

// losingFlag lists the resources that inherit create_before_destroy in base and not in head. The edge that
// it came along is gone, and the state need not show it: it has none for an import block's references.
func losingFlag(base, head *graph.Graph) (losing []graphstate.Node) {
	for _, doubtful := range []bool{false, true} {
		was, now := inherit(base, everyNode, doubtful), inherit(head, everyNode, doubtful)
		for _, node := range base.Nodes {
			if node.Kind == module.Resource && was[node] != nil && now[head.Node(node.Address)] == nil {
				losing = append(losing, node.Address)
			}
		}
	}
	return losing
}

// inherit maps each node to a resource, among those that counts accepts, from which it gets the flag.
func inherit(g *graph.Graph, counts func(*graph.Node) bool, doubtful bool) map[*graph.Node]*graph.Node {
	sources := map[*graph.Node]*graph.Node{}
	var visit func(node, source *graph.Node)
	visit = func(node, source *graph.Node) {
		if sources[node] != nil {
			return
		}
		sources[node] = source
		for _, edge := range node.Edges {
			if edge.Kind != graph.Needs && (doubtful || !edge.Doubtful) {
				visit(edge.To, source)
			}
		}
	}
	for _, node := range g.Nodes {
		if node.Kind == module.Resource && counts(node) && node.Declaration.CreateBeforeDestroy() {
			visit(node, node)
		}
	}
	return sources
}
