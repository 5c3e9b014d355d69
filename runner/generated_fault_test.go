package runner

import (
	"slices"
	"testing"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// fault takes away one thing that narrowing relies on.
type fault string

const (
	noObserved      fault = "observed attributes" // the first plan is trusted to be the last
	noAttributes    fault = "attributes read"     // every reference is taken to read an id
	noDemands       fault = "demanded keys"       // a loop that is only read has no instance
	noDeferredReads fault = "deferred reads"      // depends_on holds nothing back
	noCheckMerge    fault = "merged checks"       // a slice's check result replaces that of all keys
)

func (f fault) inNode(node *graph.Node) {
	for i, edge := range node.Edges {
		switch {
		case f == noAttributes && edge.Attribute != "":
			node.Edges[i].Attribute = "id"
		case f == noDeferredReads && edge.Kind == graph.DependsOn && node.Kind != module.Resource:
			node.Edges[i].Kind = graph.Reference
		}
	}
}

func (f fault) inSlice(s *Slice) {
	for _, node := range s.Scope().Read {
		if _, cut := s.slice.Keys[node]; cut && f == noDemands {
			s.slice.Keys[node], s.slice.Scope.Parts[node] = nil, nil
		}
	}
}

func (f fault) inPlan(plan *Plan) {
	if f == noObserved {
		plan.Widen = nil
	}
}

func (f fault) inState(state *graphstate.State, scope graphstate.Scope) {
	state.Objects = slices.DeleteFunc(slices.Clone(state.Objects), func(object graphstate.Object) bool {
		return f == noCheckMerge && object.Kind == graphstate.CheckResult && scope.Writes(object.Node)
	})
}

// mayShow predicts whether a fault that is planted after slicing has anything to damage.
func (f fault) mayShow(s *Slice) (likely, decided bool) {
	switch scope := s.Scope(); f {
	case noObserved:
		everything := s.config.Slice(s.diff, s.outline, Options{Forecast: Forecast{Everything: true}})
		return len(everything.Scope().Write) > len(scope.Write), true
	case noDemands:
		return slices.ContainsFunc(scope.Read, func(node graphstate.Node) bool { return len(s.slice.Keys[node]) > 0 }), true
	case noCheckMerge:
		return slices.ContainsFunc(s.slice.Nodes, func(node *graph.Node) bool {
			return (node.HasConditions() || node.Kind == module.Check) && scope.Writes(node.Address) && scope.Partial(node.Address)
		}), true
	default:
		return false, false
	}
}

func TestGeneratedEstatesCatchFaults(t *testing.T) {
	const maxSeeds = 200
	engines := generatedEngines(t)
	for planted, start := range map[fault]witness{
		noObserved:      {seed: 1, edit: 10},
		noAttributes:    {seed: 11, edit: 3},
		noDemands:       {seed: 1, edit: 10},
		noDeferredReads: {seed: 33, edit: 3},
		noCheckMerge:    {seed: 1, edit: 11},
	} {
		t.Run(string(planted), func(t *testing.T) {
			t.Parallel()
			demandMismatch(t, engines, estates, mutation{fault: planted}, start, maxSeeds)
		})
	}
}
