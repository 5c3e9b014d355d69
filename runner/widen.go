package runner

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/planned"
)

// widen returns wider options if the plan would write a node that is only read.
func (s *Slice) widen(result *planned.Plan) *Options {
	scope := s.slice.Scope
	also, restamp := map[graphstate.Node]string{}, map[graphstate.Node]string{}
	for _, change := range result.Changes {
		for _, node := range []graphstate.Node{change.Node, planned.NodeOf(change.Previous)} {
			if node != "" && change.Action != planned.Invoke && !s.slice.Reaches(node) {
				also[node] = "this change reads it, and it has changes of its own"
			}
		}
	}
	for node, dependencies := range result.Dependencies {
		if stored, _ := s.outline.Node(node); !scope.Writes(node) && !slices.Equal(dependencies, stored.Dependencies) {
			restamp[node] = "its stored dependencies change"
		}
	}
	if len(also)+len(restamp) == 0 {
		return nil
	}
	wider := s.options
	maps.Copy(also, wider.Also)
	maps.Copy(restamp, wider.Restamp)
	if len(also) == len(wider.Also) && len(restamp) == len(wider.Restamp) {
		wider.Whole = "the engine plans changes that no slice accounts for"
	}
	wider.Also, wider.Restamp = also, restamp
	return &wider
}
