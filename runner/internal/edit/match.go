package edit

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"stategraph/runner/internal/drift"
)

// plain turns a value of the configuration into the form of those in a plan.
func plain(value cty.Value) any {
	switch t := value.Type(); {
	case !value.IsKnown():
		return drift.Unknown{}
	case value.IsNull():
		return nil
	case t == cty.String:
		return value.AsString()
	case t == cty.Number:
		return json.Number(value.AsBigFloat().Text('f', -1))
	case t == cty.Bool:
		return value.True()
	case t.IsMapType() || t.IsObjectType():
		object := map[string]any{}
		for key, inner := range value.Elements() {
			object[key.AsString()] = plain(inner)
		}
		return object
	}
	list := []any{}
	for _, inner := range value.Elements() {
		list = append(list, plain(inner))
	}
	return list
}

// choose returns which of the code's values a step stands for, or -1.
func choose(values []any, s step) int {
	switch s := s.(type) {
	case position:
		if int(s) < len(values) {
			return int(s)
		}
	case string: // a set's elements are its keys
		return slices.IndexFunc(values, func(value any) bool { return fmt.Sprint(value) == s })
	case element:
		best, most := -1, 0
		for i, value := range values {
			if score := likeness(value, s.value); best < 0 || score > most || score == most && i == s.index {
				best, most = i, score
			}
		}
		return best
	}
	return -1
}

// likeness counts for what the code says and the plan has too, and more against what the plan has otherwise.
// Providers fill in and respell values, so the two are seldom equal.
func likeness(code, planned any) (score int) {
	if code == nil || is[drift.Unknown](code) || is[drift.Unknown](planned) {
		return 0
	}
	switch code := code.(type) {
	case map[string]any:
		for key, inner := range code {
			score += likeness(inner, drift.Part(planned, key))
		}
		return score
	case []any:
		others, _ := planned.([]any)
		for _, inner := range code {
			best := likeness(inner, drift.Absent{})
			for _, other := range others {
				best = max(best, likeness(inner, other))
			}
			score += best
		}
		return score
	}
	if fmt.Sprint(code) == fmt.Sprint(planned) {
		return 1
	}
	return -2
}
