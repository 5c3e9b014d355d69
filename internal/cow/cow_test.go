package cow_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"stategraph/internal/cow"
)

func TestForksBehaveAsPlainCopies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		forks, copies := []cow.Map[string, int]{{}}, []map[string]int{{}}
		for range 6 {
			parent := rapid.IntRange(0, len(forks)-1).Draw(t, "parent")
			fork, plain := forks[parent].Fork(), maps.Clone(copies[parent])
			first := rapid.IntRange(0, 500).Draw(t, "first")
			value := rapid.IntRange(0, 2).Draw(t, "value")
			for i := range rapid.IntRange(0, 700).Draw(t, "count") {
				if key := strconv.Itoa(first + i); value == 0 {
					fork.Delete(key)
					delete(plain, key)
				} else {
					fork.Set(key, value)
					plain[key] = value
				}
			}
			forks, copies = append(forks, fork), append(copies, plain)
		}
		for i, fork := range forks {
			if !maps.Equal(maps.Collect(fork.All()), copies[i]) || fork.Len() != len(copies[i]) {
				t.Fatalf("fork %d differs from its plain copy", i)
			}
			var want []string
			for n := range 1200 {
				if key := strconv.Itoa(n); copies[i][key] != copies[1][key] {
					want = append(want, key)
				}
			}
			if slices.Sort(want); !slices.Equal(cow.Differing(fork, forks[1]), want) {
				t.Fatalf("forks %d and 1 differ in %v", i, want)
			}
		}
	})
}

func TestIndexLeavesItsOriginalAlone(t *testing.T) {
	var first, second cow.Edit[string]
	first.Repoint("b", nil, []string{"hub"})
	first.Repoint("a", nil, []string{"hub", "other"})
	before := cow.Index[string]{}.With(first)
	second.Repoint("a", []string{"hub", "other"}, []string{"new", "other"})
	after := before.With(second)
	got := [][]string{before.Sources("hub"), before.Sources("new"), after.Sources("hub"), after.Sources("new"), after.Sources("other")}
	if want := [][]string{{"a", "b"}, nil, {"b"}, {"a"}, {"a"}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}
