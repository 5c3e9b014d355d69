package graph

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// Move holds the ends of a moved, removed or import block. An end is a resource or a module call.
type Move struct {
	From, To graphstate.Node
	// FromInstance is set where the block moves one instance of a module. It starts at the block's module.
	FromInstance graphstate.Address
}

// Ends returns the ends that are set.
func (m Move) Ends() []graphstate.Node {
	return slices.DeleteFunc([]graphstate.Node{m.From, m.To}, func(end graphstate.Node) bool { return end == "" })
}

// linkImports ties a resource to the import blocks that aim at it, from its own module or an outer one.
func linkImports(node *Node, m *module.Module) {
	for ; m != nil; m = m.Parent {
		target := m.Name(node.Address)
		node.link(declared(m, "import."+target), Attached, false)
		node.link(declared(m, "import.resource."+target), Attached, false)
	}
}

func (g *Graph) describeMoves(node *Node, m *module.Module) {
	for _, part := range node.Declaration.Parts() {
		var move Move
		from, to := part.Body.Attributes["from"], part.Body.Attributes["to"]
		if node.Kind != module.Import {
			move.From = g.end(node, m, part, from)
		}
		if node.Kind != module.Removed {
			move.To = g.end(node, m, part, to)
		}
		if node.Kind == module.Moved && from != nil && to != nil {
			move.FromInstance = movedInstance(part.Block.File, from, to)
		}
		node.Moves = append(node.Moves, move)
	}
}

func (g *Graph) end(node *Node, m *module.Module, part module.Part, attribute *hclsyntax.Attribute) graphstate.Node {
	if attribute != nil {
		if steps := syntax.Steps(attribute.Expr); len(steps) >= 2 {
			if steps[0] == "resource" {
				steps = steps[1:]
			}
			return m.Address(strings.Join(steps, "."))
		}
	}
	g.Problems = append(g.Problems, module.Problem(part.Block.TypeRange, "Invalid address", "A %s block needs the address of a resource or a module.", node.Kind))
	return ""
}

func movedInstance(file *syntax.File, from, to *hclsyntax.Attribute) graphstate.Address {
	parse := func(attribute *hclsyntax.Attribute) graphstate.Address {
		address, _ := graphstate.ParseAddress(string(attribute.Expr.Range().SliceBytes(file.Source))) // nil means any instance
		return address
	}
	source, target := parse(from), parse(to)
	if file.JSON || source == nil || target == nil || source[len(source)-2].Name != "module" {
		return nil
	}
	if source[len(source)-1].Key == "" && target[len(target)-1].Key == "" {
		return nil
	}
	return source
}

// Takes reports whether the move applies to a module instance that lies within its From.
func (m Move) Takes(instance string) bool {
	address, err := graphstate.ParseAddress(instance)
	end := strings.Count(string(m.From), ".") + 1
	if m.FromInstance == nil || err != nil || len(address) < end {
		return true
	}
	return slices.Equal(address[end-len(m.FromInstance):end], m.FromInstance)
}
