package generate

import (
	"fmt"
	"maps"
	"slices"
)

var fileNames = []string{"main.tf", "main.tf", "more.tf", "data.tf.json"}

// pickCalled is like pick, among the blocks that the engine loads.
func (d *dice) pickCalled(c *config, fits func(*block) bool) *block {
	return d.pick(c, func(b *block) bool { return fits(b) && c.isCalled(b.folder) })
}

func anyBlock(*block) bool { return true }

func (c *config) add(d *dice, k kind, folder int) *block {
	name := d.name(string(k[:1]))
	b := &block{id: name, name: name, kind: k, folder: folder, file: oneOf(d, fileNames...), texts: map[slot]string{}, flags: map[flag]bool{}}
	switch {
	case b.isMap():
		for _, key := range d.keys() {
			b.texts[slot(key)] = d.text()
		}
	case !b.is(call, builtIn, privateKey):
		b.texts[value] = d.text()
	}
	c.blocks = append(c.blocks, b)
	return b
}

// connect makes a slot of b refer to some block, which it returns, or nil if there is none to refer to.
func (c *config) connect(d *dice, b *block, s slot) *block {
	to := d.pick(c, func(to *block) bool { return c.allows(b, s, to) })
	if to != nil {
		b.link(d, s, to)
	}
	return to
}

func (b *block) link(d *dice, s slot, to *block) {
	switch s {
	case provider, loopsOver:
		b.clear(s)
	case dependsOn, triggeredBy:
	default:
		if text := d.text(); !b.has(s) {
			b.texts[s] = text
		}
	}
	b.links = append(b.links, link{s, to.id, d.IntN(1000)})
}

func addBlock(c *config, d *dice) string {
	k := oneOf(d, slices.Concat(c.plugins, c.plugins, slices.Repeat([]kind{resource}, 8), []kind{
		remoteState, remoteState, local, local, localMap, variable, variable, variableMap, output, output, output, check, builtIn, textFile,
	})...)
	folder := oneOf(d, root, root, 1, 2)
	// Modules that loop can hold no provider block, and the instances of an archive would share a file.
	if !c.isCalled(folder) || k == builtIn || k == tls || k == archive {
		folder = root
	}
	b := c.add(d, k, folder)
	if k == tls && d.oneIn(2) && len(c.where(func(other *block) bool { return other.flags[unaliased] })) == 0 {
		b.flags[unaliased] = true
	}
	if slots := c.slots(b); len(slots) > 0 {
		for range oneOf(d, 0, 0, 1, 1, 1, 2) {
			c.connect(d, b, oneOf(d, slots[0], oneOf(d, slots...)))
		}
	}
	return "add " + b.String()
}

func addCall(c *config, d *dice) string {
	const maxCalls = 4 // instances multiply
	folder := oneOf(d, root, root, 1)
	if !c.isCalled(folder) || len(c.where(func(b *block) bool { return b.is(call) })) >= maxCalls {
		return ""
	}
	b := c.add(d, call, folder)
	b.source = folder + 1 + d.IntN(folders-1-folder)
	if len(c.where(func(inner *block) bool { return inner.folder == b.source })) == 0 {
		input, middle, result := c.add(d, variable, b.source), c.add(d, resource, b.source), c.add(d, output, b.source)
		middle.link(d, value, input)
		result.link(d, value, middle)
	}
	slots := c.slots(b)
	c.connect(d, b, oneOf(d, slots[len(slots)-1], oneOf(d, slots...)))
	if reader := d.pick(c, func(reader *block) bool { return c.allows(reader, value, b) }); reader != nil {
		reader.link(d, value, b)
	}
	return "add " + b.String()
}

// removeBlock spares provider blocks, without which the engine cannot delete what they made.
func removeBlock(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return !b.isProvider() })
	if b == nil {
		return ""
	}
	c.remove(b)
	return "remove " + b.String()
}

func changeText(c *config, d *dice) string { return c.setText(d, d.text(), anyBlock) }

