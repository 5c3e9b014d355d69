package impact

import (
	"maps"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/flow"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
)

// narrowing follows a change for as far as values differ, instance by instance. It goes in waves: each one
// runs through locals, variables and outputs up to the next resources, whose changes start the next.
type narrowing struct {
	*closure
	changing effects
	// changed holds the instances of resources and data sources that may change, each with the attributes
	// that are taken to before any plan.
	changed  map[graphstate.Part][]string
	followed map[graphstate.Node]bool
	expected map[graphstate.Node][]graphstate.Part

	deferrals
	wave
	next []source
}

type wave struct {
	// reader finds the reads of what changes, and dataReader those of data sources alone.
	reader, dataReader *flow.Reader

	queue  []graphstate.Node
	visits map[graphstate.Node]*visit
	seen   map[graphstate.Part]bool
}

// visit is a node to look at, in the instances of its module that lie along any of some keys.
type visit struct {
	cause Cause
	along [][]flow.Key
}

// source is what changes of some instances of a resource.
type source struct {
	node graphstate.Node
	keys []flow.Key
	effect
}

// narrows reports whether a kind of block can change in some instances and values only. The others act on
// whatever names them.
func narrows(kind module.Kind) bool {
	return slices.Contains([]module.Kind{module.Resource, module.Data, module.Local, module.Variable, module.Output, module.Call, module.Check}, kind)
}

func newNarrowing(c *closure) *narrowing {
	n := &narrowing{
		closure: c, changing: effects{}, changed: map[graphstate.Part][]string{}, followed: map[graphstate.Node]bool{},
		expected: map[graphstate.Node][]graphstate.Part{}, deferrals: newDeferrals(),
	}
	n.newWave()
	return n
}

func (n *narrowing) newWave() {
	concernsData := func(read flow.Read) bool {
		return n.changing.concern(read) && n.Graph.Node(read.Node).Kind == module.Data
	}
	n.wave = wave{
		reader: flow.NewReader(n.changing.concern), dataReader: flow.NewReader(concernsData),
		visits: map[graphstate.Node]*visit{}, seen: map[graphstate.Part]bool{},
	}
}

// start begins at a difference. Edited code goes to the engine even if it means the same, to be checked.
func (n *narrowing) start(difference Difference, cause Cause) {
	address := difference.Address
	if node := n.Graph.Node(address); node == nil || node.Kind == graph.Input {
		n.causes[address] = cause
		n.passOn(address, nil)
		return
	}
	if !difference.Derived {
		n.write(address, cause)
	}
	n.enqueue(address, cause, nil)
}

func (n *narrowing) enqueue(address graphstate.Node, cause Cause, keys []flow.Key) {
	v := n.visits[address]
	if v == nil {
		v = &visit{cause: cause}
		n.visits[address], n.queue = v, append(n.queue, address)
	}
	switch {
	case len(keys) == 0:
		v.along = [][]flow.Key{nil}
	case len(v.along) == 0 || len(v.along[len(v.along)-1]) > 0 && !slices.Equal(v.along[len(v.along)-1], keys):
		v.along = append(v.along, keys)
	}
}

func (n *narrowing) passOn(from graphstate.Node, keys []flow.Key) {
	for dependent := range n.Graph.Dependents(from) {
		n.passTo(dependent, from, keys)
	}
}

func (n *narrowing) passTo(dependent *graph.Node, from graphstate.Node, keys []flow.Key) {
	if dependent.Kind == module.Settings || dependent.Kind == module.Moved {
		return // they are the same in every instance of their module
	}
	// Only the loops around the dependent limit it. An argument stands outside the loop of its own call.
	isArgument := dependent.Kind == module.Variable && hasEdge(dependent, from, graph.Argument)
	around := slices.DeleteFunc(slices.Clone(keys), func(key flow.Key) bool {
		return key.Any || !dependent.In.Within(key.Loop) || isArgument && key.Loop == dependent.In
	})
	n.enqueue(dependent.Address, Cause{Via: from}, around)
}

func hasEdge(node *graph.Node, to graphstate.Node, kind graph.EdgeKind) bool {
	return slices.ContainsFunc(node.Edges, func(edge graph.Edge) bool { return edge.To == to && edge.Kind == kind })
}

func (n *narrowing) follow() {
	for len(n.queue)+len(n.next) > 0 {
		sources := n.next
		n.next = nil
		for _, s := range sources {
			n.changing.add(s.node, s.effect)
		}
		for _, s := range sources {
			for dependent := range n.Graph.Dependents(s.node) {
				if slices.ContainsFunc(dependent.Edges, func(edge graph.Edge) bool { return edge.To == s.node && s.shows(edge.Attribute) }) {
					n.passTo(dependent, s.node, s.keys)
				}
			}
		}
		for len(n.queue) > 0 {
			address := pop(&n.queue)
			v := n.visits[address]
			delete(n.visits, address)
			for _, keys := range v.along {
				n.examine(n.Graph.Node(address), keys, v.cause)
			}
		}
		n.settle()
		n.newWave()
	}
}

