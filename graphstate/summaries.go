package graphstate

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// Summaries describes each node of s.
func (s State) Summaries() (map[Node]*Summary, error) {
	var (
		nodes    = make(map[Node]*Summary, len(s.Objects))
		fields   decoder
		shared   []byte
		resource resourceFields
	)
	for _, object := range s.Objects {
		summary := nodes[object.Node]
		if summary == nil {
			summary = &Summary{}
			nodes[object.Node] = summary
		}
		if object.Kind != Instance {
			continue
		}
		instance, err := fields.instanceOf(object.Body)
		if err == nil && (shared == nil || !bytes.Equal(shared, object.Resource)) {
			shared = object.Resource
			resource, err = fields.resourceOf(shared)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s in the state: %w", object.Address, err)
		}
		summary.count(resource, instance)
	}
	for _, summary := range nodes {
		summary.Dependencies = distinct(summary.Dependencies)
		summary.Providers = distinct(summary.Providers)
		summary.Modules = distinct(summary.Modules)
	}
	return nodes, nil
}

func (s *Summary) count(resource resourceFields, instance instanceFields) {
	s.Instances++
	s.Dependencies = appendNew(s.Dependencies, instance.Dependencies...)
	// OpenTofu names a provider that has for_each on the instance.
	s.Providers = appendNew(s.Providers, cmp.Or(instance.Provider, resource.Provider))
	if resource.Module != "" {
		s.Modules = appendNew(s.Modules, resource.Module)
	}
	if instance.CreateBeforeDestroy {
		s.CreateBeforeDestroy++
	}
}

// appendNew skips what the list already ends with, since most instances of a node say the same.
func appendNew[T comparable](list []T, more ...T) []T {
	if len(list) >= len(more) && slices.Equal(list[len(list)-len(more):], more) {
		return list
	}
	return append(list, more...)
}