func (c *config) setText(d *dice, text string, fits func(*block) bool) string {
	b := d.pickCalled(c, func(b *block) bool { return len(b.texts) > 0 && fits(b) })
	if b == nil {
		return ""
	}
	s := oneOf(d, slices.Sorted(maps.Keys(b.texts))...)
	b.texts[s] = text
	return fmt.Sprintf("set %s of %s to %s", s, b, text)
}

func addLink(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return len(c.slots(b)) > 0 })
	if b == nil {
		return ""
	}
	s := oneOf(d, c.slots(b)...)
	if to := c.connect(d, b, s); to != nil {
		return fmt.Sprintf("refer to %s in %s of %s", to, s, b)
	}
	return ""
}

func removeLink(c *config, d *dice) string {
	b, l := c.takeLink(d)
	if b == nil {
		return ""
	}
	// Some conditions and arguments go with their reference.
	if d.oneIn(2) && l.slot != value {
		b.clear(l.slot)
	}
	return fmt.Sprintf("drop %s from %s of %s", c.find(l.to), l.slot, b)
}

func reverseLink(c *config, d *dice) string {
	b, l := c.takeLink(d)
	if b == nil {
		return ""
	}
	other, s := c.find(l.to), oneOf(d, l.slot, value, dependsOn)
	if !c.allows(other, s, b) {
		return ""
	}
	other.link(d, s, b)
	return fmt.Sprintf("make %s depend on %s, not the reverse", other, b)
}

func (c *config) takeLink(d *dice) (*block, link) {
	b := d.pickCalled(c, func(b *block) bool { return len(b.links) > 0 })
	if b == nil {
		return nil, link{}
	}
	i := d.IntN(len(b.links))
	taken := b.links[i]
	b.links = slices.Delete(b.links, i, i+1)
	return b, taken
}

func passArgument(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return b.is(call) })
	v := d.pick(c, func(v *block) bool { return b != nil && v.isVariable() && v.folder == b.source })
	if v == nil {
		return ""
	}
	b.texts[slot(v.id)] = d.text()
	c.connect(d, b, slot(v.id))
	return fmt.Sprintf("pass %s to %s", v.name, b)
}

func changeRepetition(c *config, d *dice) string {
	b := d.pickCalled(c, (*block).canLoop)
	if b == nil {
		return ""
	}
	b.loop, b.keys = oneOf(d, single, count, count, forEach, forEach), d.keys()
	if b.clear(loopsOver); d.oneIn(2) {
		c.connect(d, b, loopsOver)
	}
	return "change the instances of " + b.String()
}

func changeKeys(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return b.isMap() || b.loop != single })
	switch key := oneOf[slot](d, "a", "b", "c"); {
	case b == nil:
		return ""
	case !b.isMap():
		b.keys = d.keys()
	case b.has(key):
		b.clear(key)
	default:
		b.texts[key] = d.text()
	}
	return "change the keys of " + b.String()
}

func toggleFlag(c *config, d *dice) string {
	f := oneOf(d, createBeforeDestroy, createBeforeDestroy, createBeforeDestroy, ignoreChanges, sensitive, assigned)
	b := d.pickCalled(c, map[flag]func(*block) bool{
		createBeforeDestroy: (*block).isManaged,
		ignoreChanges:       func(b *block) bool { return b.is(resource) },
		sensitive:           func(b *block) bool { return b.is(variable, local, output) },
		assigned:            func(b *block) bool { return b.isVariable() && b.folder == root },
	}[f])
	if b == nil {
		return ""
	}
	b.flags[f] = !b.flags[f]
	return fmt.Sprintf("toggle %s of %s", f, b)
}

func override(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return b.is(resource, remoteState, local, output) })
	switch {
	case b == nil:
		return ""
	case b.has(overridden):
		b.clear(overridden)
		return "stop overriding " + b.String()
	}
	if b.texts[overridden] = d.text(); d.oneIn(2) {
		c.connect(d, b, overridden)
	}
	return "override " + b.String()
}

func changeFile(c *config, d *dice) string {
	b := d.pickCalled(c, anyBlock)
	if b == nil {
		return ""
	}
	b.file = oneOf(d, fileNames...)
	return fmt.Sprintf("put %s in %s", b, b.file)
}
