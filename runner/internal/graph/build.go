package graph

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// Build makes the graph of config, and adds to config.Problems what is wrong with its structure.
func Build(config *module.Config) *Graph {
	g := &Graph{Config: config, Evaluator: eval.New(config), byAddress: map[graphstate.Node]*Node{}, providers: map[providerKey]*Node{}}
	for _, m := range config.Modules {
		for _, d := range m.Declarations {
			node := g.add(&Node{Address: m.Address(d.Name), Kind: d.Kind, Module: m, Declaration: d, Where: d.Range()})
			if d.Kind == module.Provider {
				g.providers[providerKey{m, m.ProviderOf(d)}] = node
			}
		}
	}
	declared := slices.Clone(g.Nodes)
	g.addRequirements()
	for _, node := range declared {
		g.describe(node)
	}
	for _, name := range config.Opaque {
		g.input(eval.Read{Kind: eval.Content, Path: name})
	}
	g.checkArguments()
	g.checkCycles()
	return g
}

func (g *Graph) describe(node *Node) {
	m, d := node.Module, node.Declaration
	if m.Parent != nil {
		node.link(g.Node(m.Path), Container, false)
	}
	g.addCode(node, m, d, ownCode(m, d), "")
	switch d.Kind {
	case module.Variable:
		g.addValue(node)
	case module.Call:
		g.describeCall(node)
	case module.Moved, module.Removed, module.Import:
		g.describeMoves(node)
	}
	if d.Kind.UsesProvider() || d.Kind == module.Import {
		g.linkProvider(node, m.ProviderOf(d))
	}
	if d.Owner != nil {
		owner := g.Node(m.Address(d.Owner.Name))
		node.link(owner, Attached, true)
		owner.link(node, Reference, false)
	}
}

// ownCode leaves out of a declaration what has no effect on a plan, or belongs to other nodes.
func ownCode(m *module.Module, d *module.Declaration) []*hclsyntax.Body {
	_, local := module.LocalSource(d)
	counts := func(attribute *hclsyntax.Attribute) bool {
		_, literal := syntax.Text(attribute.Expr)
		switch name := attribute.Name; {
		case d.Kind == module.Variable || d.Kind == module.Output:
			return name != "description" || !literal
		case d.Kind != module.Call || m.Children[d.Labels[0]] == nil:
			return true
		case name == "source" || name == "version" && !local:
			return false // what counts is the content that they lead to
		default:
			return module.IsMetaArgument(name)
		}
	}
	bodies := make([]*hclsyntax.Body, len(d.Parts))
	for i, part := range d.Parts {
		bodies[i] = syntax.Filter(part.Body, counts)
	}
	return bodies
}

// addCode makes bodies, which stand in declaration d of module m, part of the node. Their references
// become edges of the given kind, or of the kind that their place implies.
func (g *Graph) addCode(node *Node, m *module.Module, d *module.Declaration, bodies []*hclsyntax.Body, kind EdgeKind) {
	mayRead := false
	for _, body := range bodies {
		node.Bodies = append(node.Bodies, body)
		node.meaning = append(node.meaning, fmt.Sprintf("%x", syntax.DigestOf(body)))
		if d.Kind == module.Settings {
			continue // its expressions are names, or belong to the backend, which a slice replaces
		}
		uses := syntax.UsesOf(string(d.Kind), body)
		for _, reference := range uses.References {
			g.addReference(node, m, reference, kind, isOverridden(d, body, reference.Under))
		}
		for _, call := range uses.Calls {
			g.addCall(node, m, call)
			mayRead = mayRead || eval.MayRead(call)
		}
	}
	if handsOver := handsOverPaths(m, d) && kind == ""; mayRead || handsOver {
		g.addReads(node, g.Evaluator.Reads(m, d, bodies, handsOver))
	}
}

// isOverridden reports whether an override file may have replaced what stands under name in body.
func isOverridden(d *module.Declaration, body *hclsyntax.Body, name string) bool {
	if len(d.Parts) == 1 {
		return false
	}
	if attribute, ok := body.Attributes[name]; ok {
		return attribute != d.Attribute(name)
	}
	return slices.ContainsFunc(d.Parts[1:], func(part module.Part) bool {
		return part.Body.Attributes[name] != nil || slices.ContainsFunc(part.Body.Blocks, func(block *hclsyntax.Block) bool {
			return block.Type == name || syntax.IsDynamic(block) && block.Labels[0] == name
		})
	})
}

// addValue adds what sets a variable.
func (g *Graph) addValue(node *Node) {
	m, name := node.Module, node.Declaration.Labels[0]
	if m.Parent != nil {
		if argument := m.Call.Attribute(name); argument != nil {
			g.addCode(node, m.Parent, m.Call, []*hclsyntax.Body{syntax.Alone(argument)}, Argument)
		}
	} else if attribute, ok := g.Values[name]; ok {
		body := syntax.Alone(attribute)
		node.Bodies = append(node.Bodies, body)
		node.meaning = append(node.meaning, fmt.Sprintf("value %x", syntax.DigestOf(body)))
	} else if text, ok := g.Variables[name]; ok {
		node.meaning = append(node.meaning, fmt.Sprintf("environment %x", sha256.Sum256([]byte(text))))
	}
}

func (g *Graph) describeCall(node *Node) {
	m, d := node.Module, node.Declaration
	child := m.Children[d.Labels[0]]
	if child == nil {
		// Nothing is known of the module, so it may read any file beside the root, or be any folder.
		_, literal := d.Text("source")
		node.link(g.otherFiles(g.Dir), Reads, false)
		if !literal {
			node.link(g.input(eval.Read{Kind: eval.Handed, Path: "."}), Reads, false)
		}
		return
	}
	node.link(g.Node(child.Address("terraform")), Needs, false)
	for inside, outside := range child.Passed() {
		node.link(g.providers[providerKey{child, inside}], Needs, false)
		for _, configuration := range g.configurations(m, outside) {
			node.link(configuration, Needs, false)
		}
	}
	// The engine evaluates a computed source before anything else.
	for _, name := range []string{"source", "version"} {
		if attribute := d.Attribute(name); attribute != nil {
			for _, reference := range syntax.UsesOf("", syntax.Alone(attribute)).References {
				g.addReference(node, m, reference, Needs, false)
			}
		}
	}
}
