// Package graph turns a loaded configuration into nodes, and the edges along which a change travels.
package graph

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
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
	To   *Node
	Kind EdgeKind
	// Doubtful marks an edge that the engine's own graph may lack, such as one in an overridden argument.
	Doubtful bool
}

// Node is the smallest thing that changes, or is left out of a slice, by itself.
type Node struct {
	Address     graphstate.Node
	Kind        module.Kind
	Module      *module.Module      // nil for an input or a requirement
	Declaration *module.Declaration // nil for the kinds above
	Where       hcl.Range
	// Bodies is the code that gives the node its meaning, including a variable's argument or value.
	Bodies []*hclsyntax.Body
	Edges  []Edge
	Files  []eval.Read

	// Generated marks a path outside version control that a provider gets. Providers write such files,
	// so having one in only one checkout is no change.
	Generated bool
	// Absolute marks a node whose value depends on where the checkout lies.
	Absolute bool
	// Moves holds the ends of a moved block; a removed block has only From, and an import block only To.
	Moves []Move

	meaning     []string // digests of everything but the edges
	fingerprint string
}

// Graph is the graph of one root. It is not safe for concurrent use.
type Graph struct {
	*module.Config
	Nodes     []*Node // in the order of the configuration
	Removals  []*Node // the removed blocks
	Evaluator *eval.Evaluator

	byAddress map[graphstate.Node]*Node
	providers map[providerKey]*Node
}

// Node returns the node at an address, or nil.
func (g *Graph) Node(address graphstate.Node) *Node { return g.byAddress[address] }

func (g *Graph) add(node *Node) *Node {
	g.byAddress[node.Address] = node
	g.Nodes = append(g.Nodes, node)
	return node
}

func (n *Node) link(to *Node, kind EdgeKind, doubtful bool) {
	if to != nil && to != n {
		n.Edges = append(n.Edges, Edge{to, kind, doubtful})
	}
}

// HasState reports whether the engine records anything for the node.
func (n *Node) HasState() bool {
	switch n.Kind {
	case module.Resource, module.Data, module.Check:
		return true
	case module.Output:
		return n.Module.Parent == nil || len(n.Declaration.Blocks("precondition")) > 0
	case module.Variable:
		return len(n.Declaration.Blocks("validation")) > 0
	case module.Ephemeral:
		return len(n.Declaration.Blocks("lifecycle")) > 0
	}
	return false
}

// IsResource reports whether the node has instances in the state.
func (n *Node) IsResource() bool { return n.Kind == module.Resource || n.Kind == module.Data }

// SameCode reports whether two nodes say the same, wherever their references lead.
func (n *Node) SameCode(other *Node) bool { return slices.Equal(n.meaning, other.meaning) }

// Targets lists, in order, the nodes from which a change reaches this one.
func (n *Node) Targets() []*Node {
	var targets []*Node
	for _, edge := range n.Edges {
		if edge.Kind != Needs && !edge.To.Generated {
			targets = append(targets, edge.To)
		}
	}
	slices.SortFunc(targets, func(a, b *Node) int { return cmp.Compare(a.Address, b.Address) })
	return slices.Compact(targets)
}

// Inputs adds to found every node that the fingerprint covers.
func (n *Node) Inputs(found map[graphstate.Node]bool) {
	for _, target := range n.Targets() {
		if !found[target.Address] && !target.IsResource() {
			found[target.Address] = true
			target.Inputs(found)
		}
	}
}

// Fingerprint identifies the node's own code and every input that it reads, up to the next resources.
func (n *Node) Fingerprint() string {
	if n.fingerprint != "" {
		return n.fingerprint
	}
	n.fingerprint = "cycle" // only a configuration with problems meets this
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", n.meaning)
	for _, target := range n.Targets() {
		fmt.Fprintf(hash, "%q", target.Address)
		// Validations give no value, and may name each other.
		flows := n.Kind != module.Variable || slices.ContainsFunc(n.Edges, func(e Edge) bool { return e.To == target && e.Kind != Validation })
		if flows && !target.IsResource() {
			fmt.Fprint(hash, target.Fingerprint())
		}
	}
	n.fingerprint = hex.EncodeToString(hash.Sum(nil)[:16])
	return n.fingerprint
}
