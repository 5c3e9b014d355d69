package impact

import (
	"maps"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/flow"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// maxParts bounds the instances of one block that a scope lists. Beyond it a loop is taken whole.
const maxParts = 500

// selection is which keys of each for_each a slice has: the same in every instance of the module around it.
// Both the configuration and the state are cut by it, so neither can have an instance that the other lacks.
type selection struct {
	chosen map[graphstate.Node]map[string]bool
	whole  map[graphstate.Node]bool
	size   int // grows with every choice
}

func newSelection() selection {
	return selection{chosen: map[graphstate.Node]map[string]bool{}, whole: map[graphstate.Node]bool{}}
}

func (s *selection) choose(keys []flow.Key) {
	for _, key := range keys {
		switch {
		case s.whole[key.Loop] || s.chosen[key.Loop][key.Name] && !key.Any:
			continue
		case key.Any:
			s.whole[key.Loop] = true
		case s.chosen[key.Loop] == nil:
			s.chosen[key.Loop] = map[string]bool{key.Name: true}
		default:
			s.chosen[key.Loop][key.Name] = true
		}
		s.size++
	}
}

// chooseAll takes every instance of a node, and so of the modules around it.
func (s *selection) chooseAll(address graphstate.Node) {
	for outer := range enclosing(address) {
		s.whole[outer] = true
	}
}

// chooseAllBeside takes every instance of a node, except in the modules that it shares with other.
func (s *selection) chooseAllBeside(address, other graphstate.Node) {
	for outer := range enclosing(address) {
		s.whole[outer] = s.whole[outer] || !other.Within(outer)
	}
}

func (s *selection) choice(loop graphstate.Node) ([]string, bool) {
	return slices.Sorted(maps.Keys(s.chosen[loop])), !s.whole[loop]
}

// completeKeys adds the instances that those in the slice refer to, and returns the keys of each loop that is
// still not whole.
func (c *closure) completeKeys(values *flow.Flow) map[graphstate.Node][]string {
	var nodes, loops []*graph.Node
	for _, address := range slices.Sorted(maps.Keys(c.kept)) {
		node := c.Graph.Node(address)
		if node == nil || node.Declaration == nil || node.Kind == module.Settings || node.Kind == module.Moved {
			continue
		}
		if nodes = append(nodes, node); isLoop(node) {
			loops = append(loops, node)
		}
	}
	isWhole := func(loop *graph.Node) bool { return c.whole[loop.Address] }
	for size := -1; size != c.size; {
		size = c.size
		for _, loop := range loops {
			if !isWhole(loop) && !c.worthCutting(loop, values) {
				c.choose([]flow.Key{{Loop: loop.Address, Any: true}})
			}
		}
		if loops = slices.DeleteFunc(loops, isWhole); len(loops) == 0 {
			return nil
		}
		for _, node := range nodes {
			headers, _ := values.Headers(node, c.choice)
			for _, instance := range append(headers, values.Instances(node, c.choice)...) {
				c.choose(instance.Demands())
			}
		}
	}
	keys := map[graphstate.Node][]string{}
	for _, loop := range loops {
		keys[loop.Address], _ = c.choice(loop.Address)
	}
	return keys
}

func isLoop(node *graph.Node) bool {
	return node.Kind != module.Local && node.Declaration.Attribute("for_each") != nil
}

// worthCutting reports whether a loop can be limited to its chosen keys, and whether those leave any out.
func (c *closure) worthCutting(loop *graph.Node, values *flow.Flow) bool {
	_, keyed := values.Headers(loop, c.choice)
	if _, editable := syntax.Editable(loop.Declaration.Attribute("for_each")); !keyed || !editable || !narrows(loop.Kind) {
		return false
	}
	parts := 1
	for outer := range enclosing(loop.Address) {
		if !c.whole[outer] {
			parts *= max(1, len(c.chosen[outer]))
		}
	}
	if len(c.chosen[loop.Address]) < 2 {
		return true
	}
	every := values.Instances(loop, func(other graphstate.Node) ([]string, bool) {
		keys, limited := c.choice(other)
		return keys, limited && other != loop.Address
	})
	return parts <= maxParts && len(values.Instances(loop, c.choice)) < len(every)
}

// partsOf spells out the instances of a node under a selection.
func partsOf(address graphstate.Node, keys map[graphstate.Node][]string) (parts []graphstate.Part, partial bool) {
	if len(keys) == 0 {
		return nil, false
	}
	parts = []graphstate.Part{""}
	done := 0
	for outer := range enclosing(address) {
		chosen, cut := keys[outer]
		if !cut {
			continue
		}
		longer := []graphstate.Part{}
		for _, start := range parts {
			for _, key := range chosen {
				longer = append(longer, start+graphstate.Part(string(outer[done:])+key))
			}
		}
		parts, done, partial = longer, len(outer), true
	}
	for i := range parts {
		parts[i] += graphstate.Part(address[done:])
	}
	slices.Sort(parts)
	return parts, partial
}

// Filter returns the text to put around a loop's for_each argument, so that it has only the slice's keys.
func (s *Slice) Filter(loop graphstate.Node) (before, after string, cut bool) {
	keys, cut := s.Keys[loop]
	quoted := make([]string, len(keys))
	for i, key := range keys {
		quoted[i] = key[1 : len(key)-1]
	}
	return "{ for key, value in (", ") : key => value if contains([" + strings.Join(quoted, ", ") + "], key) }", cut
}
