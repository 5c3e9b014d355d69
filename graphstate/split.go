package graphstate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the size of the largest state file that Split reads.
const MaxFileBytes = 1 << 30

const formatVersion = 4

type resourceFields struct {
	Module   string `json:"module"`
	Mode     string `json:"mode"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	Provider string `json:"provider"`
}

type instanceFields struct {
	IndexKey            json.RawMessage `json:"index_key"`
	Deposed             string          `json:"deposed"`
	Provider            string          `json:"provider"`
	Dependencies        []Node          `json:"dependencies"`
	CreateBeforeDestroy bool            `json:"create_before_destroy"`
}

// Split reads a state file into its objects. A file that is empty, cut short, encrypted or of another
// format is an error, never an empty state.
func Split(file []byte) (State, error) {
	fields, err := topLevelFields(file)
	if err != nil {
		return State{}, err
	}
	var (
		state     State
		outputs   map[string]json.RawMessage
		resources []map[string]json.RawMessage
		checks    []json.RawMessage
	)
	for name, target := range map[string]any{
		"version": new(int), "terraform_version": &state.EngineVersion, "serial": &state.Serial, "lineage": &state.Lineage,
		"outputs": &outputs, "resources": &resources, "check_results": &checks,
	} {
		if raw, ok := fields[name]; ok {
			if err := json.Unmarshal(raw, target); err != nil {
				return State{}, fmt.Errorf("the state's %q field is damaged; restore the file from a backup: %w", name, err)
			}
		}
		delete(fields, name)
	}
	if len(fields) > 0 {
		state.Unknown = fields
	}
	if state.Lineage == "" {
		return State{}, errors.New("the state has no lineage, so no engine wrote it: use the output of `terraform state pull`")
	}
	if err := state.addObjects(outputs, resources, checks); err != nil {
		return State{}, fmt.Errorf("the state is damaged; restore the file from a backup: %w", err)
	}
	return state, nil
}

func topLevelFields(file []byte) (map[string]json.RawMessage, error) {
	const fix = "use the output of `terraform state pull`"
	if len(file) > MaxFileBytes {
		return nil, fmt.Errorf("the state file is larger than %d MiB: split the root", MaxFileBytes>>20)
	}
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, fmt.Errorf("read the state file's text: %w", err)
	}
	if len(bytes.TrimSpace(file)) == 0 {
		return nil, errors.New("the state file is empty: " + fix)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, file); err != nil {
		return nil, fmt.Errorf("the state file is cut short or is not JSON (%w): %s", err, fix)
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(compact.Bytes(), &fields); err != nil {
		return nil, errors.New("the file is not a state file: " + fix)
	}
	switch version := string(fields["version"]); {
	case fields["encrypted_data"] != nil:
		return nil, errors.New("the state is encrypted by OpenTofu, so it cannot be sliced: migrate it with the `unencrypted` method first")
	case version == "":
		return nil, errors.New("the file is not a state file, because it has no version: " + fix)
	case version != strconv.Itoa(formatVersion):
		return nil, fmt.Errorf("the state has format version %.20s, and only version %d is supported: apply once with Terraform 1.x or OpenTofu", version, formatVersion)
	case fields["resources"] == nil:
		return nil, errors.New("the state has no list of resources: " + fix)
	}
	return fields, nil
}

func (s *State) addObjects(outputs map[string]json.RawMessage, resources []map[string]json.RawMessage, checks []json.RawMessage) error {
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		address := "output." + name
		s.Objects = append(s.Objects, Object{ObjectID: ObjectID{Kind: Output, Address: address}, Node: Node(address), Body: outputs[name]})
	}
	listed := make(map[string]bool, len(resources))
	for _, resource := range resources {
		if err := s.addResource(resource, listed); err != nil {
			return err
		}
	}
	for _, check := range checks {
		var fields struct {
			Address string `json:"config_addr"`
		}
		if err := json.Unmarshal(check, &fields); err != nil || fields.Address == "" {
			return errors.New("a check result has no address")
		}
		s.Objects = append(s.Objects, Object{ObjectID: ObjectID{Kind: CheckResult, Address: fields.Address}, Node: Node(fields.Address), Body: check})
	}
	seen := make(map[ObjectID]bool, len(s.Objects))
	for _, object := range s.Objects {
		if seen[object.ObjectID] {
			return fmt.Errorf("%s is listed twice", object.Address)
		}
		seen[object.ObjectID] = true
	}
	return nil
}

func (s *State) addResource(fields map[string]json.RawMessage, listed map[string]bool) error {
	var instances []json.RawMessage
	if err := json.Unmarshal(fields["instances"], &instances); err != nil {
		return fmt.Errorf("resource %s has no list of instances", fields["name"])
	}
	delete(fields, "instances")
	shared := encodeObject(fields, "module", "mode", "type", "name", "each", "provider")
	var resource resourceFields
	if err := json.Unmarshal(shared, &resource); err != nil {
		return err
	}
	address, node, err := resource.address()
	if err != nil {
		return err
	}
	if listed[address] {
		return fmt.Errorf("%s is listed twice", address)
	}
	listed[address] = true
	for _, body := range instances {
		var instance instanceFields
		if err := json.Unmarshal(body, &instance); err != nil || body[0] != '{' {
			return fmt.Errorf("an instance of %s is malformed", address)
		}
		key, err := instance.key()
		if err != nil {
			return fmt.Errorf("%s: %w", address, err)
		}
		s.Objects = append(s.Objects, Object{ObjectID{Instance, address + key, instance.Deposed}, node, shared, body})
	}
	return nil
}

func (r resourceFields) address() (string, Node, error) {
	name := r.Type + "." + r.Name
	switch {
	case r.Type == "" || r.Name == "" || strings.Count(name, ".") != 1:
		return "", "", fmt.Errorf("%q is not a resource's type and name", name)
	case r.Mode == "data":
		name = "data." + name
	case r.Mode != "managed":
		return "", "", fmt.Errorf("%s has the unknown mode %q", name, r.Mode)
	}
	if r.Module == "" {
		return name, Node(name), nil
	}
	module, err := ParseAddress(r.Module)
	if err != nil {
		return "", "", err
	}
	return module.String() + "." + name, module.Node() + Node("."+name), nil
}

func (i instanceFields) key() (string, error) {
	if i.IndexKey == nil || string(i.IndexKey) == "null" {
		return "", nil
	}
	var text string
	if json.Unmarshal(i.IndexKey, &text) == nil {
		return StringKey(text), nil
	}
	var index uint32
	if json.Unmarshal(i.IndexKey, &index) != nil {
		return "", fmt.Errorf("%.40s is not an instance key", i.IndexKey)
	}
	return fmt.Sprintf("[%d]", index), nil
}
