package graphstate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Outline is what slicing needs to know of a state: its nodes and their edges, but no attributes.
type Outline struct {
	EngineVersion string
	Nodes         map[Node]Summary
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
	nodes := map[Node]Summary{}
	for _, object := range s.Objects {
		summary := nodes[object.Node]
		if object.Kind == Instance {
			if err := summary.add(object); err != nil {
				return Outline{}, fmt.Errorf("read %s in the state: %w", object.Address, err)
			}
		}
		nodes[object.Node] = summary
	}
	for node, summary := range nodes {
		summary.Dependencies = distinct(summary.Dependencies)
		summary.Providers = distinct(summary.Providers)
		summary.Modules = distinct(summary.Modules)
		nodes[node] = summary
	}
	return Outline{EngineVersion: s.EngineVersion, Nodes: nodes}, nil
}

func (s *Summary) add(object Object) error {
	var resource resourceFields
	if err := json.Unmarshal(object.Resource, &resource); err != nil {
		return err
	}
	var instance instanceFields
	if err := json.Unmarshal(object.Body, &instance); err != nil {
		return err
	}
	s.Instances++
	s.Dependencies = append(s.Dependencies, instance.Dependencies...)
	// OpenTofu names a provider that has for_each on the instance.
	s.Providers = append(s.Providers, cmp.Or(instance.Provider, resource.Provider))
	if resource.Module != "" {
		s.Modules = append(s.Modules, resource.Module)
	}
	if instance.CreateBeforeDestroy {
		s.CreateBeforeDestroy++
	}
	return nil
}

func distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}
