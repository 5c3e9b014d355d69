package planned

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Beyond says in what way the change goes beyond the given ones, and is empty if they cover it. They
// cover it if each value that changes is changed alike, or left unknown, by one that has the same
// address, action, provider, import and previous address.
func (c Change) Beyond(given []Change) string {
	var alike []Change
	reason := "not in the reviewed plan"
	for _, other := range given {
		switch {
		case other.Address != c.Address || other.Deposed != c.Deposed:
		case other.Action != c.Action:
			reason = "the reviewed plan had it as " + other.Action.Verb()
		case other.Provider != c.Provider:
			reason = "the reviewed plan used the provider " + other.Provider
		case other.Import != c.Import:
			reason = "its import differs from the reviewed plan"
		case other.Previous != c.Previous:
			reason = "its move differs from the reviewed plan"
		default:
			alike = append(alike, other)
		}
	}
	if len(alike) == 0 {
		return reason
	}
	for _, path := range slices.Sorted(maps.Keys(c.Values)) {
		value := c.Values[path]
		if slices.ContainsFunc(alike, func(other Change) bool { return other.allows(path, value) }) {
			continue
		}
		name := strings.TrimPrefix(path, ".")
		if name == "" {
			name = "its value"
		}
		if reviewed, ok := alike[0].Values[path]; ok {
			return fmt.Sprintf("%s becomes %s; the reviewed plan had %s", name, value.Text, reviewed.Text)
		}
		return fmt.Sprintf("%s becomes %s; the reviewed plan did not change it", name, value.Text)
	}
	return ""
}

func (c Change) allows(path string, value Value) bool {
	if reviewed, ok := c.Values[path]; ok && (reviewed.Digest == "" || reviewed.Digest == value.Digest) {
		return true
	}
	for outer := range outerPaths(path) {
		if reviewed, ok := c.Values[outer]; ok && reviewed.Digest == "" {
			return true
		}
	}
	return false
}

// Verb names the action for people.
func (a Action) Verb() string {
	switch a {
	case Delete:
		return "destroy"
	case DeleteThenCreate:
		return "replace"
	case CreateThenDelete:
		return "replace (new one first)"
	}
	return strings.ReplaceAll(string(a), ",", " and ")
}
