package graphstate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileBytes is the size of the largest state file that Split reads.
const MaxFileBytes = 1 << 30

const (
	formatVersion = 4
	pullAgain     = "use the output of `terraform state pull`"
)

// Split reads a state file into its objects. A file that is empty, cut short, encrypted or of another
// format is an error, never an empty state. The state keeps no reference to file.
func Split(file []byte) (State, error) {
	fields, resources, err := scanFile(file)
	if err != nil {
		return State{}, err
	}
	if err := checkFormat(fields); err != nil {
		return State{}, err
	}
	var (
		state   State
		outputs map[string]json.RawMessage
		checks  []json.RawMessage
	)
	for name, target := range map[string]any{
		"version": new(int), "terraform_version": &state.EngineVersion, "serial": &state.Serial, "lineage": &state.Lineage,
		"outputs": &outputs, "resources": new([]struct{}), "check_results": &checks,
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
		return State{}, errors.New("the state has no lineage, so no engine wrote it: " + pullAgain)
	}
	state.Objects, err = gather(outputs, resources.objects, checks)
	if err := cmp.Or(resources.err, err); err != nil {
		return State{}, fmt.Errorf("the state is damaged; restore the file from a backup: %w", err)
	}
	return state, nil
}

// scanFile returns the top-level fields. A list of resources is read on the way, and left empty among them.
func scanFile(file []byte) (fields map[string]json.RawMessage, resources resourceList, err error) {
	if file, err = decodeFile(file); err != nil {
		return nil, resources, err
	}
	var top decoder
	top.reset(file)
	isObject := top.peek() == '{' || top.peek() == 'n'
	if top.peek() != '{' {
		top.skip()
	} else {
		fields = map[string]json.RawMessage{}
		top.members(func(quoted []byte) {
			if name := unquote(quoted); name == "resources" && top.peek() == '[' {
				resources, fields[name] = readResources(&top), json.RawMessage("[]")
			} else if fields[name] = top.value(); name == "resources" {
				resources = resourceList{}
			}
		})
	}
	if !top.ended() {
		return nil, resources, fmt.Errorf("the state file is cut short or is not JSON (%w): %s", json.Unmarshal(file, new(struct{})), pullAgain)
	}
	if !isObject {
		return nil, resources, errors.New("the file is not a state file: " + pullAgain)
	}
	return fields, resources, nil
}

// decodeFile returns the text as UTF-8 with no byte order mark.
func decodeFile(file []byte) (text []byte, err error) {
	if len(file) > MaxFileBytes {
		return nil, fmt.Errorf("the state file is larger than %d MiB: split the root", MaxFileBytes>>20)
	}
	if len(file) > 0 && file[0] >= 0xef { // the first byte of any such mark
		if file, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), file); err != nil {
			return nil, fmt.Errorf("read the state file's text: %w", err)
		}
	}
	if len(bytes.TrimSpace(file)) == 0 {
		return nil, errors.New("the state file is empty: " + pullAgain)
	}
	return file, nil
}

func checkFormat(fields map[string]json.RawMessage) error {
	switch version := string(fields["version"]); {
	case fields["encrypted_data"] != nil:
		return errors.New("the state is encrypted by OpenTofu, so it cannot be sliced: migrate it with the `unencrypted` method first")
	case version == "":
		return errors.New("the file is not a state file, because it has no version: " + pullAgain)
	case version != strconv.Itoa(formatVersion):
		return fmt.Errorf("the state has format version %.20s, and only version %d is supported: apply once with Terraform 1.x or OpenTofu", version, formatVersion)
	case fields["resources"] == nil:
		return errors.New("the state has no list of resources: " + pullAgain)
	}
	return nil
}

func gather(outputs map[string]json.RawMessage, instances []Object, checks []json.RawMessage) ([]Object, error) {
	objects := slices.Grow([]Object(nil), len(outputs)+len(instances)+len(checks))
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		address := "output." + name
		objects = append(objects, Object{ObjectID: ObjectID{Kind: Output, Address: address}, Node: Node(address), Body: outputs[name]})
	}
	objects = append(objects, instances...)
	for _, check := range checks {
		var fields struct {
			Address string `json:"config_addr"`
		}
		if err := json.Unmarshal(check, &fields); err != nil || fields.Address == "" {
			return nil, errors.New("a check result has no address")
		}
		objects = append(objects, Object{ObjectID: ObjectID{Kind: CheckResult, Address: fields.Address}, Node: Node(fields.Address), Body: check})
	}
	seen := make(map[ObjectID]struct{}, len(objects))
	for i, object := range objects {
		if seen[object.ObjectID] = struct{}{}; len(seen) == i {
			return nil, fmt.Errorf("%s is listed twice", object.Address)
		}
	}
	return objects, nil
}
