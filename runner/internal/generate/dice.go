package generate

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

// dice makes the choices that follow from one gene.
type dice struct{ *rand.Rand }

func newDice(gene Gene, attempt int) *dice {
	return &dice{rand.New(rand.NewPCG(uint64(gene), uint64(attempt)))}
}

func hash(parts ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return binary.BigEndian.Uint64(sum[:])
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *dice) name(prefix string) string { return fmt.Sprintf("%s_%05x", prefix, d.IntN(1<<20)) }

// text draws from few values, so that an edit often restores one or leaves a result as it was.
func (d *dice) text() string { return oneOf(d, "v1", "v2", "v3", "v4", "v5") }

func (d *dice) keys() []string {
	return slices.DeleteFunc([]string{"a", "b", "c"}, func(string) bool { return d.oneIn(3) })
}

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *dice) weighted(choices []weighted) change {
	var all []change
	for _, choice := range choices {
		all = append(all, slices.Repeat([]change{choice.change}, choice.weight)...)
	}
	return oneOf(d, all...)
}

// pick returns a block that fits, or nil. Taking other blocks away does not alter the choice.
func (d *dice) pick(c *config, fits func(*block) bool) *block {
	salt, candidates := d.Uint64(), c.where(fits)
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *block) int { return cmp.Compare(hash(salt, a.id), hash(salt, b.id)) })
}
