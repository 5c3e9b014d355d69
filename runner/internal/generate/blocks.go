package generate

import (
	"fmt"
	"strconv"
)

// declare writes a block.
func (c *config) declare(b *block) *element {
	switch {
	case b.isVariable():
		return c.variable(b)
	case b.isProvider():
		return c.provider(b)
	case b.is(check):
		return c.check(b)
	case b.is(call):
		return c.call(b)
	case b.is(local, localMap):
		return withValue(b, c.content(b))
	case b.is(output):
		return withValue(b, c.text(b, value)).
			flag("sensitive", b.flags[sensitive] || b.folder == root && c.mayBeSensitive(b)).
			keywords("depends_on", c.addresses(b, dependsOn)...).
			nest(c.condition(b, precondition, `""`))
	}
	return c.resource(b)
}

// withValue writes a block with only its main argument, which is also all that an override holds.
func withValue(b *block, code string) *element {
	switch b.kind {
	case local, localMap:
		if b.flags[sensitive] {
			code = "sensitive(" + code + ")"
		}
		return newElement("locals").expression(b.name, code)
	case output:
		return newElement("output", b.name).expression("value", code)
	case resource:
		return newElement("resource", string(b.kind), b.name).expression("input", code)
	case null:
		return newElement("resource", string(b.kind), b.name).expression("triggers", "{ word = "+code+" }")
	case privateKey:
		return newElement("resource", string(b.kind), b.name).literal("algorithm", "ED25519")
	case archive:
		return newElement("data", string(b.kind), b.name).literal("type", "zip").literal("output_path", b.name+".zip")
	}
	return readState(b.name, code)
}

// readState reads a state with no outputs, and so returns its defaults.
func readState(name, code string) *element {
	return newElement("data", string(remoteState), name).literal("backend", "local").
		expression("config", fmt.Sprintf("{ path = %q }", emptyStateFile)).expression("defaults", "{ word = "+code+" }")
}

func (c *config) resource(b *block) *element {
	e := c.withLoop(b, withValue(b, c.text(b, value)))
	if b.has(replacedBy) {
		e.expression("triggers_replace", c.text(b, replacedBy))
	}
	for _, address := range c.addresses(b, provider) {
		e.keyword("provider", address)
	}
	if b.is(archive) {
		// Lengths, because an id in the content would make the digest random.
		content := newElement("content").expression("filename", "part.key").expression("content", "length(part.value)")
		e.nest(newElement("dynamic", "source").keyword("iterator", "part").nest(content).
			expression("for_each", fmt.Sprintf("merge({ own = %s }, %s)", c.text(b, value), c.collection(b))))
	}
	lifecycle := newElement("lifecycle").flag("create_before_destroy", b.flags[createBeforeDestroy]).
		keywords("replace_triggered_by", c.addresses(b, triggeredBy)...).nest(c.condition(b, precondition, `""`))
	if b.flags[ignoreChanges] {
		lifecycle.keywords("ignore_changes", "input")
	}
	self := "self.output"
	if b.isData() {
		self = "self.outputs.word"
	}
	return e.nest(lifecycle.nest(c.condition(b, postcondition, self)))
}

func (c *config) withLoop(b *block, e *element) *element {
	switch {
	case b.loop == forEach:
		e.expression("for_each", c.collection(b))
	case b.loop == count && len(b.linksIn(loopsOver)) > 0:
		e.expression("count", "length("+c.collection(b)+")")
	case b.loop == count:
		e.expression("count", strconv.Itoa(len(b.keys)))
	}
	return e.keywords("depends_on", c.addresses(b, dependsOn)...)
}

// condition writes the block of a slot that guards own and what the slot refers to. It is empty if the
// slot is not in use.
func (c *config) condition(b *block, s slot, own string) *element {
	e := newElement(string(s))
	if !b.has(s) {
		return e
	}
	// The engine refuses a condition that refers to nothing.
	code := fmt.Sprintf(`!strcontains(join("", [terraform.workspace, %s, %s]), %q)`, own, c.text(b, s), spoiled)
	return e.expression("condition", code).literal("error_message", "The value is spoiled.")
}

func (c *config) variable(b *block) *element {
	e := newElement("variable", b.name).flag("sensitive", b.flags[sensitive])
	if !b.isMap() {
		e.keyword("type", "string").nest(c.condition(b, validation, b.address()))
	} else {
		e.keyword("type", "map(string)")
	}
	switch {
	case b.flags[assigned]:
		return e
	case b.isMap():
		return e.set("default", c.content(b), b.texts)
	}
	return e.literal("default", b.texts[value])
}

func (c *config) provider(b *block) *element {
	e := newElement("provider", string(b.kind))
	if !b.flags[unaliased] {
		e.literal("alias", b.name)
	}
	if b.is(tls) {
		// Nothing that is generated makes a request.
		e.nest(newElement("proxy").literal("url", "http://127.0.0.1:1").expression("username", c.text(b, value)))
	}
	return e
}

// check writes an assertion that ordinary edits often fail, which is only a warning.
func (c *config) check(b *block) *element {
	e, own := newElement("check", b.name), "terraform.workspace"
	if b.has(scopedData) {
		e.nest(readState(b.name, c.text(b, scopedData)))
		own = fmt.Sprintf("data.%s.%s.outputs.word", remoteState, b.name)
	}
	code := fmt.Sprintf(`!strcontains(join("", [%s, %s]), "v1")`, own, c.text(b, value))
	return e.nest(newElement("assert").expression("condition", code).literal("error_message", "The value is the first."))
}

func (c *config) call(b *block) *element {
	source := "./" + folderPath(b.source, "")
	if b.folder != root {
		source = "." + source
	}
	e := c.withLoop(b, newElement("module", b.name).literal("source", source))
	for _, l := range b.linksIn(provider) {
		to := c.find(l.to)
		e.set("providers", fmt.Sprintf("{ %s = %s }", to.kind, to.address()), map[kind]string{to.kind: to.address()})
	}
	for _, v := range c.where(func(v *block) bool { return b.has(slot(v.id)) }) {
		code := c.text(b, slot(v.id))
		if v.isMap() { // the literal is a key too, so that editing it changes the instances inside
			code = fmt.Sprintf(`{ a = %s, %s = "fixed" }`, code, b.texts[slot(v.id)])
		}
		e.expression(v.name, code)
	}
	return e
}

func (r refactoring) declare() *element {
	if r.to == "" {
		return newElement("removed").keyword("from", r.from).nest(newElement("lifecycle").set("destroy", "false", false))
	}
	return newElement("moved").keyword("from", r.from).keyword("to", r.to)
}
