package impact

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/tree"
)

// Request says what to slice.
type Request struct {
	Graph   *graph.Graph
	Diff    Diff
	Outline graphstate.Outline
	// Whole, if set, is the caller's reason to take the whole root.
	Whole string
	// Also holds more nodes to treat as changed, each with the reason.
	Also map[graphstate.Node]string
	// Restamp holds nodes to write although they do not change, so that their dependents are not reached.
	Restamp map[graphstate.Node]string
}

// Cause says how a node got into the write set: through another node, or for a reason of its own.
type Cause struct {
	Via        graphstate.Node
	Difference *Difference
	Reason     string
}

// Slice is what one run needs of a configuration and its state.
type Slice struct {
	Whole  string // why the whole root is taken, or ""
	Scope  graphstate.Scope
	Causes map[graphstate.Node]Cause // for the write set, with or without state
	// Nodes lists what is kept of the configuration, in its order.
	Nodes []*graph.Node

	kept, reached map[graphstate.Node]bool
	neededBy      map[graphstate.Node]graphstate.Node
}

// Reaches reports whether the node may change: it is written, and so is all that depends on it.
func (s *Slice) Reaches(address graphstate.Node) bool { return s.Whole != "" || s.reached[address] }

// Keeps reports whether the engine is given the node.
func (s *Slice) Keeps(address graphstate.Node) bool { return s.Whole != "" || s.kept[address] }

// Compute finds the slice.
func Compute(request Request) *Slice {
	c := newClosure(request)
	c.run()
	s := &Slice{Causes: c.causes, kept: c.kept, reached: c.reached, neededBy: c.neededBy}
	s.Whole = cmp.Or(request.Whole, unbounded(request.Graph, "the configuration"), request.Diff.Unbounded, c.readsOwnSource())
	s.Scope.Whole = s.Whole != ""
	hasState := map[graphstate.Node]bool{}
	for address := range request.Outline.All() {
		hasState[address] = true
	}
	// What is removed is written even if the state lacks it: another run may be creating it right now.
	for _, difference := range request.Diff.Differences {
		if difference.hadState {
			hasState[difference.Address] = true
		}
	}
	for _, node := range request.Graph.Nodes {
		if s.Keeps(node.Address) {
			s.Nodes = append(s.Nodes, node)
		}
		if node.HasState() {
			hasState[node.Address] = true
		}
	}
	for _, address := range slices.Sorted(maps.Keys(hasState)) {
		if _, written := c.causes[address]; written || s.Scope.Whole {
			s.Scope.Write = append(s.Scope.Write, address)
		} else if c.kept[address] {
			s.Scope.Read = append(s.Scope.Read, address)
		}
	}
	return s
}

// Empty reports whether there is nothing for the engine to plan or check.
func (s *Slice) Empty() bool { return !s.Scope.Whole && len(s.Nodes)+len(s.Scope.Write) == 0 }

// Absolute reports whether any value in the slice depends on where the checkout lies.
func (s *Slice) Absolute() bool {
	return slices.ContainsFunc(s.Nodes, func(node *graph.Node) bool { return node.Absolute })
}

// Path returns the nodes from the origin of a change down to address, and the origin's cause.
func (s *Slice) Path(address graphstate.Node) ([]graphstate.Node, Cause) {
	steps := []graphstate.Node{address}
	cause := s.Causes[address]
	for ; cause.Via != ""; cause = s.Causes[cause.Via] {
		steps = append(steps, cause.Via)
	}
	slices.Reverse(steps)
	return steps, cause
}

// Reader returns the nearest node with state, or written node, for whose sake address is kept.
func (s *Slice) Reader(address graphstate.Node) graphstate.Node {
	for {
		address = s.neededBy[address]
		if _, written := s.Causes[address]; address == "" || written || s.Scope.Holds(address) {
			return address
		}
	}
}

// readsOwnSource names a node that would see the root's files pruned. Other modules stay intact on disk.
func (c *closure) readsOwnSource() string {
	g := c.Graph
	isSource := func(name string) bool { return path.Dir(name) == g.Dir && module.IsConfiguration(path.Base(name)) }
	for _, node := range g.Nodes {
		if !c.kept[node.Address] {
			continue
		}
		for _, read := range node.Files {
			_, holdsRoot := tree.Below(read.Path, g.Dir)
			switch {
			case read.Kind == eval.Names && slices.ContainsFunc(g.Tree.Glob(read.Path), isSource),
				read.Kind == eval.Content && isSource(read.Path),
				read.Kind == eval.Handed && (isSource(read.Path) || holdsRoot):
				return fmt.Sprintf("%s reads the root's own configuration files", node.Address)
			}
		}
	}
	return ""
}
