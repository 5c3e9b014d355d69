package store

import (
	"context"
	"slices"
	"sync"

	"stategraph/internal/mask"
)

// secretCache is a copy of rows of the table secrets, which only grows. Its zero value is empty.
type secretCache struct {
	mu     sync.Mutex
	last   int64
	shared mask.Set
	byRoot map[RootID]*rootSecrets
}

type rootSecrets struct {
	values mask.Set
	marks  map[string][][]byte // by address
}

// of needs the lock.
func (c *secretCache) of(root RootID) *rootSecrets {
	if c.byRoot == nil {
		c.byRoot = map[RootID]*rootSecrets{}
	}
	if c.byRoot[root] == nil {
		c.byRoot[root] = &rootSecrets{marks: map[string][][]byte{}}
	}
	return c.byRoot[root]
}

// add takes rows in order, and skips those that it has. It returns the id of the last that it then has.
func (c *secretCache) add(rows []storedSecret) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, row := range rows {
		if row.id <= c.last {
			continue
		}
		c.last = row.id
		if own := c.of(row.root); row.address != "" {
			own.marks[row.address] = append(own.marks[row.address], []byte(row.Text))
		} else if own.values.Add(row.Text); row.Shared {
			c.shared.Add(row.Text)
		}
	}
	return c.last
}

// masks is what to mask in one root: at least every secret up to some id.
type masks struct {
	root    RootID
	through int64
	caches  []*secretCache
	sets    mask.Sets // of each cache, the root's own and then the shared
}

func (m *masks) include(c *secretCache, rows []storedSecret) {
	m.through = max(m.through, c.add(rows))
	c.mu.Lock()
	defer c.mu.Unlock()
	m.caches, m.sets = append(m.caches, c), append(m.sets, &c.of(m.root).values, &c.shared)
}

func (m masks) marksOf(address string) (marks [][]byte) {
	for _, c := range m.caches {
		c.mu.Lock()
		marks = append(marks, c.of(m.root).marks[address]...)
		c.mu.Unlock()
	}
	return marks
}

func (m masks) has(s secret) bool {
	if s.address != "" {
		return slices.ContainsFunc(m.marksOf(s.address), func(marks []byte) bool { return string(marks) == s.Text })
	}
	for pair := range slices.Chunk(m.sets, 2) {
		if own, shared := pair[0], pair[1]; own.Has(s.Text) && (!s.Shared || shared.Has(s.Text)) {
			return true
		}
	}
	return false
}

// masksOf reads only the secrets that are new to this server.
func (s *Store) masksOf(ctx context.Context, db DB, root RootID) (masks, error) {
	added, err := s.readSecrets(ctx, db, `id > $1`, s.secrets.add(nil))
	known := masks{root: root}
	// Were the server to keep what is then rolled back, it would never store those secrets again.
	if first := slices.IndexFunc(added, func(row storedSecret) bool { return row.uncommitted }); first >= 0 {
		known.include(&secretCache{}, added[first:])
		added = added[:first]
	}
	known.include(&s.secrets, added)
	return known, err
}
