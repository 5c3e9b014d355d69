package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stategraph/internal/rig"
)

const stateFile = "terraform.tfstate"

// state keeps the engine's order of fields.
type state struct {
	Version   int             `json:"version"`
	Engine    string          `json:"terraform_version"`
	Serial    int             `json:"serial"`
	Lineage   string          `json:"lineage"`
	Outputs   json.RawMessage `json:"outputs"`
	Resources []resource      `json:"resources"`
	Checks    json.RawMessage `json:"check_results"`
}

type resource struct {
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider"`
	Instances []instance `json:"instances"`
}

type instance struct {
	Key            string          `json:"index_key,omitempty"`
	Schema         int             `json:"schema_version"`
	Attributes     map[string]any  `json:"attributes"`
	Sensitive      json.RawMessage `json:"sensitive_attributes,omitempty"`
	IdentitySchema *int            `json:"identity_schema_version,omitempty"`
	Identity       json.RawMessage `json:"identity,omitempty"`
	Private        string          `json:"private,omitempty"`
	Dependencies   []string        `json:"dependencies,omitempty"`
}

// stateFormat is a state of one terraform_data, which this very engine wrote. Large states are made in
// its image, because applying them would take hours. Their first plan proves that they match.
type stateFormat state

func (b *bench) learnStateFormat(ctx context.Context) (format stateFormat, err error) {
	dir, err := b.folder(files{"main.tf": code(block{name: "probe", input: object{}})})
	if err != nil {
		return format, err
	}
	if _, err := (rig.Engine{Name: b.engine, Dir: dir}).Run(ctx, "apply", "-auto-approve"); err != nil {
		return format, err
	}
	written, err := os.ReadFile(filepath.Join(dir, stateFile))
	if err != nil {
		return format, err
	}
	return format, json.Unmarshal(written, &format)
}

func (f stateFormat) stateOf(blocks []block) []byte {
	made := state(f)
	made.Resources = make([]resource, len(blocks))
	for i, b := range blocks {
		r := f.Resources[0]
		r.Name, r.Instances = b.name, nil
		inputs := b.instances
		if inputs == nil {
			inputs = map[string]object{"": b.input}
		}
		for _, key := range slices.Sorted(maps.Keys(inputs)) {
			one := f.Resources[0].Instances[0]
			one.Key, one.Dependencies, one.Attributes = key, slices.Sorted(slices.Values(b.dependencies)), maps.Clone(one.Attributes)
			input := dynamic(inputs[key])
			one.Attributes["id"], one.Attributes["input"], one.Attributes["output"] = idOf(b.address()+key), input, input
			if b.triggers != "" {
				one.Attributes["triggers_replace"] = dynamic(b.triggers)
			}
			r.Instances = append(r.Instances, one)
		}
		made.Resources[i] = r
	}
	slices.SortFunc(made.Resources, func(a, b resource) int { return strings.Compare(a.Name, b.Name) })
	return encode(made)
}

func dynamic(value any) json.RawMessage {
	var typed struct {
		Value any `json:"value"`
		Type  any `json:"type"`
	}
	typed.Value, typed.Type = evaluate(value)
	return encode(typed)
}

func encode(value any) []byte {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		panic(fmt.Sprintf("a state is not plain data: %v", err))
	}
	return append(text, '\n')
}

// prune keeps the named resources of a state.
func prune(whole []byte, keep []string) ([]byte, error) {
	var pruned state
	if err := json.Unmarshal(whole, &pruned); err != nil {
		return nil, err
	}
	pruned.Resources = slices.DeleteFunc(pruned.Resources, func(r resource) bool { return !slices.Contains(keep, r.Type+"."+r.Name) })
	return encode(pruned), nil
}
