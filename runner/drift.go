package runner

import (
	"context"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/drift"
	"stategraph/runner/internal/edit"
	"stategraph/runner/internal/planned"
)

// Drift is an instance that was changed or deleted behind the engine's back, and that an apply would change
// back. It holds no secret, and can be stored as JSON.
type Drift struct {
	Address string          `json:"address"`
	Node    graphstate.Node `json:"node"`
	Deleted bool            `json:"deleted,omitempty"`
	// Where is the file:line that declares a deleted instance.
	Where      string      `json:"where,omitempty"`
	Attributes []Attribute `json:"attributes,omitempty"`
}

// Attribute is one value that has drifted.
type Attribute struct {
	Path string `json:"path"` // such as tags.Name or logging[0].level
	// Code and Cloud are for people, and masked.
	Code  string `json:"code"`
	Cloud string `json:"cloud"`
	Where string `json:"where,omitempty"` // the file:line that sets the value
}

// Drift plans the slice, and returns the drift in its write set, by address. It writes no state. State must hold
// at least the slice's nodes. The plan's files go to a new folder in scratch, which the caller removes.
func (s *Slice) Drift(ctx context.Context, state graphstate.State, scratch string) ([]Drift, error) {
	plan, err := s.Plan(ctx, state, scratch)
	if err != nil {
		return nil, err
	}
	differences, err := plan.differences(state)
	if err != nil {
		return nil, err
	}
	draft, drifts := edit.Start(s.config.graph.Config), []Drift{}
	for _, difference := range differences {
		if s.Scope().Writes(planned.NodeOf(difference.Address)) {
			drifts = withDrift(drifts, driftOf(difference, draft.Where(difference)))
		}
	}
	return drifts, nil
}

func (p *Plan) differences(state graphstate.State) ([]drift.Difference, error) {
	if p.slice.Empty() {
		return nil, nil
	}
	read, err := drift.Read(p.resourceDrift, p.ResourceChanges)
	if err != nil {
		return nil, err
	}
	p.secrets.AddState(state) // somebody may have pasted a secret from outside the slice
	return read.Differences(p.secrets), nil
}

func driftOf(difference drift.Difference, where string) Drift {
	d := Drift{Address: difference.Address, Node: planned.NodeOf(difference.Address)}
	if difference.Deleted() {
		d.Deleted, d.Where = true, where
		return d
	}
	code, cloud := difference.Texts()
	d.Attributes = []Attribute{{difference.Name(), code, cloud, where}}
	return d
}

// withDrift appends d, or adds its attributes to the last drift if that is of the same instance.
func withDrift(drifts []Drift, d Drift) []Drift {
	if last := len(drifts) - 1; last >= 0 && drifts[last].Address == d.Address {
		drifts[last].Attributes = slices.Concat(drifts[last].Attributes, d.Attributes)
		return drifts
	}
	return append(drifts, d)
}
