package impact

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/flow"
)

// maxObserved bounds the instances of one resource that are told apart.
const maxObserved = 200

// Observed lists the attributes that change, in order, for some instances of some resources. An instance
// that is created, replaced or deleted has the one attribute "*".
type Observed map[graphstate.Node]map[graphstate.Part][]string

// With returns the union of two lists, and leaves both as they are.
func (o Observed) With(more Observed) Observed {
	all := Observed{}
	maps.Copy(all, o)
	for node, instances := range more {
		merged := map[graphstate.Part][]string{}
		for _, list := range []map[graphstate.Part][]string{o[node], instances} {
			for part, attributes := range list {
				if len(o[node])+len(instances) > maxObserved {
					part = graphstate.Part(node)
				}
				union := slices.Concat(merged[part], attributes)
				slices.Sort(union)
				merged[part] = slices.Compact(union)
			}
		}
		all[node] = merged
	}
	return all
}

// effect is a change of some attributes of some instances.
type effect struct {
	instances  graphstate.Part
	attributes []string
}

func (e effect) total() bool { return slices.Contains(e.attributes, flow.AnyAttribute) }

// shows reports whether a reader of one attribute, or with "" of all, would notice.
func (e effect) shows(attribute string) bool {
	return attribute == "" || e.total() || slices.Contains(e.attributes, attribute)
}

type effects map[graphstate.Node][]effect

func (e effects) add(node graphstate.Node, one effect) {
	if len(e[node]) >= maxObserved {
		all := effect{instances: graphstate.Part(node)}
		for _, earlier := range e[node] {
			all.attributes = append(all.attributes, earlier.attributes...)
		}
		slices.Sort(all.attributes)
		all.attributes = slices.Compact(all.attributes)
		e[node] = []effect{all}
	}
	e[node] = append(e[node], one)
}

func (e effects) concern(read flow.Read) bool {
	return slices.ContainsFunc(e[read.Node], func(one effect) bool {
		noticed := read.Attribute == flow.AnyAttribute || one.total() || slices.Contains(one.attributes, read.Attribute)
		return noticed && one.instances.Overlaps(read.Instances)
	})
}
