package planned

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/secret"
)

// addMarks adds to what is known to be sensitive in an instance.
func (p *Plan) addMarks(instance string, raw json.RawMessage) {
	if !bytes.Contains(raw, []byte("true")) {
		return
	}
	marks := secret.Decode(raw)
	address, err := graphstate.ParseAddress(instance)
	if err != nil || !marksAny(marks) {
		return
	}
	key := address.String()
	p.Marks[key], _ = json.Marshal(union(secret.Decode(p.Marks[key]), marks)) // it was decoded from JSON
}

func marksAny(marks any) bool {
	switch marks := marks.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(marks)), marksAny)
	case []any:
		return slices.ContainsFunc(marks, marksAny)
	}
	return marks == true
}

// union marks what either does. It may change them.
func union(a, b any) any {
	switch {
	case !marksAny(a):
		return b
	case !marksAny(b):
		return a
	}
	switch a := a.(type) {
	case map[string]any:
		if b, alike := b.(map[string]any); alike {
			for key, marks := range b {
				a[key] = union(a[key], marks)
			}
			return a
		}
	case []any:
		if b, alike := b.([]any); alike {
			for i := range min(len(a), len(b)) {
				a[i] = union(a[i], b[i])
			}
			return append(a, b[min(len(a), len(b)):]...)
		}
	}
	return true // one marks all of it, or the value changes its shape
}
