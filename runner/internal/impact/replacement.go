package impact

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// heirs maps each node that has create_before_destroy to a resource from which it gets it.
type heirs map[graphstate.Node]graphstate.Node

// flags is who inherits the flag for certain, and who may.
type flags struct {
	flagged        []*graph.Node
	sure, possible heirs
}

func (c *closure) inheritedFlags() flags {
	flagged := c.Graph.Flagged()
	return flags{flagged, inherit(c.Graph, flagged, false), inherit(c.Graph, flagged, true)}
}

// orderReplacements accounts for create_before_destroy, the one thing that flows from a resource to its
// dependencies. The engine stores the inherited flag, and plans no change when it flips. It reports
// whether the slice grew.
func (c *closure) orderReplacements(all flags) (grew bool) {
	among := func(counts func(graphstate.Node) bool) []*graph.Node {
		return slices.DeleteFunc(slices.Clone(all.flagged), func(node *graph.Node) bool { return !counts(node.Address) })
	}
	inSlice := inherit(c.Graph, among(func(address graphstate.Node) bool { return c.kept[address] }), false)
	// Where only the engine knows whether the flag is inherited, any written resource may have passed it on.
	offered := inherit(c.Graph, among(func(address graphstate.Node) bool { return c.reached[address] }), true)
	size := len(c.causes) + len(c.kept) + len(c.reached)
	c.keepCheckedSources(all.flagged)
	for _, address := range slices.Sorted(maps.Keys(c.kept)) {
		if node := c.Graph.Node(address); node == nil || node.Kind != module.Resource {
			continue
		}
		stored, source, want := c.stored(address), all.sure[address], 0
		if source != "" {
			want = stored.Instances
		}
		if stored.CreateBeforeDestroy != want {
			c.writeWhole(address, Cause{Reason: "its stored create_before_destroy changes"})
		} else if source == "" && offered[address] != "" {
			c.writeWhole(address, Cause{Reason: "its stored create_before_destroy may change"})
		}
		if _, written := c.causes[address]; !written || inSlice[address] != "" {
			continue
		}
		if source != "" {
			c.keep(source, address)
		} else if all.possible[address] != "" {
			c.reachDependents(address) // the engine decides, with all of them at hand
		}
	}
	return len(c.causes)+len(c.kept)+len(c.reached) > size
}

// keepCheckedSources keeps the flagged resources that have conditions and pass the flag to a written one. In an
// apply the flag comes only from instances that have something to do, and checking a condition counts.
func (c *closure) keepCheckedSources(flagged []*graph.Node) {
	for _, source := range flagged {
		if !source.HasConditions() {
			continue
		}
		for _, heir := range slices.Sorted(maps.Keys(inherit(c.Graph, []*graph.Node{source}, true))) {
			if _, written := c.causes[heir]; written && heir != source.Address && c.Graph.Node(heir).Kind == module.Resource {
				c.keep(source.Address, heir)
				c.chooseAllBeside(source.Address, heir)
			}
		}
	}
}

// losingFlag lists the resources that inherit create_before_destroy in base and not in head. The edge that
// it came along is gone, and the state need not show it: it has none for an import block's references.
func losingFlag(base, head *graph.Graph) (losing []graphstate.Node) {
	for _, doubtful := range []bool{false, true} {
		was, now := inherit(base, base.Flagged(), doubtful), inherit(head, head.Flagged(), doubtful)
		for address := range was {
			if base.Node(address).Kind == module.Resource && now[address] == "" {
				losing = append(losing, address)
			}
		}
	}
	slices.Sort(losing)
	return losing
}

func inherit(g *graph.Graph, flagged []*graph.Node, doubtful bool) heirs {
	found := heirs{}
	var visit func(node *graph.Node, source graphstate.Node)
	visit = func(node *graph.Node, source graphstate.Node) {
		if found[node.Address] != "" {
			return
		}
		found[node.Address] = source
		for _, edge := range node.Edges {
			if edge.Kind != graph.Needs && (doubtful || !edge.Doubtful) {
				visit(g.Node(edge.To), source)
			}
		}
	}
	for _, node := range flagged {
		visit(node, node.Address)
	}
	return found
}
