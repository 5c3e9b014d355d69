package graph

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// describe makes the node of a declaration. It looks at the configuration alone, and not at other nodes.
func (g *builder) describe(m *module.Module, d *module.Declaration) {
	node := &Node{Address: m.Address(d.Name), Kind: d.Kind, In: m.Path, Declaration: d}
	node.link(m.Path, Container, false)
	g.addCode(node, m, d, ownCode(m, d), "")
	switch d.Kind {
	case module.Resource:
		node.CreateBeforeDestroy = d.CreateBeforeDestroy()
		linkImports(node, m)
	case module.Variable:
		g.addValue(node, m)
	case module.Call:
		g.describeCall(node, m)
	case module.Check:
		for _, scoped := range d.Blocks("data") {
			node.link(declared(m, "data."+strings.Join(scoped.Labels, ".")), Reference, false)
		}
	case module.Moved, module.Removed, module.Import:
		g.describeMoves(node, m)
	}
	if d.Kind.UsesProvider() || d.Kind == module.Import {
		g.linkProvider(node, m, m.ProviderOf(d))
	}
	if d.Owner != nil {
		node.link(m.Address(d.Owner.Name), Attached, true)
	}
	g.put(node)
}

// declared returns the address of a name in module m, or "" if there is no such thing.
func declared(m *module.Module, name string) graphstate.Node {
	if d := m.Lookup(name); d != nil {
		return m.Address(d.Name)
	}
	return ""
}

func (n *Node) link(to graphstate.Node, kind EdgeKind, doubtful bool) {
	n.add(Edge{To: to, Kind: kind, Doubtful: doubtful})
}

func (n *Node) add(edge Edge) {
	if edge.To != "" && edge.To != n.Address {
		n.Edges = append(n.Edges, edge)
	}
}

// Code returns what gives a node its meaning, including a variable's argument or value.
func (g *Graph) Code(node *Node) []*hclsyntax.Body {
	if node.Declaration == nil {
		return nil
	}
	m, d := g.ByPath[node.In], node.Declaration
	bodies := ownCode(m, d)
	switch {
	case d.Kind != module.Variable:
	case m.Call != nil && m.Call.Attribute(d.Labels[0]) != nil:
		bodies = append(bodies, syntax.Alone(m.Call.Attribute(d.Labels[0])))
	case m.Call == nil && g.Values[d.Labels[0]] != nil:
		bodies = append(bodies, syntax.Alone(g.Values[d.Labels[0]]))
	}
	return bodies
}

// ownCode leaves out of a declaration what has no effect on a plan, or belongs to other nodes.
func ownCode(m *module.Module, d *module.Declaration) []*hclsyntax.Body {
	counts := func(attribute *hclsyntax.Attribute) bool {
		_, literal := syntax.Text(attribute.Expr)
		_, local := module.LocalSource(d)
		switch name := attribute.Name; {
		case d.Kind == module.Variable || d.Kind == module.Output:
			return name != "description" || !literal
		case m.Children[d.Labels[0]] == nil:
			return true
		case name == "source" || name == "version" && !local:
			return false // what counts is the content that they lead to
		default:
			return module.IsMetaArgument(name)
		}
	}
	parts := d.Parts()
	bodies := make([]*hclsyntax.Body, len(parts))
	for i, part := range parts {
		if bodies[i] = part.Body; d.Kind == module.Variable || d.Kind == module.Output || d.Kind == module.Call {
			bodies[i] = syntax.Filter(part.Body, counts)
		}
	}
	return bodies
}

// addCode makes bodies, which stand in declaration d of module m, part of the node. Their references
// become edges of the given kind, or of the kind that their place implies.
func (g *builder) addCode(node *Node, m *module.Module, d *module.Declaration, bodies []*hclsyntax.Body, kind EdgeKind) {
	mayRead := false
	for _, body := range bodies {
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
		node.evaluated = true
		g.addReads(node, g.Evaluator.Reads(m, d, bodies, handsOver))
	}
}

// isOverridden reports whether an override file may have replaced what stands under name in body.
func isOverridden(d *module.Declaration, body *hclsyntax.Body, name string) bool {
	if len(d.Parts()) == 1 {
		return false
	}
	if attribute, ok := body.Attributes[name]; ok {
		return attribute != d.Attribute(name)
	}
	return slices.ContainsFunc(d.Parts()[1:], func(part module.Part) bool {
		return part.Body.Attributes[name] != nil || slices.ContainsFunc(part.Body.Blocks, func(block *hclsyntax.Block) bool {
			return block.Type == name || syntax.IsDynamic(block) && block.Labels[0] == name
		})
	})
}

// addValue adds what sets a variable.
func (g *builder) addValue(node *Node, m *module.Module) {
	name := node.Declaration.Labels[0]
	if m.Parent != nil {
		if argument := m.Call.Attribute(name); argument != nil {
			g.addCode(node, m.Parent, m.Call, []*hclsyntax.Body{syntax.Alone(argument)}, Argument)
		}
	} else if attribute, ok := g.Values[name]; ok {
		node.meaning = append(node.meaning, fmt.Sprintf("value %x", syntax.DigestOf(syntax.Alone(attribute))))
	} else if text, ok := g.Variables[name]; ok {
		node.meaning = append(node.meaning, fmt.Sprintf("environment %x", sha256.Sum256([]byte(text))))
	}
}

func (g *builder) describeCall(node *Node, m *module.Module) {
	d := node.Declaration
	child := m.Children[d.Labels[0]]
	if child == nil {
		// Nothing is known of the module, so it may read any file beside the root, or be any folder.
		_, literal := d.Text("source")
		node.link(g.input(input{otherFiles: true, Read: eval.Read{Path: g.Dir}}), Reads, false)
		if !literal {
			node.link(g.input(input{Read: eval.Read{Kind: eval.Handed, Path: "."}}), Reads, false)
		}
		return
	}
	node.link(declared(child, "terraform"), Needs, false)
	for inside, outside := range child.Passed() {
		node.link(g.providers[providerKey{child.Path, inside}], Needs, false)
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
