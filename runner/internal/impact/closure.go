package impact

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// closure grows the write set along dependents, and the slice along dependencies, until neither grows.
type closure struct {
	Request
	refactorings
	dependents, storedDependents map[graphstate.Node][]graphstate.Node
	providers                    map[string][]*graph.Node

	causes  map[graphstate.Node]Cause
	reached map[graphstate.Node]bool // written nodes whose dependents are written too
	kept    map[graphstate.Node]bool
	// neededBy holds, for a kept node that is not written, the first node that asked for it.
	neededBy map[graphstate.Node]graphstate.Node

	toSpread, toSpreadStored, toKeep, toKeepStored []graphstate.Node
}

func newClosure(request Request) *closure {
	c := &closure{
		Request: request, refactorings: findRefactorings(request.Graph, request.Outline),
		dependents: map[graphstate.Node][]graphstate.Node{}, storedDependents: map[graphstate.Node][]graphstate.Node{},
		providers: map[string][]*graph.Node{},
		causes:    map[graphstate.Node]Cause{}, reached: map[graphstate.Node]bool{}, kept: map[graphstate.Node]bool{},
		neededBy: map[graphstate.Node]graphstate.Node{},
	}
	for _, node := range request.Graph.Nodes {
		for _, edge := range node.Edges {
			if edge.Kind != graph.Needs {
				c.dependents[edge.To.Address] = append(c.dependents[edge.To.Address], node.Address)
			}
		}
	}
	// The engine orders deletions by the edges in the state, which the configuration may no longer have.
	for _, address := range c.addresses {
		for _, dependency := range summaryOf(request.Outline, address).Dependencies {
			c.storedDependents[dependency] = append(c.storedDependents[dependency], address)
		}
		if summary, stored := request.Outline.Node(address); stored && request.Graph.Node(address) == nil {
			for _, provider := range c.storedProviders(summary) {
				c.storedDependents[provider.Address] = append(c.storedDependents[provider.Address], address)
			}
		}
	}
	return c
}

func (c *closure) run() {
	// What people edited goes first, so that each node is explained by the shortest path from an edit.
	for _, derived := range []bool{false, true} {
		for i, difference := range c.Diff.Differences {
			if difference.Derived == derived {
				c.reach(difference.Address, Cause{Difference: &c.Diff.Differences[i]})
			}
		}
		c.settle()
	}
	for _, difference := range c.Diff.Differences {
		c.reachEnds(difference.Address, difference.ends)
	}
	for _, address := range slices.Sorted(maps.Keys(c.Also)) {
		c.reach(address, Cause{Reason: c.Also[address]})
	}
	c.settle()
	for _, address := range slices.Sorted(maps.Keys(c.Restamp)) {
		c.write(address, Cause{Reason: c.Restamp[address]})
	}
	for _, address := range c.Diff.LosingFlag {
		if summaryOf(c.Outline, address).CreateBeforeDestroy > 0 {
			c.keep(address, "")
		}
	}
	for c.settle(); c.orderReplacements(); {
		c.settle()
	}
}

func (c *closure) settle() {
	for {
		switch {
		case len(c.toSpread) > 0:
			address := pop(&c.toSpread)
			c.toSpreadStored = append(c.toSpreadStored, address)
			c.reachAll(c.dependents[address], address)
			c.spreadRefactoring(address)
		case len(c.toSpreadStored) > 0:
			address := pop(&c.toSpreadStored)
			c.reachAll(c.storedDependents[address], address)
		case len(c.toKeep) > 0:
			c.keepNeeds(pop(&c.toKeep))
		case len(c.toKeepStored) > 0:
			address := pop(&c.toKeepStored)
			for _, dependency := range summaryOf(c.Outline, address).Dependencies {
				c.keep(dependency, address)
			}
		default:
			return
		}
	}
}

func pop(queue *[]graphstate.Node) graphstate.Node {
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}

func (c *closure) reachAll(addresses []graphstate.Node, via graphstate.Node) {
	for _, address := range addresses {
		c.reach(address, Cause{Via: via})
	}
}

func (c *closure) reach(address graphstate.Node, cause Cause) {
	if !c.reached[address] {
		c.reached[address] = true
		c.toSpread = append(c.toSpread, address)
		c.write(address, cause)
	}
}

func (c *closure) write(address graphstate.Node, cause Cause) {
	if _, written := c.causes[address]; written {
		return
	}
	c.causes[address] = cause
	c.keep(address, "")
	c.toKeepStored = append(c.toKeepStored, address)
}

func (c *closure) keep(address, neededBy graphstate.Node) {
	_, stored := c.Outline.Node(address)
	if !c.kept[address] && (stored || c.Graph.Node(address) != nil) {
		c.kept[address], c.neededBy[address] = true, neededBy
		c.toKeep = append(c.toKeep, address)
	}
}

// keepNeeds keeps what the engine needs in order to plan the node at address.
func (c *closure) keepNeeds(address graphstate.Node) {
	if node := c.Graph.Node(address); node != nil {
		for _, edge := range node.Edges {
			c.keep(edge.To.Address, address)
		}
	}
	for _, provider := range c.storedProviders(summaryOf(c.Outline, address)) {
		c.keep(provider.Address, address)
	}
	for outer := range enclosing(address) {
		if call := c.Graph.Node(outer); call != nil && call.Kind == module.Call {
			c.keep(outer, address)
		}
	}
	c.keepRefactorings(address)
}

func (c *closure) storedProviders(summary graphstate.Summary) (found []*graph.Node) {
	for _, provider := range summary.Providers {
		if _, known := c.providers[provider]; !known {
			c.providers[provider] = c.Graph.Stored(provider)
		}
		found = append(found, c.providers[provider]...)
	}
	return found
}

// enclosing yields every start of an address that ends at a dot, and then the address.
func enclosing(address graphstate.Node) func(yield func(graphstate.Node) bool) {
	return func(yield func(graphstate.Node) bool) {
		for i := range address {
			if address[i] == '.' && !yield(address[:i]) {
				return
			}
		}
		yield(address)
	}
}

func summaryOf(outline graphstate.Outline, address graphstate.Node) graphstate.Summary {
	summary, _ := outline.Node(address)
	return summary
}
