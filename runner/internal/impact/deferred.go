package impact

import (
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/flow"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// waiter is a node downstream of a pending change. It is held if depends_on, its own or that of a module
// around it, leads to the change.
type waiter struct {
	address graphstate.Node
	held    bool
	origin  bool // it is the change itself
}

// deferReads takes what the engine reads only at apply, because a resource has a pending change, whatever its
// values: a data source that names the resource, or that is downstream of it by depends_on, or at all if it
// has conditions. An ephemeral resource waits likewise.
func (n *narrowing) deferReads(changed *graph.Node, keys []flow.Key) {
	for dependent := range n.Graph.Dependents(changed.Address) {
		if changed.Kind == module.Resource && dependent.Kind == module.Data {
			// Within a module, the engine holds a change against the same instance only.
			n.readLater(dependent, changed.Address, keys)
		}
	}
	n.orderAfter(waiter{address: changed.Address, origin: true}, changed)
}

func (n *narrowing) orderAfter(from waiter, changed *graph.Node) {
	if n.ordered[from] {
		return
	}
	n.ordered[from] = true
	for dependent := range n.Graph.Dependents(from.address) {
		held := hasEdge(dependent, from.address, graph.DependsOn) || from.held && hasEdge(dependent, from.address, graph.Container)
		direct := from.origin && changed.Kind == module.Resource
		if dependent.Kind == module.Ephemeral || dependent.Kind == module.Data && !direct && (held || dependent.HasConditions()) {
			n.readLater(dependent, changed.Address, nil)
		}
		n.orderAfter(waiter{address: dependent.Address, held: held && dependent.Kind == module.Call}, changed)
	}
}

func (n *narrowing) readLater(node *graph.Node, changed graphstate.Node, keys []flow.Key) {
	if n.reached[node.Address] {
		return
	}
	around := slices.DeleteFunc(slices.Clone(keys), func(key flow.Key) bool { return key.Loop == changed })
	for _, instance := range n.Diff.head.flow.Instances(node, along(around)) {
		n.take(node, altered{Instance: instance}, Cause{Via: changed})
	}
}
