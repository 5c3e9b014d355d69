package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

var kindByPlace = map[string]EdgeKind{"depends_on": DependsOn, "lifecycle": Lifecycle, "validation": Validation}

func (g *builder) addReference(node *Node, m *module.Module, reference syntax.Reference, kind EdgeKind, doubtful bool) {
	kind = cmp.Or(kind, kindByPlace[reference.Under], Reference)
	if kind == Validation && node.Kind != module.Variable {
		kind = Reference
	}
	names := leadingNames(reference.Traversal, 3)
	switch names[0] {
	case "count", "each", "self", "caller", "terraform", "tofu":
		return
	case "path":
		node.Absolute = node.Absolute || names[1] == "cwd"
		if place := "path.module " + m.Record.Dir; names[1] == "module" && !slices.Contains(node.meaning, place) {
			node.meaning = append(node.meaning, place)
		}
		return
	case "resource":
		names = names[1:]
	case "data", "ephemeral", "action":
	default:
		names = names[:2]
	}
	name := strings.Join(names, ".")
	target := m.Lookup(name)
	switch {
	case target == nil:
		// In JSON, a dynamic block's iterator cannot be told from a resource.
		mayBeIterator := strings.HasSuffix(reference.SourceRange().Filename, ".json") && (names[1] == "key" || names[1] == "value")
		if doubtful || mayBeIterator {
			g.dangling.Set(m.Address(name), true)
		} else {
			g.Problems = append(g.Problems, module.Problem(reference.SourceRange(), "Reference to undeclared name", "%s is not declared in this module.", name))
		}
	case target.Kind == module.Call && m.Children[names[1]] != nil:
		g.linkModule(node, m.Children[names[1]], reference.Traversal[2:], kind, doubtful)
	default:
		// An action may name the resource that triggers it, which is no cycle.
		node.add(Edge{
			To: m.Address(target.Name), Kind: kind, Doubtful: doubtful || target.Kind == module.Action,
			Attribute: attributeRead(target, reference.Traversal),
		})
	}
}

// attributeRead returns id for aws_vpc.main.id and aws_vpc.each["a"].id, and "" where it cannot tell.
func attributeRead(target *module.Declaration, traversal hcl.Traversal) string {
	if target.Kind != module.Resource || traversal.RootName() == "resource" {
		return ""
	}
	position := 2
	if target.Repeats {
		position++
	}
	if position >= len(traversal) {
		return ""
	}
	return syntax.StepName(traversal[position])
}

// leadingNames returns count names, with "" from the first index on.
func leadingNames(traversal hcl.Traversal, count int) []string {
	names := make([]string, count)
	for i, step := range traversal[:min(count, len(traversal))] {
		if names[i] = syntax.StepName(step); names[i] == "" {
			break
		}
	}
	return names
}

// linkModule follows the engine: module.m.out and module.m["key"].out need only that output, and any
// other reference needs the whole module.
func (g *builder) linkModule(node *Node, child *module.Module, rest hcl.Traversal, kind EdgeKind, doubtful bool) {
	if len(rest) > 0 && syntax.StepName(rest[0]) == "" {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		if output := declared(child, "output."+syntax.StepName(rest[0])); output != "" {
			node.link(output, kind, doubtful)
			return
		}
	}
	node.link(g.contents(child), kind, doubtful)
}

// contents returns the address of the module's Contents, which it makes if need be.
func (g *builder) contents(m *module.Module) graphstate.Node {
	if g.Node(m.Address("*")) == nil {
		g.describeContents(m)
	}
	return m.Address("*")
}

func (g *builder) describeContents(m *module.Module) {
	node := &Node{Address: m.Address("*"), Kind: Contents, In: m.Path}
	node.link(m.Path, Container, false)
	for d := range m.Declarations() {
		switch {
		case d.Kind == module.Call && m.Children[d.Labels[0]] != nil:
			node.link(g.contents(m.Children[d.Labels[0]]), Member, false)
		case d.Kind != module.Moved && d.Kind != module.Removed && d.Kind != module.Settings:
			node.link(m.Address(d.Name), Member, false)
		}
	}
	g.put(node)
}

func (g *builder) addCall(node *Node, m *module.Module, call *hclsyntax.FunctionCallExpr) {
	node.Absolute = node.Absolute || eval.FunctionName(call) == "abspath"
	// OpenTofu calls provider::name::function and provider::name::alias::function on a configured provider.
	if steps := strings.Split(call.Name, "::"); steps[0] == "provider" && len(steps) > 2 {
		ref := m.Provider(steps[1 : len(steps)-1]...)
		node.link(g.requirement(ref.Source), Provider, false)
		if g.Dialect == module.OpenTofu {
			for _, configuration := range g.configurations(m, ref) {
				node.link(configuration, Provider, true)
			}
		}
	}
}
