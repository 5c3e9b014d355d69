package generate

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The references by which an estate's tables are read. Each comes from another kind of source.
const (
	typedTable  = "var.typed"
	looseTable  = "var.loose"
	yamlTable   = "local.yaml"
	jsonTable   = "local.json"
	mixedTable  = "local.mixed"  // written in HCL, so its tags can be expressions
	mergedTable = "local.merged" // the YAML table and one more row, which cannot be edited by itself
)

// anchor is the key that code names outright.
const anchor = "a"

// forbidden is the size that conditions reject.
const forbidden = `"bad"`

var (
	tableKeys = []string{"b", "c", "d", "e.f", `g"]`, "${h}", "é ü", "0"}
	portNames = []string{"p", "q", "r"}
)

// row is one entry of a table. Its fields hold JSON, which YAML and HCL read too.
type row struct {
	size, tag string // an empty tag is left out
	on        bool
	ports     []string
}

type table map[string]row

func (d *dice) row(in string) row {
	return row{size: d.size(), tag: d.tag(in), on: !d.oneIn(3), ports: d.ports()}
}

func (d *dice) size() string { return oneOf(d, `"1"`, `"2"`, `"3"`, "1", "2") }

func (d *dice) tag(in string) string {
	if in == mixedTable && !d.oneIn(3) {
		return oneOf(d, "terraform_data.hub.id", "terraform_data.hub.output", "terraform_data.hub.input", `sensitive("x")`)
	}
	return oneOf(d, "", `"x"`, `"y"`)
}

func (d *dice) ports() []string {
	return slices.DeleteFunc(slices.Clone(portNames), func(string) bool { return d.oneIn(2) })
}

func (r row) String() string {
	text := fmt.Sprintf(`{"size": %s, "on": %t, "ports": %s`, r.size, r.on, asJSON(append([]string{}, r.ports...)))
	if r.tag != "" {
		text += `, "tag": ` + r.tag
	}
	return text + "}"
}

func (t table) keys() []string { return slices.Sorted(maps.Keys(t)) }

func (t table) lines() (lines []string) {
	for _, key := range t.keys() {
		lines = append(lines, fmt.Sprintf("%s: %s", asJSON(key), t[key]))
	}
	return lines
}

func (t table) json() string { return "{\n  " + strings.Join(t.lines(), ",\n  ") + "\n}" }

func (t table) hcl() string { return strings.ReplaceAll(t.json(), "${", "$${") }

func (t table) yaml() string {
	if len(t) == 0 {
		return "{}"
	}
	return strings.Join(t.lines(), "\n")
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // only strings are given
	return string(text)
}
