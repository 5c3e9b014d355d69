package runner

import (
	"context"
	"fmt"
	"slices"

	"stategraph/graphstate"
)

// Verification is how a sliced plan compares with the full plan.
type Verification struct {
	// Misses are differences for which the slice is to blame.
	Misses []string `json:"misses"`
	// Drift lists changes outside the slice that the base's full plan has too.
	Drift []string `json:"drift"`
}

// Verify plans the whole root, and compares. State is the root's whole state. If the plans differ outside
// the slice, it also plans base whole, to tell what was already there from what the slice missed.
func (p *Plan) Verify(ctx context.Context, base *Config, state graphstate.State, scratch string) (Verification, error) {
	result := Verification{Misses: []string{}, Drift: []string{}}
	s := p.slice
	if s.slice.Scope.Whole {
		return result, nil
	}
	whole := func(c *Config, replace []string) (*Plan, error) {
		return c.Slice(Diff{}, s.outline, Options{Whole: "verification", Replace: replace}).Plan(ctx, state, scratch)
	}
	full, err := whole(s.config, s.options.Replace)
	if err != nil {
		if _, baseErr := whole(base, nil); baseErr != nil || ctx.Err() != nil {
			return result, fmt.Errorf("cannot verify, because the full plan fails with or without this change:\n\n%w", err)
		}
		result.Misses = append(result.Misses, "the full plan fails: "+err.Error())
		return result, nil
	}
	var outside []Change
	sliced, inFull := byAddress(p.Changes), byAddress(full.Changes)
	for _, change := range full.Changes {
		switch {
		case same(change, sliced):
		case s.plans(change):
			result.Misses = append(result.Misses, describe(change)+" differs from the sliced plan")
		default:
			outside = append(outside, change)
		}
	}
	for _, change := range p.Changes {
		if len(inFull[change.Address]) == 0 {
			result.Misses = append(result.Misses, describe(change)+" is only in the sliced plan")
		}
	}
	if len(outside) == 0 {
		return result, nil
	}
	before, err := whole(base, nil)
	if err != nil {
		return result, fmt.Errorf("cannot verify, because the base's full plan fails:\n\n%w", err)
	}
	inBase := byAddress(before.Changes)
	for _, change := range outside {
		if same(change, inBase) {
			result.Drift = append(result.Drift, describe(change))
		} else {
			result.Misses = append(result.Misses, describe(change)+" is only in the full plan")
		}
	}
	return result, nil
}

func byAddress(changes []Change) map[string][]Change {
	index := map[string][]Change{}
	for _, change := range changes {
		index[change.Address] = append(index[change.Address], change)
	}
	return index
}

func same(change Change, others map[string][]Change) bool {
	return slices.ContainsFunc(others[change.Address], func(other Change) bool {
		return change.Beyond([]Change{other}) == "" && other.Beyond([]Change{change}) == ""
	})
}

func describe(change Change) string { return change.Action.Verb() + " " + change.Address }

// plans reports whether the engine was given the instance that a change is about.
func (s *Slice) plans(change Change) bool {
	if !s.Scope().Partial(change.Node) {
		return s.slice.Keeps(change.Node)
	}
	address, _ := graphstate.ParseAddress(change.Address) // what does not parse is in no part
	instance := graphstate.Part(address.String())
	return slices.ContainsFunc(s.Scope().PartsOf(change.Node), func(part graphstate.Part) bool { return part.Covers(instance) })
}
