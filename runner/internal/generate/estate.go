package generate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// Estates draws recipes of a second family: loops over tables, around a hub. Their edits change values and
// keys and leave the wiring alone, which is when a slice can leave out some dependents and instances.
func Estates(edits int) *rapid.Generator[Recipe] {
	const units = 7
	return rapid.Map(Recipes(edits), func(r Recipe) Recipe {
		r.Estate, r.Base = true, r.Base[:units]
		return r
	})
}

// estate is a configuration of that family.
type estate struct {
	tables map[string]table
	// loops lists the tables that units may loop over. Only the first is sure to have the anchor.
	loops []string
	hub   struct{ input, trigger string }
	// looseType and defaultTag are part of the types of the root's variables.
	looseType, defaultTag string
	units                 []unit
	broken                bool
}

func newEstate(gene Gene) *estate {
	d := newDice(gene, 0)
	e := &estate{tables: map[string]table{}, looseType: "any", defaultTag: "none"}
	e.hub.input, e.hub.trigger = `"1"`, `"1"`
	e.loops = []string{typedTable, looseTable, yamlTable, jsonTable, mixedTable, mixedTable, mergedTable}
	d.Shuffle(len(e.loops), func(i, j int) { e.loops[i], e.loops[j] = e.loops[j], e.loops[i] })
	e.loops = e.loops[:2]
	for _, name := range []string{typedTable, looseTable, yamlTable, jsonTable, mixedTable} {
		e.tables[name] = table{anchor: {size: `"1"`, on: true, ports: portNames[:2]}}
		for len(e.tables[name]) < 3 {
			e.tables[name][oneOf(d, tableKeys...)] = d.row(name)
		}
	}
	return e
}

func (e *estate) clone() *estate {
	twin := *e
	twin.units, twin.tables = slices.Clone(e.units), map[string]table{}
	for name, rows := range e.tables {
		twin.tables[name] = maps.Clone(rows)
	}
	return &twin
}

func (r Recipe) buildEstate() (edits []Edit) {
	e := newEstate(r.Plugins)
	for _, gene := range r.Base {
		e.units = append(e.units, e.newUnit(newDice(gene, 0)))
	}
	for _, step := range r.Edits {
		edit, head := Edit{Base: e.render()}, e
		for _, gene := range step {
			if !head.broken {
				var made string
				head, made = head.after(gene)
				edit.Changes = append(edit.Changes, made)
			}
		}
		edit.Head, edit.Breaking = head.render(), head.broken
		if edits = append(edits, edit); !edit.Breaking {
			e = head
		}
	}
	return edits
}

// after returns the estate that the gene makes of e, with the first change that has an effect.
func (e *estate) after(gene Gene) (*estate, string) {
	before := e.render()
	for attempt := 0; ; attempt++ {
		next := e.clone()
		if made := next.change(newDice(gene, attempt)); !next.render().Equal(before) {
			return next, made
		}
	}
}

const estateInputs = `variable "typed" {
  type = map(object({ size = string, tag = optional(string, %q), on = bool, ports = optional(set(string), []) }))
  validation {
    condition     = alltrue([for row in var.typed : row.size != %s])
    error_message = "Bad size."
  }
}
variable "loose" { type = %s }
locals {
  yaml   = yamldecode(file("${path.module}/table.yaml"))
  json   = jsondecode(file("table.json"))
  merged = merge(local.yaml, { extra = { size = "1", tag = terraform_data.hub.output, on = true, ports = ["p"] } })
  mixed  = %s
}
resource "terraform_data" "bystander" {}
resource "terraform_data" "hub" {
  input            = %s
  triggers_replace = %s
}
`

func (e *estate) render() Tree {
	files := map[string]string{
		emptyStateFile:     emptyState,
		"inputs.tf":        fmt.Sprintf(estateInputs, e.defaultTag, forbidden, e.looseType, e.tables[mixedTable].hcl(), e.hub.input, e.hub.trigger),
		"terraform.tfvars": fmt.Sprintf("typed = %s\nloose = %s\n", e.tables[typedTable].hcl(), e.tables[looseTable].hcl()),
		"table.yaml":       e.tables[yamlTable].yaml(),
		"table.json":       e.tables[jsonTable].json(),
	}
	for _, u := range e.units {
		for name, code := range u.files {
			files[name] += strings.NewReplacer(stampSlot, u.stamp, repeatSlot, u.repeat).Replace(code)
		}
	}
	return Tree{Files: files}
}
