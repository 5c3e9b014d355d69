package generate

import (
	"fmt"
	"slices"
	"strings"
)

// The places in a unit's code that edits fill in.
const (
	stampSlot  = "<stamp>"
	repeatSlot = "<repeat>"
)

// unit is one block of an estate's root, with the folder of its module if it is a call.
type unit struct {
	address string
	kind    unitKind
	// table is where the keys of its for_each come from, and filtered is set if it may lack some of them.
	table    string
	filtered bool

	files         map[string]string
	stamp, repeat string
}

type unitKind int

const (
	unreadUnit unitKind = iota
	resourceUnit
	dataUnit
	moduleUnit
)

// author writes the code of one unit, which may refer to the earlier ones.
type author struct {
	*dice
	*estate
	unit
	// row is how the body names its own row of the table, if it has one.
	row string
}

func (e *estate) newUnit(d *dice) unit {
	a := &author{dice: d, estate: e, unit: unit{files: map[string]string{}, stamp: "v1"}}
	write := oneOf(d, a.resourceLoop, a.resourceLoop, a.resourceLoop, a.moduleLoop, a.moduleLoop, a.dataLoop, a.reader, a.reader, a.leaf)
	a.files["main.tf"] = write(d.name("u"))
	return a.unit
}

func (a *author) resourceLoop(name string) string {
	a.address, a.kind = "terraform_data."+name, resourceUnit
	return a.resource(name, a.forEach())
}

func (a *author) reader(name string) string {
	switch a.address = name; a.IntN(5) {
	case 0:
		return hclBlock(fmt.Sprintf("output %q", name), "value = "+a.value(), "sensitive = true")
	case 1:
		return hclBlock(fmt.Sprintf("check %q", name), hclCondition("assert", a.value(), `"2"`))
	case 2:
		return a.dataSource(name, "")
	}
	a.address, a.kind = "terraform_data."+name, resourceUnit
	return a.resource(name, "")
}

// leaf has no readers, so edits can change how it repeats.
func (a *author) leaf(name string) string {
	a.address, a.unit.repeat = "terraform_data."+name, a.dice.repeat()
	return hclBlock(fmt.Sprintf(`resource "terraform_data" %q`, name), repeatSlot, "input = "+a.value())
}

func (d *dice) repeat() string {
	return oneOf(d, "# once", "count = 2", "for_each = {}", "for_each = { a = 1 }", `for_each = toset(["a", "b"])`)
}

func (a *author) resource(name, forEach string) string {
	var trigger string
	if other, ok := a.earlier(resourceUnit); ok && a.oneIn(4) {
		switch {
		case other.table == "":
			trigger = other.address
		case other.table == a.table && !other.filtered:
			trigger = other.address + "[each.key]"
		}
	}
	if trigger != "" {
		trigger = fmt.Sprintf("replace_triggered_by = [%s%s]", trigger, oneOf(a.dice, "", ".id", ".output"))
	}
	return hclBlock(fmt.Sprintf(`resource "terraform_data" %q`, name), forEach,
		"input = "+a.value(), a.maybe(2, "triggers_replace = "+a.value()), a.dependsOn(6),
		hclBlock("lifecycle", trigger, a.maybe(6, "create_before_destroy = true"), a.maybe(10, "ignore_changes = [input]"),
			a.maybe(5, hclCondition("precondition", a.value(), forbidden)), a.maybe(5, hclCondition("postcondition", "self.output", forbidden))))
}

func (a *author) dataLoop(name string) string {
	a.address, a.kind = "data.terraform_remote_state."+name, dataUnit
	return a.dataSource(name, a.forEach())
}

func (a *author) dataSource(name, forEach string) string {
	return hclData(name, oneOf(a.dice, a.value(), `"fixed"`), forEach, a.dependsOn(2),
		a.maybe(3, hclBlock("lifecycle", hclCondition("precondition", a.value(), forbidden))))
}

func (a *author) forEach() string {
	a.table = oneOf(a.dice, a.loops[0], a.loops[0], a.loops[1])
	over := a.table
	a.row = "each.value"
	switch other, found := a.earlier(resourceUnit, moduleUnit); {
	case found && other.table != "" && a.oneIn(3):
		over, a.table, a.filtered = other.address, other.table, other.filtered
		a.row = a.table + "[each.key]"
	case a.oneIn(4):
		a.filtered = true
		over = fmt.Sprintf(oneOf(a.dice, "{ for k, v in %s : k => v if v.on }", "merge([for k, v in %s : { (k) = v } if v.on]...)",
			"{ for item in flatten([for k, v in %s : [{ key = k, row = v }]]) : item.key => item.row if item.row.on }"), a.table)
	case a.oneIn(3):
		over, a.row = fmt.Sprintf(oneOf(a.dice, "toset(keys(%s))", "toset([for k, v in %s : k])"), a.table), a.table+"[each.key]"
	}
	return "for_each = " + over
}

