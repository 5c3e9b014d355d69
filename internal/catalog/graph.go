package catalog

import (
	"cmp"
	"slices"

	"stategraph/graphstate/store"
	"stategraph/internal/api"
)

// object is a current instance or output.
type object struct {
	RootID              store.RootID
	Node, Address, Type string
	Digest              []byte
}

func (o object) id() string { return string(o.Digest) }

// node is what the engine records edges between.
type node struct {
	root store.RootID
	name string
}

func (o object) node() node { return node{o.RootID, o.Node} }

// link is an edge of another kind, from the object with a digest.
type link struct {
	From            []byte
	Kind, Attribute string
	object
}

// graph is what a walk has read. Its edges point away from the subjects, whichever the direction of the question.
type graph struct {
	subjects []object
	objects  map[string]object // by id
	members  map[node][]object
	recorded map[node]map[node]bool
	links    map[string][]link // by the id that they leave
}

func newGraph() *graph {
	return &graph{objects: map[string]object{}, members: map[node][]object{}, recorded: map[node]map[node]bool{}, links: map[string][]link{}}
}

// set is some objects, and their nodes.
type set struct {
	objects map[string]bool
	nodes   map[node]bool
}

func setOf(objects []object) set {
	s := set{map[string]bool{}, map[node]bool{}}
	for _, o := range objects {
		s.objects[o.id()], s.nodes[o.node()] = true, true
	}
	return s
}

// certain returns what the subjects reach without an inferred edge.
func (g *graph) certain() set {
	reached, entered := setOf(nil), map[node]bool{}
	for queue := slices.Clone(g.subjects); len(queue) > 0; queue = queue[1:] {
		o := queue[0]
		if reached.objects[o.id()] {
			continue
		}
		for _, l := range g.links[o.id()] {
			if l.Kind != api.Inferred {
				queue = append(queue, l.object)
			}
		}
		if !reached.nodes[o.node()] {
			for to := range g.recorded[o.node()] {
				if !entered[to] {
					entered[to], queue = true, append(queue, g.members[to]...)
				}
			}
		}
		reached.objects[o.id()], reached.nodes[o.node()] = true, true
	}
	return reached
}

// sources lists the nodes with a recorded edge to each node, the nearest first. The engine records indirect
// dependencies too, so the nearest is the one with the most sources of its own.
func (g *graph) sources() map[node][]node {
	sources := map[node][]node{}
	for from, targets := range g.recorded {
		for to := range targets {
			sources[to] = append(sources[to], from)
		}
	}
	for _, list := range sources {
		slices.SortFunc(list, func(a, b node) int { return cmp.Or(len(sources[b])-len(sources[a]), cmp.Compare(a.name, b.name)) })
	}
	return sources
}

// between reports whether middle explains the recorded edge between the other two. No member of a cycle explains
// an edge of another, or none of them would be direct.
func (g *graph) between(from, middle, to node) bool {
	return g.recorded[from][middle] && g.recorded[middle][to] && !g.recorded[middle][from] && !g.recorded[to][middle]
}

// arrival is the last edge of a path to an object.
type arrival struct {
	kind, attribute string
	fromRoot        store.RootID
	from            string
	direct, certain bool
}

// beats prefers a direct edge, then the end of a path with no inferred edge. The rest only makes the choice stable.
func (a arrival) beats(b arrival) bool {
	return cmp.Or(trueFirst(a.direct, b.direct), trueFirst(a.certain, b.certain), trueFirst(a.kind != api.Inferred, b.kind != api.Inferred),
		cmp.Compare(a.fromRoot, b.fromRoot), cmp.Compare(a.from, b.from), cmp.Compare(a.attribute, b.attribute)) < 0
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// recordedArrival chooses among the sources of a node.
func (g *graph) recordedArrival(to node, sources []node, subjects, certain set) arrival {
	direct := slices.IndexFunc(sources, func(from node) bool {
		return subjects.nodes[from] && !slices.ContainsFunc(sources, func(middle node) bool { return g.between(from, middle, to) })
	})
	chosen := direct
	if direct < 0 {
		chosen = max(0, slices.IndexFunc(sources, func(from node) bool { return certain.nodes[from] }))
	}
	from := sources[chosen]
	return arrival{kind: api.Recorded, fromRoot: from.root, from: from.name, direct: direct >= 0, certain: certain.nodes[from]}
}

// relatives describes each address that was reached, once, however many deposed objects it has.
func (g *graph) relatives(rootNames map[store.RootID]string) (all []api.Relative) {
	type address struct {
		root           store.RootID
		text, typeName string
	}
	subjects, certain := setOf(g.subjects), g.certain()
	best, isCertain := map[address]arrival{}, map[address]bool{}
	offer := func(to object, a arrival) {
		at := address{to.RootID, to.Address, to.Type}
		if earlier, found := best[at]; !found || a.beats(earlier) {
			best[at] = a
		}
		isCertain[at] = isCertain[at] || a.certain
	}
	for to, sources := range g.sources() {
		a := g.recordedArrival(to, sources, subjects, certain)
		for _, o := range g.members[to] {
			offer(o, a)
		}
	}
	for id, links := range g.links {
		from := g.objects[id]
		for _, l := range links {
			offer(l.object, arrival{l.Kind, l.Attribute, from.RootID, from.Address, subjects.objects[id], certain.objects[id] && l.Kind != api.Inferred})
		}
	}
	for _, o := range g.subjects {
		delete(best, address{o.RootID, o.Address, o.Type})
	}
	for at, a := range best {
		all = append(all, api.Relative{
			Root: rootNames[at.root], Address: at.text, Type: at.typeName, Direct: a.direct, Inferred: !isCertain[at],
			Edge: a.kind, ViaRoot: rootNames[a.fromRoot], Via: a.from, Attribute: a.attribute,
		})
	}
	return all
}
