package graph

import (
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// checkArguments holds a call against its module's variables. Pruning would hide a mismatch.
func (g *Graph) checkArguments(m *module.Module) {
	for _, part := range m.Call.Parts() {
		for _, argument := range syntax.InOrder(part.Body.Attributes) {
			if !module.IsMetaArgument(argument.Name) && m.Lookup("var."+argument.Name) == nil {
				g.Problems = append(g.Problems, module.Problem(argument.SrcRange, "Unsupported argument",
					"%s has no variable named %q.", m.Path, argument.Name))
			}
		}
	}
	for d := range m.OfKind(module.Variable) {
		if d.Attribute("default") == nil && m.Call.Attribute(d.Labels[0]) == nil {
			g.Problems = append(g.Problems, module.Problem(m.Call.Range(), "Missing required argument",
				"%s needs the argument %q.", m.Path, d.Labels[0]))
		}
	}
}

// checkCycles reports the first cycle that it finds from the given nodes.
func (g *Graph) checkCycles(from []graphstate.Node) {
	const visiting, done = 1, 2
	marks := make(map[*Node]int, len(from))
	var trail []*Node
	var visit func(*Node) bool
	visit = func(node *Node) (cycle bool) {
		if node == nil {
			return false // a dangling reference is reported as that
		}
		switch marks[node] {
		case done:
			return false
		case visiting:
			var names []string
			for _, member := range append(trail[slices.Index(trail, node):], node) {
				names = append(names, string(member.Address))
			}
			g.Problems = append(g.Problems, module.Problem(node.Where(), "Cycle", "These depend on each other: %s.", strings.Join(names, " → ")))
			return true
		}
		marks[node], trail = visiting, append(trail, node)
		cycle = slices.ContainsFunc(node.Edges, func(edge Edge) bool {
			return !edge.Doubtful && edge.Kind != Needs && edge.Kind != Validation && visit(g.Node(edge.To))
		})
		marks[node], trail = done, trail[:len(trail)-1]
		return cycle
	}
	_ = slices.ContainsFunc(from, func(address graphstate.Node) bool { return visit(g.Node(address)) })
}
