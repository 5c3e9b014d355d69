package planned

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"stategraph/graphstate"
)

func (p *Plan) addAttributes(resource resourceJSON) {
	change, action := resource.Change, actionOf(resource.Change)
	arrives := resource.Previous != "" || change.Importing != nil
	if resource.Mode != "managed" || action == NoOp && !arrives {
		return
	}
	names := []string{"*"}
	if action == Update && !arrives {
		names = changedAttributes(change)
	}
	address, err := graphstate.ParseAddress(resource.Address)
	if err != nil {
		return // it belongs to no slice
	}
	node, instance := address.Node(), graphstate.Part(address.String())
	if p.Attributes[node] == nil {
		p.Attributes[node] = map[graphstate.Part][]string{}
	}
	p.Attributes[node][instance] = append(p.Attributes[node][instance], names...)
}

// changedAttributes compares the engine's own bytes, which it writes alike for equal values.
func changedAttributes(change changeJSON) (names []string) {
	var before, after, unknown, wasSensitive, sensitive map[string]json.RawMessage
	for into, raw := range map[*map[string]json.RawMessage]json.RawMessage{
		&before: change.Before, &after: change.After, &unknown: change.AfterUnknown, &wasSensitive: change.BeforeSensitive, &sensitive: change.AfterSensitive,
	} {
		if raw != nil && string(raw) != "false" && json.Unmarshal(raw, into) != nil {
			return []string{"*"} // the object as a whole is unknown or sensitive
		}
	}
	marks := func(raw json.RawMessage) []byte {
		if bytes.Contains(raw, []byte("true")) {
			return raw
		}
		return nil
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)), slices.Collect(maps.Keys(unknown))) {
		if !bytes.Equal(before[name], after[name]) || marks(unknown[name]) != nil || !bytes.Equal(marks(wasSensitive[name]), marks(sensitive[name])) {
			names = append(names, name)
		}
	}
	return names
}
