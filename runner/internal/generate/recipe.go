// Package generate makes random configurations and sequences of edits to them, for tests that hold a
// slice against the engine's full plan. It runs no engine, and shares no code with the slicer.
package generate

import (
	"pgregory.net/rapid"
)

// A Gene decides one change to a configuration. It names what it adds, and picks what it touches by
// name, so it mostly means the same when other genes are taken away. That is what lets recipes shrink.
type Gene uint64

// Recipe says how to build a configuration, and how to edit it afterwards.
type Recipe struct {
	Estate  bool // it is of the family that [Estates] draws
	Plugins Gene // decides which providers are used besides the engine's own, or an estate's tables
	Base    []Gene
	Edits   [][]Gene
}

const baseGenes = 32

// One draw is too often a small number, and equal genes do equal things.
var genes = rapid.Map(rapid.SliceOfN(rapid.Uint64(), 4, 4), func(words []uint64) Gene { return Gene(hash(words)) })

// Recipes draws recipes with the given number of edits.
func Recipes(edits int) *rapid.Generator[Recipe] {
	return rapid.Custom(func(t *rapid.T) Recipe {
		return Recipe{
			Plugins: genes.Draw(t, "plugins"),
			Base:    rapid.SliceOfN(genes, baseGenes, baseGenes).Draw(t, "base"),
			Edits:   rapid.SliceOfN(rapid.OneOf(rapid.SliceOfN(genes, 1, 1), rapid.SliceOfN(genes, 1, 3)), edits, edits).Draw(t, "edits"),
		}
	})
}

// Subsets draws r itself at first, and r with fewer genes as rapid shrinks that draw. Shrinking the genes
// themselves would only make other configurations, at the price of an engine run each.
func (r Recipe) Subsets() *rapid.Generator[Recipe] {
	first := map[Gene]Gene{}
	return rapid.Custom(func(t *rapid.T) Recipe {
		subset := func(all []Gene) (kept []Gene) {
			for _, gene := range all {
				mark := genes.Draw(t, "mark")
				if _, drawn := first[gene]; !drawn {
					first[gene] = mark
				}
				if first[gene] == mark {
					kept = append(kept, gene)
				}
			}
			return kept
		}
		smaller := Recipe{Estate: r.Estate, Plugins: r.Plugins, Base: subset(r.Base)}
		for _, edit := range r.Edits {
			smaller.Edits = append(smaller.Edits, subset(edit))
		}
		return smaller
	})
}

// Edit leads from one tree to another.
type Edit struct {
	Changes    []string // in words
	Base, Head Tree
	// Breaking marks an edit that is meant to make the plan fail, though nothing may notice. The next
	// edit starts from the same base.
	Breaking bool
}

// Build returns the recipe's edits. Each starts where the last one that is not breaking ended.
func (r Recipe) Build() []Edit {
	if r.Estate {
		return r.buildEstate()
	}
	c := newConfig(r.Plugins)
	for _, gene := range r.Base {
		c, _ = c.after(gene, growth)
	}
	var edits []Edit
	for _, step := range r.Edits {
		edit, head := Edit{Base: c.render()}, c
		for _, gene := range step {
			var made string
			if head, made = head.after(gene, changes); made != "" {
				edit.Changes = append(edit.Changes, made)
			}
			if head.broken {
				break
			}
		}
		edit.Head, edit.Breaking = head.render(), head.broken
		if edits = append(edits, edit); !edit.Breaking {
			c = head
		}
	}
	return edits
}

// A change edits a configuration and says what it did, or returns "" if it found nothing to edit.
type change func(*config, *dice) string

type weighted struct {
	weight int
	change change
}

var growth = []weighted{
	{56, addBlock}, {5, addCall}, {12, addLink}, {4, passArgument}, {8, changeRepetition}, {11, toggleFlag}, {3, override},
	{3, rename}, {1, moveInstance},
}

var changes = []weighted{
	{20, changeText}, {7, addBlock}, {2, addCall}, {7, removeBlock},
	{10, addLink}, {6, removeLink}, {4, reverseLink}, {3, passArgument},
	{7, changeRepetition}, {4, changeKeys}, {9, toggleFlag}, {3, override}, {2, changeFile},
	{4, rename}, {3, moveInstance}, {2, moveKey}, {2, moveIntoModule}, {2, moveOutOfModule}, {2, forget}, {2, adopt}, {1, dropRefactoring},
	{2, spoilValue}, {1, leaveDangling}, {1, reviveMoved}, {1, passUnknownArgument}, {1, closeCycle},
}

// after returns the configuration that the gene makes of c, with the first change that has an effect and
// leaves no cycle by accident.
func (c *config) after(gene Gene, choices []weighted) (*config, string) {
	const attempts = 20
	before := c.render()
	for attempt := range attempts {
		next, d := c.clone(), newDice(gene, attempt)
		made := d.weighted(choices)(next, d)
		if made == "" {
			continue
		}
		if !next.broken {
			next.tidy()
		}
		if (next.broken || !next.hasCycle()) && !next.render().Equal(before) {
			return next, made
		}
	}
	return c, ""
}
