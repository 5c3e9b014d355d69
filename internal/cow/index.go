package cow

import "slices"

// Index answers which keys point at a key. Its zero value is empty, and it never changes.
type Index[K ~string] struct{ sources Map[K, []K] }

// Sources lists, in order, the keys that point at target. The caller must not change the list.
func (x Index[K]) Sources(target K) []K { return x.sources.Get(target) }

// Edit collects changes to an Index, so that a long list is rewritten once.
type Edit[K ~string] struct{ added, removed map[K][]K }

// Repoint notes that source pointed at the targets in was, and now points at those in now. Both are sorted.
func (e *Edit[K]) Repoint(source K, was, now []K) {
	if e.added == nil {
		e.added, e.removed = map[K][]K{}, map[K][]K{}
	}
	note := func(into map[K][]K, targets, except []K) {
		for _, target := range targets {
			if _, both := slices.BinarySearch(except, target); !both {
				into[target] = append(into[target], source)
			}
		}
	}
	note(e.added, now, was)
	note(e.removed, was, now)
}

// With returns the index after the edit.
func (x Index[K]) With(e Edit[K]) Index[K] {
	next := x.sources.Fork()
	for target, gone := range e.removed {
		slices.Sort(gone)
		left := slices.DeleteFunc(slices.Clone(next.Get(target)), func(source K) bool {
			_, found := slices.BinarySearch(gone, source)
			return found
		})
		if next.Set(target, left); len(left) == 0 {
			next.Delete(target)
		}
	}
	for target, added := range e.added {
		all := slices.Concat(next.Get(target), added)
		slices.Sort(all)
		next.Set(target, slices.Compact(all))
	}
	return Index[K]{next}
}
