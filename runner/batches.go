package runner

import (
	"iter"
	"slices"

	"stategraph/graphstate"
)

// batchInstances is about where the engine's time per resource begins to rise with their number.
const batchInstances = 500

// Batches yields slices whose plans together have exactly the changes of the whole root's plan, because what
// the engine plans for a node follows from its dependencies alone. They are not for applying.
func (c *Config) Batches(outline graphstate.Outline, reason string) iter.Seq[*Slice] {
	return func(yield func(*Slice) bool) {
		whole := c.Slice(Diff{}, outline, Options{Whole: reason})
		if outline.Instances() <= 4*batchInstances {
			yield(whole)
			return
		}
		for nodes := c.inFileOrder(whole.Scope().Write); len(nodes) > 0; {
			batch := map[graphstate.Node]string{}
			for size := 0; size < batchInstances && len(nodes) > 0; nodes = nodes[1:] {
				stored, _ := outline.Node(nodes[0])
				batch[nodes[0]], size = reason, size+max(1, stored.Instances)
			}
			slice := c.Slice(Diff{}, outline, Options{Restamp: batch})
			if !yield(slice) || slice.Whole() != "" {
				return
			}
		}
	}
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