// earlier picks a unit of one of some kinds.
func (a *author) earlier(kinds ...unitKind) (unit, bool) {
	fitting := slices.DeleteFunc(slices.Clone(a.units), func(u unit) bool { return !slices.Contains(kinds, u.kind) })
	if len(fitting) == 0 {
		return unit{}, false
	}
	return oneOf(a.dice, fitting...), true
}

func (a *author) dependsOn(odds int) string {
	other, found := a.earlier(resourceUnit, moduleUnit)
	if !found || a.oneIn(3) {
		other.address = "terraform_data.hub"
	}
	return a.maybe(odds, "depends_on = ["+other.address+"]")
}

func (d *dice) maybe(odds int, code string) string {
	if d.oneIn(odds) {
		return code
	}
	return ""
}

// value returns an expression of any type.
func (a *author) value() string {
	other, found := a.earlier(resourceUnit, dataUnit, moduleUnit)
	switch n := a.IntN(10); {
	case n < 5 && found:
		return a.read(other)
	case n < 8 && a.row != "":
		return strings.ReplaceAll(oneOf(a.dice,
			"ROW.size", "ROW.size", "ROW", `try(ROW.tag, "untagged")`, `lookup(ROW, "tag", null)`, `"${ROW.size}-`+stampSlot+`"`,
			"merge(ROW, { hub = terraform_data.hub.id })", "ROW.on ? ROW.size : null", "sensitive(ROW.size)",
		), "ROW", a.row)
	case n < 9:
		return "terraform_data.hub." + a.attribute()
	}
	return fmt.Sprintf(oneOf(a.dice, "length(%s)", `%s["a"].size`, "[for k, v in %s : k if v.on]"), a.loops[0])
}

// attribute names one that resources and modules both have.
func (d *dice) attribute() string { return oneOf(d, "id", "id", "input", "output", "triggers_replace") }

func (a *author) read(other unit) string {
	attribute := a.attribute()
	if other.kind == dataUnit {
		attribute = "outputs.value"
	}
	var forms []string
	switch {
	case other.table == "":
		forms = []string{"LOOP.ATTRIBUTE"}
	case a.table != "" && !a.oneIn(4):
		if forms = []string{"try(LOOP[each.key].ATTRIBUTE, null)"}; other.table == a.table && !other.filtered {
			forms = append(forms, "LOOP[each.key].ATTRIBUTE", "LOOP[each.key].ATTRIBUTE")
		}
	default:
		forms = []string{
			`try(LOOP["b"].ATTRIBUTE, null)`, "values(LOOP)[*].ATTRIBUTE", "keys(LOOP)", "{ for k, v in LOOP : k => v.ATTRIBUTE }",
			`[for k, v in LOOP : v.ATTRIBUTE if k != "a"]`, "[for k, v in " + other.table + " : LOOP[k].ATTRIBUTE if v.on]",
		}
		if other.table == a.loops[0] {
			forms = append(forms, `LOOP["a"].ATTRIBUTE`, `LOOP["a"].ATTRIBUTE`, `lookup(LOOP, "a", null).ATTRIBUTE`)
		}
	}
	return strings.NewReplacer("LOOP", other.address, "ATTRIBUTE", attribute).Replace(oneOf(a.dice, forms...))
}

// hclBlock leaves out empty lines, and is itself empty without any.
func hclBlock(header string, lines ...string) string {
	if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) == 0 {
		return ""
	}
	body := strings.ReplaceAll(strings.TrimSpace(strings.Join(lines, "\n")), "\n\n", "\n")
	return header + " {\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n}\n"
}

// hclCondition fails for one text, whatever its type.
func hclCondition(kind, value, rejected string) string {
	return hclBlock(kind, fmt.Sprintf("condition = try(tostring(%s), null) != %s", value, rejected), `error_message = "Rejected."`)
}

func hclData(name, value string, more ...string) string {
	return hclBlock(fmt.Sprintf(`data "terraform_remote_state" %q`, name), append([]string{
		`backend = "local"`, fmt.Sprintf("config = { path = %q }", emptyStateFile), "defaults = { value = [" + value + "] }",
	}, more...)...)
}
