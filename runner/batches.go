package runner

import (
	"slices"

	"stategraph/graphstate"
)

// batchInstances is about where the engine's time per resource begins to rise with their number.
const batchInstances = 500

// Batches returns slices whose plans together have exactly the changes of the whole root's plan, because what
// the engine plans for a node follows from its dependencies alone. They are not for applying.
func (c *Config) Batches(outline graphstate.Outline, reason string) (batches []*Slice) {
	whole := c.Slice(Diff{}, outline, Options{Whole: reason})
	if outline.Instances() <= 4*batchInstances {
		return []*Slice{whole}
	}
	size := func(node graphstate.Node) int {
		stored, _ := outline.Node(node)
		return stored.Instances
	}
	held := 0
	for nodes := c.inFileOrder(whole.Scope().Write); len(nodes) > 0; {
		batch := map[graphstate.Node]string{}
		for written := 0; written < batchInstances && len(nodes) > 0; nodes = nodes[1:] {
			batch[nodes[0]], written = reason, written+max(1, size(nodes[0]))
		}
		slice := c.Slice(Diff{}, outline, Options{Restamp: batch})
		for _, node := range slices.Concat(slice.Scope().Write, slice.Scope().Read) {
			held += size(node)
		}
		// What many batches depend on is planned in each.
		if slice.Whole() != "" || held > 2*outline.Instances() {
			return []*Slice{whole}
		}
		batches = append(batches, slice)
	}
	return batches
}

// inFileOrder keeps together what people wrote together, which tends to have the same dependencies.
func (c *Config) inFileOrder(nodes []graphstate.Node) []graphstate.Node {
	place := map[graphstate.Node]int{}
	for _, m := range c.graph.Modules {
		for d := range m.Declarations() {
			place[m.Address(d.Name)] = len(place)
		}
	}
	return slices.SortedStableFunc(slices.Values(nodes), func(a, b graphstate.Node) int { return place[a] - place[b] })
}
