package graphstate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Join writes s as a state file, laid out and ordered as the engine would.
func (s State) Join() ([]byte, error) {
	outputs := map[string]json.RawMessage{}
	var instances, checks []Object
	for _, object := range s.Objects {
		switch object.Kind {
		case Output:
			outputs[strings.TrimPrefix(object.Address, "output.")] = object.Body
		case Instance:
			instances = append(instances, object)
		case CheckResult:
			checks = append(checks, object)
		}
	}
	resources, err := joinResources(instances)
	if err != nil {
		return nil, err
	}
	fields := map[string]json.RawMessage{
		"version": json.RawMessage(strconv.Itoa(formatVersion)), "terraform_version": encodeString(s.EngineVersion),
		"serial": strconv.AppendInt(nil, s.Serial, 10), "lineage": encodeString(s.Lineage),
		"outputs": encodeObject(outputs), "resources": resources, "check_results": joinChecks(checks),
	}
	maps.Copy(fields, s.Unknown)
	var file bytes.Buffer
	compact := encodeObject(fields, "version", "terraform_version", "serial", "lineage", "outputs", "resources", "check_results")
	if err := json.Indent(&file, compact, "", "  "); err != nil {
		return nil, fmt.Errorf("write the state file: %w", err)
	}
	file.WriteByte('\n')
	return file.Bytes(), nil
}

func joinChecks(checks []Object) json.RawMessage {
	if len(checks) == 0 {
		return json.RawMessage("null")
	}
	slices.SortFunc(checks, func(a, b Object) int { return bytes.Compare(a.Body, b.Body) })
	bodies := make([][]byte, len(checks))
	for i, check := range checks {
		bodies[i] = check.Body
	}
	return encodeList(bodies)
}

type placedInstance struct {
	Object
	resource resourceFields
	index    int    // -1 without a key
	key      string // "" without for_each
}

func (a placedInstance) compareResource(b placedInstance) int {
	return cmp.Or(cmp.Compare(a.resource.Module, b.resource.Module), cmp.Compare(a.resource.Mode, b.resource.Mode),
		cmp.Compare(a.resource.Type, b.resource.Type), cmp.Compare(a.resource.Name, b.resource.Name))
}

func place(object Object, fields *decoder) (placed placedInstance, err error) {
	placed = placedInstance{Object: object, index: -1}
	var instance instanceFields
	if placed.resource, err = fields.resourceOf(object.Resource); err == nil {
		instance, err = fields.instanceOf(object.Body)
	}
	if err != nil {
		return placed, fmt.Errorf("write %s to the state file: %w", object.Address, err)
	}
	if bytes.HasPrefix(instance.IndexKey, []byte(`"`)) {
		placed.key, placed.index = unquote(instance.IndexKey), math.MaxInt // the empty key is not the same as none
	} else if index, err := strconv.Atoi(string(instance.IndexKey)); err == nil {
		placed.index = index
	}
	return placed, nil
}

func joinResources(objects []Object) (json.RawMessage, error) {
	var fields decoder
	instances := make([]placedInstance, len(objects))
	for i, object := range objects {
		var err error
		if instances[i], err = place(object, &fields); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(instances, func(a, b placedInstance) int {
		return cmp.Or(a.compareResource(b), cmp.Compare(a.key, b.key), cmp.Compare(a.index, b.index), cmp.Compare(a.Deposed, b.Deposed))
	})
	var resources, bodies [][]byte
	for i, instance := range instances {
		bodies = append(bodies, instance.Body)
		if i+1 == len(instances) || instance.compareResource(instances[i+1]) != 0 {
			shared := bytes.TrimSuffix(instance.Resource, []byte("}"))
			resources = append(resources, fmt.Appendf(nil, `%s,"instances":%s}`, shared, encodeList(bodies)))
			bodies = nil
		}
	}
	return encodeList(resources), nil
}

// encodeObject writes the fields named in first in that order, then the rest by name. Unlike
// json.Marshal, it leaves the values' bytes alone.
func encodeObject(fields map[string]json.RawMessage, first ...string) json.RawMessage {
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(name string) bool { return slices.Contains(first, name) })
	var members [][]byte
	for _, name := range slices.Concat(first, rest) {
		if value, ok := fields[name]; ok {
			members = append(members, slices.Concat(encodeString(name), []byte(":"), value))
		}
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
}

func encodeList(items [][]byte) json.RawMessage {
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}

func encodeString(text string) []byte {
	encoded, _ := json.Marshal(text) // a string always encodes
	return encoded
}
