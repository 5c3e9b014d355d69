package planned

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner/internal/secret"
)

// Objects is all that a plan says of each instance and output, by name. It has those that do not change too,
// since a wrong id in a state need not lead to any change.
type Objects map[string]object

type object struct {
	node   graphstate.Node
	action Action
	// digests go no deeper than attributes, whose names are no secrets, and the same in every plan.
	digests map[aspect]string
}

type aspect struct{ side, name string }

// ObjectsOf reads the engine's resource_changes and output_changes.
func ObjectsOf(resourceChanges, outputChanges json.RawMessage) (Objects, error) {
	var resources []resourceJSON
	var outputs map[string]changeJSON
	if err := cmp.Or(json.Unmarshal(resourceChanges, &resources), json.Unmarshal(outputChanges, &outputs)); err != nil {
		return nil, fmt.Errorf("read the engine's plan: %w", err)
	}
	for name, change := range outputs {
		resources = append(resources, resourceJSON{Address: "output." + name, Change: change})
	}
	objects := Objects{}
	for _, resource := range resources {
		name := resource.Address
		if resource.Deposed != "" {
			name += " (deposed " + resource.Deposed + ")"
		}
		objects[name] = objectOf(resource)
	}
	return objects, nil
}

func objectOf(resource resourceJSON) object {
	change := resource.Change
	o := object{node: NodeOf(resource.Address), action: actionOf(change), digests: map[aspect]string{
		{name: "its provider"}: resource.Provider, {name: "its move"}: resource.Previous, {name: "its import"}: string(change.Importing),
	}}
	for side, raw := range map[string]json.RawMessage{
		"before": change.Before, "after": change.After, "unknown": change.AfterUnknown, "was secret": change.BeforeSensitive, "secret": change.AfterSensitive,
	} {
		value := secret.Decode(raw)
		attributes, isObject := value.(map[string]any)
		if isOutput := resource.Mode == ""; isOutput || !isObject {
			attributes = map[string]any{"its value": value}
		}
		for name, attribute := range attributes {
			o.digests[aspect{side, name}] = digest(attribute)
		}
	}
	return o
}

// Differences has a line for each object that other plans differently. Again is a second plan of the same
// state as o: what differs there too says nothing about other.
func (o Objects) Differences(other, again Objects) (lines []string) {
	shifting := map[graphstate.Node]bool{} // their very keys differ from plan to plan
	for _, name := range keysOf(o, again) {
		if o[name].node != again[name].node {
			shifting[cmp.Or(o[name].node, again[name].node)] = true
		}
	}
	for _, name := range slices.Sorted(slices.Values(keysOf(o, other))) {
		want, got := o[name], other[name]
		onlyNew := want.action == "" && got.isNew() || got.action == "" && want.isNew()
		switch {
		case onlyNew && shifting[cmp.Or(want.node, got.node)]:
		case want.action != got.action && want.action == again[name].action:
			lines = append(lines, fmt.Sprintf("%s: %s instead of %s", name, got.verb(), want.verb()))
		default:
			if names := want.differing(got, again[name]); len(names) > 0 {
				lines = append(lines, fmt.Sprintf("%s: differs in %s", name, strings.Join(names, ", ")))
			}
		}
	}
	return lines
}

func (o object) differing(other, again object) (names []string) {
	for _, key := range keysOf(o.digests, other.digests) {
		if own := o.digests[key]; own != other.digests[key] && own == again.digests[key] {
			names = append(names, key.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (o object) isNew() bool { return o.action == Create || o.action == Read }

func (o object) verb() string {
	if o.action == NoOp {
		return "no change"
	}
	return cmp.Or(o.action.Verb(), "nothing")
}

func keysOf[M ~map[K]V, K comparable, V any](a, b M) []K {
	both := M{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return slices.Collect(maps.Keys(both))
}
