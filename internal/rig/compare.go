package rig

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The functions here share no code with the product, so that one mistake cannot hide itself.

func decode(raw []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// Changes returns what a plan does, by address. It reads resource_changes and output_changes.
func Changes(plan []byte) (map[string]any, error) {
	var parsed struct {
		Resources []map[string]any          `json:"resource_changes"`
		Outputs   map[string]map[string]any `json:"output_changes"`
	}
	if err := decode(plan, &parsed); err != nil {
		return nil, err
	}
	acts := func(change map[string]any) bool { return fmt.Sprint(change["actions"]) != "[no-op]" }
	found := map[string]any{}
	for _, resource := range parsed.Resources {
		change, _ := resource["change"].(map[string]any)
		if acts(change) || change["importing"] != nil || resource["previous_address"] != nil {
			deposed, _ := resource["deposed"].(string)
			found[fmt.Sprint(resource["address"], deposed)] = resource
		}
	}
	for name, change := range parsed.Outputs {
		if acts(change) {
			found["output."+name] = change
		}
	}
	return found, nil
}

var randomID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|"\d{15,19}"`)

// Objects returns what a state file holds, by address. Random ids that the state before did not have all
// become the same text, since two applies of one plan draw different ones.
func Objects(state, before []byte) (map[string]any, error) {
	old := map[string]bool{}
	for _, id := range randomID.FindAll(before, -1) {
		old[string(id)] = true
	}
	state = randomID.ReplaceAllFunc(state, func(id []byte) []byte {
		switch {
		case old[string(id)]:
			return id
		case id[0] == '"':
			return []byte(`"new-id"`)
		}
		return []byte("new-id")
	})
	var parsed struct {
		Lineage   string
		Outputs   map[string]any
		Resources []struct {
			Module, Mode, Type, Name, Provider string
			Instances                          []map[string]any
		}
		Checks []struct {
			Address string `json:"config_addr"`
			Status  string
		} `json:"check_results"`
	}
	if err := decode(state, &parsed); err != nil {
		return nil, err
	}
	found := map[string]any{"lineage": parsed.Lineage}
	for name, output := range parsed.Outputs {
		found["output."+name] = output
	}
	for _, check := range parsed.Checks {
		found["check of "+check.Address] = check.Status
	}
	for _, r := range parsed.Resources {
		for _, instance := range r.Instances {
			// The engine writes these paths in any order.
			if paths, ok := instance["sensitive_attributes"].([]any); ok {
				slices.SortFunc(paths, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
			instance["resource's provider"] = r.Provider
			found[fmt.Sprintf("%s %s %s.%s[%v] %v", r.Module, r.Mode, r.Type, r.Name, instance["index_key"], instance["deposed"])] = instance
		}
	}
	return found, nil
}
