package generate

import (
	"fmt"
	"slices"
)

// move adds a moved block. It stays after the move is finished, unless a later one contradicts it.
func (c *config) move(r refactoring) string {
	c.refactorings = slices.DeleteFunc(c.refactorings, func(old refactoring) bool {
		return old.folder == r.folder && (old.from == r.from || old.to == r.to)
	})
	c.refactorings = append(c.refactorings, r)
	return fmt.Sprintf("move %s to %s", folderPath(r.folder, r.from), r.to)
}

func rename(c *config, d *dice) string {
	b := d.pickCalled(c, (*block).isMovable)
	if b == nil {
		return ""
	}
	from := b.address()
	b.name = d.name(b.name[:1])
	return c.move(refactoring{folder: b.folder, from: from, to: b.address()})
}

var firstKey = map[loop]string{single: "", count: "[0]", forEach: `["a"]`}

// moveInstance changes how a block loops, and carries one instance over.
func moveInstance(c *config, d *dice) string {
	b := d.pickCalled(c, (*block).isMovable)
	if b == nil {
		return ""
	}
	r := refactoring{folder: b.folder, from: b.address() + firstKey[b.loop], subject: b.id, oldLoop: b.loop}
	if b.loop = oneOf(d, single, count, forEach); b.loop == r.oldLoop {
		return ""
	}
	b.keys = oneOf(d, []string{"a"}, []string{"a", "b"})
	b.clear(loopsOver)
	r.to = b.address() + firstKey[b.loop]
	return c.move(r)
}

func moveKey(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool {
		return b.isMovable() && b.loop == forEach && len(b.keys) > 0 && len(b.linksIn(loopsOver)) == 0
	})
	if b == nil {
		return ""
	}
	old, key := b.keys[0], d.name("k")
	b.keys = append(slices.Clone(b.keys[1:]), key)
	instance := func(key string) string { return fmt.Sprintf("%s[%q]", b.address(), key) }
	return c.move(refactoring{folder: b.folder, from: instance(old), to: instance(key), subject: b.id, oldLoop: forEach, oldKey: old})
}

func moveIntoModule(c *config, d *dice) string {
	via := d.pickCalled(c, func(b *block) bool { return b.is(call) })
	b := d.pick(c, func(b *block) bool {
		return via != nil && b.isMovable() && b.folder == via.folder && (!b.is(call) || b.source > via.source)
	})
	if b == nil {
		return ""
	}
	from := b.address()
	b.folder, b.name = via.source, d.name(b.name[:1])
	c.connect(d, b, value)
	return c.move(refactoring{folder: via.folder, from: from, to: via.address() + firstKey[via.loop] + "." + b.address()})
}

func moveOutOfModule(c *config, d *dice) string {
	via := d.pickCalled(c, func(b *block) bool { return b.is(call) })
	b := d.pick(c, func(b *block) bool { return via != nil && b.isMovable() && b.folder == via.source })
	if b == nil {
		return ""
	}
	from := via.address() + firstKey[via.loop] + "." + b.address()
	b.folder, b.name = via.folder, d.name(b.name[:1])
	c.connect(d, b, value)
	return c.move(refactoring{folder: via.folder, from: from, to: b.address()})
}

func forget(c *config, d *dice) string {
	b := d.pickCalled(c, (*block).isMovable)
	if b == nil {
		return ""
	}
	c.remove(b)
	c.refactorings = append(c.refactorings, refactoring{folder: b.folder, from: b.address()})
	return "forget " + b.String()
}

func adopt(c *config, d *dice) string {
	b := c.add(d, resource, root)
	b.texts[importID] = d.text()
	c.connect(d, b, oneOf(d, importID, value))
	b.flags[createBeforeDestroy] = d.oneIn(3)
	return "import " + b.String()
}

func dropRefactoring(c *config, d *dice) string {
	if len(c.refactorings) == 0 {
		return ""
	}
	i := d.IntN(len(c.refactorings))
	dropped := c.refactorings[i]
	c.refactorings = slices.Delete(c.refactorings, i, i+1)
	return "drop the block about " + folderPath(dropped.folder, dropped.from)
}
