package generate

import (
	"maps"
	"slices"
)

// slots lists where a block can refer to others. A slot that is listed twice is used more.
func (c *config) slots(b *block) []slot {
	switch b.kind {
	case resource:
		return []slot{value, value, replacedBy, replacedBy, dependsOn, triggeredBy, precondition, postcondition, loopsOver, provider}
	case null:
		return []slot{value, value, dependsOn, triggeredBy, loopsOver}
	case privateKey:
		return []slot{provider, provider, dependsOn, triggeredBy, precondition}
	case remoteState:
		return []slot{value, value, dependsOn, precondition, postcondition, loopsOver}
	case archive:
		return []slot{value, loopsOver, loopsOver, dependsOn}
	case local, tls:
		return []slot{value}
	case localMap:
		return slices.Sorted(maps.Keys(b.texts))
	case variable:
		return []slot{validation}
	case output:
		return []slot{value, value, value, dependsOn, precondition}
	case check:
		return []slot{value, value, scopedData}
	case call:
		slots := []slot{dependsOn, loopsOver, provider}
		for _, v := range c.where(func(v *block) bool { return v.folder == b.source && v.isVariable() }) {
			slots = append(slots, slot(v.id))
		}
		return slots
	}
	return nil
}

// allows reports whether a slot of from can refer to the block to.
func (c *config) allows(from *block, s slot, to *block) bool {
	if to == nil || to == from || to.folder != from.folder {
		return false
	}
	switch s {
	case importID:
		return from.has(importID) && (to.isManaged() || to.is(variable) && !to.flags[sensitive])
	case overridden:
		return from.has(overridden) && c.allows(from, value, to)
	}
	if !slices.Contains(c.slots(from), s) {
		return false
	}
	switch s {
	case dependsOn:
		return to.isMovable() || to.isData()
	case triggeredBy: // the engine refuses a resource with no instances
		return to.isManaged() && (to.loop == single || len(to.keys) > 0 && len(to.linksIn(loopsOver)) == 0)
	case loopsOver:
		return (from.loop != single || from.is(archive)) && (to.isMap() || to.is(resource) && to.loop != single)
	case provider:
		return !to.flags[unaliased] && (to.is(builtIn) && !from.is(privateKey) || to.is(tls) && !from.is(resource))
	}
	return !to.is(output, check) && !to.isProvider()
}

// tidy takes away what a change has left without meaning.
func (c *config) tidy() {
	for _, b := range c.blocks {
		// Only the root can import, and an imported object has no input to keep.
		if b.folder != root || b.loop != single || b.flags[ignoreChanges] {
			b.clear(importID)
		}
		if b.is(call) {
			maps.DeleteFunc(b.texts, func(s slot, _ string) bool { return !slices.Contains(c.slots(b), s) })
		}
	}
	for _, b := range c.blocks {
		b.links = slices.DeleteFunc(slices.Clone(b.links), func(l link) bool { return !c.allows(b, l.slot, c.find(l.to)) })
	}
	c.refactorings = slices.DeleteFunc(c.refactorings, func(r refactoring) bool {
		subject := c.find(r.subject)
		return subject != nil && subject.loop == r.oldLoop &&
			(r.oldKey == "" || slices.Contains(subject.keys, r.oldKey) || len(subject.linksIn(loopsOver)) > 0)
	})
}

// needs returns the blocks of its own folder that b comes after. A call counts as one block.
func (c *config) needs(b *block) []*block {
	return c.where(func(other *block) bool {
		inherits := other.flags[unaliased] && other.folder == b.folder && b.is(privateKey, call)
		return inherits || slices.ContainsFunc(b.links, func(l link) bool { return l.to == other.id })
	})
}

// reaches reports whether anything that b needs, however indirectly, fits.
func (c *config) reaches(b *block, fits func(*block) bool) bool {
	seen := map[*block]bool{}
	var visit func(*block) bool
	visit = func(next *block) bool {
		if seen[next] {
			return false
		}
		seen[next] = true
		return fits(next) || slices.ContainsFunc(c.needs(next), visit)
	}
	return slices.ContainsFunc(c.needs(b), visit)
}

func (c *config) hasCycle() bool {
	return slices.ContainsFunc(c.blocks, func(b *block) bool { return c.reaches(b, func(other *block) bool { return other == b }) })
}

// mayBeSensitive errs on the side of yes, because a root output has to say so.
func (c *config) mayBeSensitive(b *block) bool {
	return c.reaches(b, func(other *block) bool {
		return other.flags[sensitive] ||
			other.is(call) && slices.ContainsFunc(c.blocks, func(inner *block) bool { return inner.folder >= other.source && inner.flags[sensitive] })
	})
}