func along(keys []flow.Key) flow.Choice {
	return func(loop graphstate.Node) ([]string, bool) {
		if i := slices.IndexFunc(keys, func(key flow.Key) bool { return key.Loop == loop && !key.Any }); i >= 0 {
			return []string{keys[i].Name}, true
		}
		return nil, false
	}
}

// examine compares the instances of a node in the two trees.
func (n *narrowing) examine(node *graph.Node, keys []flow.Key, cause Cause) {
	was := n.Diff.base.Node(node.Address)
	switch {
	case n.reached[node.Address]:
		return
	case was == nil:
		n.reach(node.Address, cause)
		return
	case node.Kind == graph.Contents:
		if _, explained := n.causes[node.Address]; !explained {
			n.causes[node.Address] = cause
		}
		n.passOn(node.Address, keys)
		return
	}
	base, head, choose := n.Diff.base.flow, n.Diff.head.flow, along(keys)
	oldHeaders, _ := base.Headers(was, choose)
	headers, _ := head.Headers(node, choose)
	for _, header := range n.compare(oldHeaders, headers) {
		n.write(node.Address, cause)
		n.choose(header.Keys)
	}
	for _, instance := range n.compare(base.Instances(was, choose), head.Instances(node, choose)) {
		if !n.seen[instance.Part] {
			n.seen[instance.Part] = true
			n.take(node, instance, cause)
		}
	}
}

// altered is an instance that may differ between the two trees.
type altered struct {
	*flow.Instance
	was *flow.Instance // nil if it is in one tree only
	// redefined is set if it differs whatever other resources do.
	redefined bool
}

func (n *narrowing) compare(before, after []*flow.Instance) (found []altered) {
	old := make(map[graphstate.Part]*flow.Instance, len(before))
	for _, instance := range before {
		old[instance.Part] = instance
	}
	for _, instance := range after {
		was := old[instance.Part]
		if redefined := was == nil || was.Signature() != instance.Signature(); redefined || n.reader.ReadsChange(instance) {
			found = append(found, altered{instance, was, redefined})
		}
		delete(old, instance.Part)
	}
	for _, part := range slices.Sorted(maps.Keys(old)) {
		found = append(found, altered{old[part], nil, true})
	}
	return found
}

// take puts an instance into the write set.
func (n *narrowing) take(node *graph.Node, instance altered, cause Cause) {
	if !narrows(node.Kind) || node.Declaration.Owner != nil {
		n.reach(node.Address, cause)
		return
	}
	n.write(node.Address, cause)
	n.choose(instance.Keys)
	switch n.learn(node); {
	case !node.IsResource():
		n.passOn(node.Address, instance.Keys)
	case !instance.Absent || instance.was != nil && !instance.was.Absent:
		n.takeResource(node, instance)
	}
}

// takeResource notes what may change of an instance, for the next wave.
func (n *narrowing) takeResource(node *graph.Node, instance altered) {
	// No plan shows what a data source reads, nor that an argument has changed its type alone.
	attributes := []string{flow.AnyAttribute}
	if !n.Assume && instance.was != nil && node.Kind == module.Resource {
		attributes = n.reader.Arguments(instance.was, instance.Instance)
	}
	known, taken := n.changed[instance.Part]
	attributes = slices.DeleteFunc(attributes, func(name string) bool { return slices.Contains(known, name) })
	if n.changed[instance.Part] = append(known, attributes...); len(attributes) > 0 {
		n.next = append(n.next, source{node.Address, instance.Keys, effect{instance.Part, attributes}})
	}
	// No plan shows that a data source has changed either, so its readers count as edited.
	if node.Kind == module.Resource && (instance.redefined || n.dataReader.ReadsChange(instance.Instance)) {
		n.expected[node.Address] = append(n.expected[node.Address], instance.Part)
	}
	if !taken {
		n.deferReads(node, instance.Keys)
	}
}

// learn takes up what plans have shown of a resource.
func (n *narrowing) learn(node *graph.Node) {
	if n.followed[node.Address] {
		return
	}
	n.followed[node.Address] = true
	observed := n.Observed[node.Address]
	for _, part := range slices.Sorted(maps.Keys(observed)) {
		keys := keysOf(part)
		n.next = append(n.next, source{node.Address, keys, effect{part, observed[part]}})
		n.deferReads(node, keys)
	}
}

func keysOf(part graphstate.Part) (keys []flow.Key) {
	address, _ := graphstate.ParseAddress(string(part)) // no keys stand for all
	for i, step := range address {
		if step.Key != "" {
			keys = append(keys, flow.Key{Loop: address[:i+1].Node(), Name: step.Key})
		}
	}
	return keys
}
