// Package graph turns a loaded configuration into nodes, and the edges along which a change travels.
package graph

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/internal/cow"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
)

// Kinds of node that no block declares.
const (
	Contents    module.Kind = "contents"    // everything in a module, as a reference to all of it sees it
	Requirement module.Kind = "requirement" // the version of a provider
	Input       module.Kind = "input"       // a file, a folder or a list of files
)

// EdgeKind says why one node depends on another.
type EdgeKind string

// The kinds of edge. A change travels along all but Needs.
const (
	Reference  EdgeKind = "reference"
	DependsOn  EdgeKind = "depends_on"
	Lifecycle  EdgeKind = "lifecycle"
	Validation EdgeKind = "validation"
	Argument   EdgeKind = "argument"  // from a module's variable to what its call passes
	Container  EdgeKind = "container" // from anything in a module to its call
	Member     EdgeKind = "member"    // from a module's Contents to each thing in it
	Provider   EdgeKind = "provider"
	Reads      EdgeKind = "file"
	Attached   EdgeKind = "attached" // from a resource to its import block, or a scoped data source to its check
	// Needs keeps its target in the slice, because the engine would miss it, though no value flows.
	Needs EdgeKind = "needs"
)

// Edge leads to what a node depends on.
type Edge struct {
	To   graphstate.Node
	Kind EdgeKind
	// Attribute is all that the edge reads of a resource, if the reference plainly says so.
	Attribute string
	// Doubtful marks an edge that the engine's own graph may lack, such as one in an overridden argument.
	Doubtful bool
}

// Node is the smallest thing that changes, or is left out of a slice, by itself. The graphs of several trees
// may share one, so it never changes once it is built.
type Node struct {
	Address     graphstate.Node
	Kind        module.Kind
	In          graphstate.Node     // the path of its module
	Declaration *module.Declaration // nil for the kinds above
	Edges       []Edge
	Files       []eval.Read
	// Moves holds the ends of a moved block; a removed block has only From, and an import block only To.
	Moves []Move

	// Generated marks a path outside version control that a provider gets. Providers write such files,
	// so having one in only one checkout is no change.
	Generated bool
	// Absolute marks a node whose value depends on where the checkout lies.
	Absolute bool
	// CreateBeforeDestroy marks a resource that sets that rule itself.
	CreateBeforeDestroy bool

	evaluated bool       // its Files follow from values
	where     *hcl.Range // for a node with no declaration
	meaning   []string   // digests of everything but the edges
}

// Graph is the graph of one root. It is not safe for concurrent use, except as the start of another Build.
type Graph struct {
	*module.Config
	Evaluator *eval.Evaluator

	nodes      cow.Map[graphstate.Node, *Node]
	dependents cow.Index[graphstate.Node]
	inputs     cow.Map[graphstate.Node, input]
	dangling   cow.Map[graphstate.Node, bool] // names that are not declared, where that is no mistake
	probes     eval.Probes
	providers  map[providerKey]graphstate.Node
	// requirements lists the nodes of that kind, in order.
	requirements []graphstate.Node
	flagged      cow.Map[graphstate.Node, *Node]
	fingerprints map[*Node]string
}

// Node returns the node at an address, or nil.
func (g *Graph) Node(address graphstate.Node) *Node { return g.nodes.Get(address) }

// Nodes yields every node, in no fixed order.
func (g *Graph) Nodes() iter.Seq2[graphstate.Node, *Node] { return g.nodes.All() }

// Differing lists, in order, the addresses at which other has another node or none. It costs no more than
// the list if one graph was built from the other, or both from a third.
func (g *Graph) Differing(other *Graph) []graphstate.Node { return cow.Differing(g.nodes, other.nodes) }

// Dependents yields, in order, the nodes that a change at address travels to.
func (g *Graph) Dependents(address graphstate.Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, source := range g.dependents.Sources(address) {
			node := g.Node(source)
			// Only calls need what does not flow to them.
			flows := node.Kind != module.Call || slices.ContainsFunc(node.Edges, func(e Edge) bool { return e.To == address && e.Kind != Needs })
			if flows && !yield(node) {
				return
			}
		}
	}
}

// Flagged lists, in order, the resources that set create_before_destroy.
func (g *Graph) Flagged() (nodes []*Node) {
	for _, node := range g.flagged.All() {
		nodes = append(nodes, node)
	}
	slices.SortFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.Address, b.Address) })
	return nodes
}

// Refactorings returns the moved, removed and import blocks, in the order of the configuration.
func (g *Graph) Refactorings() (blocks []*Node) {
	for _, m := range g.Modules {
		for d := range m.OfKind(module.Moved, module.Removed, module.Import) {
			blocks = append(blocks, g.Node(m.Address(d.Name)))
		}
	}
	return blocks
}

// Where returns the place at which the node starts.
func (n *Node) Where() hcl.Range {
	switch {
	case n.Declaration != nil:
		return n.Declaration.Range()
	case n.where != nil:
		return *n.where
	}
	return hcl.Range{}
}

// HasState reports whether the engine records anything for the node.
func (n *Node) HasState() bool {
	switch n.Kind {
	case module.Resource, module.Data, module.Check:
		return true
	case module.Output:
		return n.In == "" || len(n.Declaration.Blocks("precondition")) > 0
	case module.Variable:
		return len(n.Declaration.Blocks("validation")) > 0
	case module.Ephemeral:
		return len(n.Declaration.Blocks("lifecycle")) > 0
	}
	return false
}

// HasConditions reports whether the engine records the result of any check of the node's own.
func (n *Node) HasConditions() bool {
	d := n.Declaration
	if d == nil {
		return false
	}
	return len(d.Blocks("precondition"))+len(d.Blocks("validation")) > 0 || slices.ContainsFunc(d.Blocks("lifecycle"), func(block *hclsyntax.Block) bool {
		return len(block.Body.Blocks) > 0
	})
}

// IsResource reports whether the node has instances in the state.
func (n *Node) IsResource() bool { return n.Kind == module.Resource || n.Kind == module.Data }

// SameCode reports whether two nodes say the same, wherever their references lead.
func (n *Node) SameCode(other *Node) bool { return slices.Equal(n.meaning, other.meaning) }

// Targets lists, in order, the nodes from which a change reaches the given one.
func (g *Graph) Targets(n *Node) []graphstate.Node {
	return n.ends(func(edge Edge) bool { return edge.Kind != Needs && (edge.Kind != Reads || !g.Node(edge.To).Generated) })
}

func (n *Node) ends(counts func(Edge) bool) (ends []graphstate.Node) {
	for _, edge := range n.Edges {
		if counts(edge) {
			ends = append(ends, edge.To)
		}
	}
	slices.Sort(ends)
	return slices.Compact(ends)
}
