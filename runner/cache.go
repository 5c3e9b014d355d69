package runner

import (
	"sync"

	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// Cache makes loading a tree cost no more than what differs from the last one. It is for the trees of one
// repository. Its zero value is empty, and it is safe for concurrent use.
type Cache struct {
	files  module.Cache
	mu     sync.Mutex
	graphs map[graphKey]*graph.Graph
}

type graphKey struct {
	dir, workspace string
	dialect        module.Dialect
	installed      bool
}

// build lets one caller in at a time, so that a crowd on a cold cache makes one graph and not one each.
func (c *Cache) build(loaded *module.Config) *graph.Graph {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := graphKey{loaded.Dir, loaded.Workspace, loaded.Dialect, len(loaded.Uninstalled) == 0}
	g := graph.Build(loaded, c.graphs[key])
	if c.graphs == nil {
		c.graphs = map[graphKey]*graph.Graph{}
	}
	if g.Sound() {
		c.graphs[key] = g
	}
	return g
}
