package generate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// text returns the expression of a slot that holds a string: its literal, and all that it refers to.
func (c *config) text(b *block, s slot) string {
	parts := []string{b.texts[s]}
	for _, l := range b.linksIn(s) {
		parts = append(parts, "${"+c.reference(l)+"}")
	}
	if s != precondition && s != postcondition {
		parts = append(parts, map[loop][]string{count: {"${count.index}"}, forEach: {"${each.value}"}}[b.loop]...)
	}
	return `"` + strings.Join(parts, "-") + `"`
}

// reference returns a string that depends on the link's target.
func (c *config) reference(l link) string {
	to := c.find(l.to)
	choose := func(forms ...string) string { return forms[l.form%len(forms)] }
	address, key := to.address(), strconv.Quote(choose("a", "b", "c"))
	if l.slot == importID && to.isManaged() {
		return "length([" + address + "])" // an id must be known, whatever happens to the resource
	}
	switch to.kind {
	case localMap, variableMap:
		return choose(
			fmt.Sprintf(`lookup(%s, %s, "none")`, address, key),
			fmt.Sprintf(`try(%s[%s], "none")`, address, key),
			fmt.Sprintf(`join("+", values(%s))`, address),
			fmt.Sprintf(`join("+", keys(%s))`, address))
	case textFile:
		name := `"${path.module}/` + to.name + `.txt"`
		return choose("file("+name+")", "templatefile("+name+`, { word = "w" })`, "filemd5("+name+")", `length(fileset(path.module, "*.txt"))`)
	case resource:
		return to.attribute(l, choose("id", "output", "input", "id", "output"))
	case remoteState:
		return to.attribute(l, "outputs.word")
	case null:
		return to.attribute(l, "triggers.word")
	case privateKey:
		return to.attribute(l, "algorithm")
	case archive:
		return to.attribute(l, "output_md5")
	case call:
		outputs := c.where(func(b *block) bool { return b.is(output) && b.folder == to.source })
		if len(outputs) == 0 || l.form%5 == 0 {
			return "jsonencode(" + address + ")"
		}
		return to.attribute(l, outputs[l.form/5%len(outputs)].name)
	}
	return address
}

// attribute reads an attribute of one instance, or of all.
func (b *block) attribute(l link, name string) string {
	address, all := b.address(), l.form/7%3 == 0
	switch {
	case b.loop == single:
		return address + "." + name
	case b.loop == count && all:
		return fmt.Sprintf(`join("+", %s[*].%s)`, address, name)
	case b.loop == count:
		return fmt.Sprintf(`try(%s[%d].%s, "none")`, address, l.form%2, name)
	case all:
		return fmt.Sprintf(`join("+", [for one in %s : one.%s])`, address, name)
	}
	return fmt.Sprintf(`try(%s[%q].%s, "none")`, address, []string{"a", "b"}[l.form%2], name)
}

// collection returns the map or set of strings that a block loops over. Its keys are always known.
func (c *config) collection(b *block) string {
	over := b.linksIn(loopsOver)
	switch {
	case len(over) == 0 && len(b.keys) == 0:
		return "{}"
	case len(over) == 0:
		return `toset(["` + strings.Join(b.keys, `", "`) + `"])`
	case c.find(over[0].to).isMap():
		return c.find(over[0].to).address()
	}
	return fmt.Sprintf("{ for key, one in %s : key => one.id }", c.find(over[0].to).address())
}

// content returns the value of a local or a variable.
func (c *config) content(b *block) string {
	if !b.isMap() {
		return c.text(b, value)
	}
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(b.texts)) {
		entries = append(entries, fmt.Sprintf("%s = %s", key, c.text(b, key)))
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

func (c *config) addresses(b *block, s slot) (all []string) {
	for _, l := range b.linksIn(s) {
		to := c.find(l.to)
		if s == triggeredBy && to.loop == single && l.form%2 == 0 {
			all = append(all, to.address()+".id")
		} else {
			all = append(all, to.address())
		}
	}
	return all
}
