package generate

import (
	"fmt"
	"slices"
	"strings"
)

// spoiled is the text that every condition refuses. No random id can spell it.
const spoiled = "spoiled"

// spoilValue fails any condition that the value flows into.
func spoilValue(c *config, d *dice) string {
	c.broken = true
	return c.setText(d, spoiled, func(b *block) bool {
		return slices.ContainsFunc(c.blocks, func(guard *block) bool {
			guards := guard.has(precondition) || guard.has(postcondition) || guard.has(validation)
			return guards && (guard == b || c.reaches(guard, func(other *block) bool { return other == b }))
		})
	})
}

func leaveDangling(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool {
		return slices.ContainsFunc(c.blocks, func(reader *block) bool { return slices.Contains(c.needs(reader), b) })
	})
	if b == nil {
		return ""
	}
	c.broken, b.missing = true, true
	return fmt.Sprintf("remove %s, but not what refers to it", b)
}

// reviveMoved declares a resource that a moved or removed block says is gone.
func reviveMoved(c *config, d *dice) string {
	if len(c.refactorings) == 0 {
		return ""
	}
	r := oneOf(d, c.refactorings...)
	name, ok := strings.CutPrefix(r.from, string(resource)+".")
	if !ok || r.subject != "" {
		return ""
	}
	b := c.add(d, resource, r.folder)
	c.broken, b.name = true, name
	return "declare " + b.String() + " again"
}

func passUnknownArgument(c *config, d *dice) string {
	b := d.pickCalled(c, func(b *block) bool { return b.is(call) })
	if b == nil {
		return ""
	}
	v := c.add(d, variable, b.source)
	c.broken, v.missing, b.texts[slot(v.id)] = true, true, d.text()
	return fmt.Sprintf("pass %s to %s, which has no such variable", v.name, b)
}

// closeCycle may also make a loop through a module call that is no cycle, because the output does not
// depend on the argument.
func closeCycle(c *config, d *dice) string {
	made := addLink(c, d)
	if c.broken = true; made == "" || !c.hasCycle() {
		return ""
	}
	return made + ", closing a cycle"
}
