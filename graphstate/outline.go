package graphstate

import (
	"cmp"
	"iter"
	"slices"

	"stategraph/internal/cow"
)

// Outline is what slicing needs to know of a state: its nodes and their edges, but no attributes. It never
// changes, and its zero value is empty.
type Outline struct {
	EngineVersion string

	nodes      cow.Map[Node, Summary]
	dependents cow.Index[Node]
	instances  int
}

// Node returns a node's summary, and whether the state has any object of it.
func (o Outline) Node(node Node) (Summary, bool) { return o.nodes.Lookup(node) }

// All yields the nodes in no fixed order.
func (o Outline) All() iter.Seq2[Node, Summary] { return o.nodes.All() }

// Len counts the nodes.
func (o Outline) Len() int { return o.nodes.Len() }

// Instances counts the instances of all resources.
func (o Outline) Instances() int { return o.instances }

// Dependents lists, in order, the nodes that record a dependency on node. The caller must not change the list.
func (o Outline) Dependents(node Node) []Node { return o.dependents.Sources(node) }

// With returns the outline after some nodes have changed, at the cost of those alone. Nil removes a node.
func (o Outline) With(engineVersion string, changes map[Node]*Summary) Outline {
	next := Outline{EngineVersion: engineVersion, nodes: o.nodes.Fork(), instances: o.instances}
	var edges cow.Edit[Node]
	for node, now := range changes {
		if now == nil {
			now = &Summary{}
			next.nodes.Delete(node)
		} else {
			next.nodes.Set(node, *now)
		}
		was := o.nodes.Get(node)
		next.instances += now.Instances - was.Instances
		edges.Repoint(node, was.Dependencies, now.Dependencies)
	}
	next.dependents = o.dependents.With(edges)
	return next
}

// Summary describes the objects of one node. Its lists are sorted, without repeats.
type Summary struct {
	Instances int `json:"instances,omitempty"`
	// Dependencies are the edges that the engine recorded at the last apply.
	Dependencies []Node `json:"-"`
	// Providers are configurations, such as module.m.provider["registry.terraform.io/hashicorp/aws"].east.
	Providers []string `json:"providers,omitempty"`
	// Modules are the module instances that hold the node's instances.
	Modules []string `json:"modules,omitempty"`
	// CreateBeforeDestroy counts the instances that are stored with that flag.
	CreateBeforeDestroy int `json:"create_before_destroy,omitempty"`
}

// Outline summarises every node of s.
func (s State) Outline() (Outline, error) {
	nodes, err := s.Summaries()
	if err != nil {
		return Outline{}, err
	}
	return Outline{}.With(s.EngineVersion, nodes), nil
}

func distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// Instances counts the instances of all resources.
func (s State) Instances() (count int) {
	for _, object := range s.Objects {
		if object.Kind == Instance {
			count++
		}
	}
	return count
}
