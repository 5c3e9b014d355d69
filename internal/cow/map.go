// Package cow has maps that are copied on write. A changed copy costs, and compares with its original,
// in proportion to the change. It imports nothing of the project, so any layer may use it.
package cow

import (
	"hash/maphash"
	"iter"
	"slices"
)

const (
	bitsPerLevel = 4
	maxDepth     = 64 / bitsPerLevel
	leafSize     = 24
)

var seed = maphash.MakeSeed()

// Map is a hash trie. Its zero value is empty. It is safe for concurrent use once nobody writes to it.
type Map[K ~string, V any] struct {
	root *node[K, V]
	size int
	// owner marks the nodes that no other map shares.
	owner *byte
}

type node[K ~string, V any] struct {
	owner    *byte
	children *[1 << bitsPerLevel]*node[K, V] // nil in a leaf
	entries  []entry[K, V]
}

type entry[K ~string, V any] struct {
	hash  uint64
	key   K
	value V
}

func branch(hash uint64, depth int) uint64 {
	return hash >> (depth * bitsPerLevel) % (1 << bitsPerLevel)
}

// Fork returns a copy to write to. The original must not be written again.
func (m Map[K, V]) Fork() Map[K, V] { return Map[K, V]{root: m.root, size: m.size} }

// Len counts the entries.
func (m Map[K, V]) Len() int { return m.size }

// Get returns the value of key, or the zero value.
func (m Map[K, V]) Get(key K) V {
	value, _ := m.Lookup(key)
	return value
}

// Lookup is Get, and also says whether the key is there.
func (m Map[K, V]) Lookup(key K) (value V, found bool) {
	hash, n := maphash.String(seed, string(key)), m.root
	for depth := 0; n != nil && n.children != nil; depth++ {
		n = n.children[branch(hash, depth)]
	}
	if i := n.index(hash, key); i >= 0 {
		return n.entries[i].value, true
	}
	return value, false
}

func (n *node[K, V]) index(hash uint64, key K) int {
	for i := 0; n != nil && i < len(n.entries); i++ {
		if n.entries[i].hash == hash && n.entries[i].key == key {
			return i
		}
	}
	return -1
}

// Set gives key a value.
func (m *Map[K, V]) Set(key K, value V) {
	hash := maphash.String(seed, string(key))
	leaf := m.ownLeaf(hash)
	if i := leaf.index(hash, key); i >= 0 {
		leaf.entries[i].value = value
		return
	}
	leaf.entries = append(leaf.entries, entry[K, V]{hash, key, value})
	m.size++
}

// Delete removes key, if it is there.
func (m *Map[K, V]) Delete(key K) {
	hash := maphash.String(seed, string(key))
	leaf := m.ownLeaf(hash)
	if i := leaf.index(hash, key); i >= 0 {
		leaf.entries = slices.Delete(leaf.entries, i, i+1)
		m.size--
	}
}

// ownLeaf returns the leaf for hash, with room for an entry, after copying whatever is shared on the way.
func (m *Map[K, V]) ownLeaf(hash uint64) *node[K, V] {
	if m.owner == nil {
		m.owner = new(byte)
	}
	for place, depth := &m.root, 0; ; depth++ {
		n := *place
		switch {
		case n == nil:
			n = &node[K, V]{owner: m.owner}
		case n.owner != m.owner && n.children != nil:
			n = &node[K, V]{owner: m.owner, children: new(*n.children)}
		case n.owner != m.owner:
			n = &node[K, V]{owner: m.owner, entries: slices.Clone(n.entries)}
		}
		if *place = n; len(n.entries) >= leafSize && depth < maxDepth {
			n.split(depth)
		}
		if n.children == nil {
			return n
		}
		place = &n.children[branch(hash, depth)]
	}
}

func (n *node[K, V]) split(depth int) {
	n.children = new([1 << bitsPerLevel]*node[K, V])
	for _, e := range n.entries {
		child := &n.children[branch(e.hash, depth)]
		if *child == nil {
			*child = &node[K, V]{owner: n.owner}
		}
		(*child).entries = append((*child).entries, e)
	}
	n.entries = nil
}

// All yields the entries in no fixed order.
func (m Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { m.root.each(yield) }
}

func (n *node[K, V]) each(yield func(K, V) bool) bool {
	switch {
	case n == nil:
		return true
	case n.children != nil:
		return !slices.ContainsFunc(n.children[:], func(child *node[K, V]) bool { return !child.each(yield) })
	}
	return !slices.ContainsFunc(n.entries, func(e entry[K, V]) bool { return !yield(e.key, e.value) })
}

// Differing lists, in order, the keys whose values differ. A missing key counts as having the zero value.
func Differing[K ~string, V comparable](a, b Map[K, V]) []K {
	var keys []K
	compare := func(key K, _ V) bool {
		if a.Get(key) != b.Get(key) {
			keys = append(keys, key)
		}
		return true
	}
	var walk func(x, y *node[K, V])
	walk = func(x, y *node[K, V]) {
		switch {
		case x == y:
		case x != nil && y != nil && x.children != nil && y.children != nil:
			for i := range x.children {
				walk(x.children[i], y.children[i])
			}
		default:
			x.each(compare)
			y.each(compare)
		}
	}
	walk(a.root, b.root)
	slices.Sort(keys)
	return slices.Compact(keys)
}
