package generate

import (
	"fmt"
	"strings"
)

// change edits the estate, perhaps to no effect, and says what it did.
func (e *estate) change(d *dice) string {
	switch n := d.IntN(100); {
	case n < 66:
		return e.changeTable(d)
	case n < 78:
		e.hub.input = d.size()
		return "set the hub's input"
	case n < 83:
		e.hub.trigger = d.size()
		return "replace the hub"
	case n < 87:
		e.looseType = oneOf(d, "any", "map(object({ size = any, tag = optional(any), on = bool, ports = list(string) }))")
		e.defaultTag = oneOf(d, "none", "other")
		return "change the types of the variables"
	case len(e.units) == 0:
		return ""
	}
	u := &e.units[d.IntN(len(e.units))]
	if u.repeat != "" {
		u.repeat = d.repeat()
		return fmt.Sprintf("repeat %s by %q", u.address, u.repeat)
	}
	u.stamp = d.text()
	return "change a constant in " + u.address
}

func (e *estate) changeTable(d *dice) string {
	which := d.IntN(len(e.loops))
	name := sourceOf(e.loops[which])
	rows, anchored := e.tables[name], name == sourceOf(e.loops[0])
	key, n := oneOf(d, tableKeys...), d.IntN(100)
	if len(rows) == 0 || n < 18 {
		rows[key] = d.row(name)
		return fmt.Sprintf("set %s[%q]", name, key)
	}
	key = oneOf(d, rows.keys()...)
	r, named := rows[key], anchored && key == anchor
	var what string
	switch {
	case n < 30:
		delete(rows, key)
		e.broken = named
		return fmt.Sprintf("remove %s[%q]", name, key)
	case n < 35 && !anchored:
		clear(rows)
		return "empty " + name
	case n < 39:
		r.size, what, e.broken = forbidden, "spoil the size", true
	case n < 45:
		if r.size, what = strings.Trim(r.size, `"`), "change the type of the size"; r.size == rows[key].size {
			r.size = asJSON(r.size)
		}
	case n < 55 && !named:
		r.on, what = !r.on, "flip the switch"
	case n < 67:
		r.ports, what = d.ports(), "change the ports"
	case n < 82:
		r.tag, what = d.tag(name), "change the tag"
	default:
		r.size, what = d.size(), "change the size"
	}
	rows[key] = r
	return fmt.Sprintf("%s of %s[%q]", what, name, key)
}

func sourceOf(table string) string {
	if table == mergedTable {
		return yamlTable
	}
	return table
}
