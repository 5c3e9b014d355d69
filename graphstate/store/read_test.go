package store_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
)

func TestReadReturnsTheHeldNodesOfOneRoot(t *testing.T) {
	f := rootWith(t, "a[0]=1 a[1]=1 ab=1 vpc=1")
	neighbour := graphstate.Root{Repo: infra.Repo, Dir: infra.Dir, Workspace: "blue"}
	_, err := f.store.Import(t.Context(), f.db, neighbour, stateOf("a[0]=2 new=2 vpc=2"), store.ImportOptions{})
	check(t, err)

	for want, scope := range map[string]graphstate.Scope{
		"a[0]=1 a[1]=1 vpc=1":      scope("a new", "vpc"),
		"":                         {},
		"a[0]=1 a[1]=1 ab=1 vpc=1": whole,
	} {
		state, err := f.store.Read(t.Context(), f.db, f.root, scope)
		check(t, err)
		equal(t, "slice", state, stateOf(want))
	}
}

func TestReadAgreesWithSlice(t *testing.T) {
	const node = "module.m.module.n.t.a"
	long := strings.Repeat("é", 400) // longer than what the index keeps
	keys := []string{"", "[1]", "[10]", `["a.b"]`, `["` + long + `1"]`, `["` + long + `2"]`}
	state := stateOf("other=1")
	var entries []string
	for _, outer := range keys {
		for _, inner := range keys[:3] {
			for _, key := range keys[:3] {
				object := stateOf("a=1").Objects[0]
				object.Node, object.Address = node, "module.m"+outer+".module.n"+inner+".t.a"+key
				state.Objects = append(state.Objects, object)
				entries = append(entries, fmt.Sprintf(`{"object_addr":%q,"status":"pass"}`, object.Address))
			}
		}
	}
	state.Objects = append(state.Objects, graphstate.Object{
		ObjectID: graphstate.ObjectID{Kind: graphstate.CheckResult, Address: node}, Node: node,
		Body: []byte(`{"status":"pass","objects":[` + strings.Join(entries, ",") + `]}`),
	})
	f := newRoot(t)
	f.replace(state)
	stored := f.export()

	part := rapid.Custom(func(t *rapid.T) graphstate.Part {
		outer, short := rapid.SampledFrom(keys), rapid.SampledFrom(keys[:3])
		return graphstate.Part("module.m" + outer.Draw(t, "m") + ".module.n" + short.Draw(t, "n") + ".t.a" + short.Draw(t, "a"))
	})
	rapid.Check(t, func(t *rapid.T) {
		held := graphstate.Scope{
			Read:  []graphstate.Node{node},
			Parts: map[graphstate.Node][]graphstate.Part{node: rapid.SliceOfN(part, 0, 4).Draw(t, "parts")},
		}
		got, err := f.store.Read(f.t.Context(), f.db, f.root, held)
		check(t, err)
		equal(t, "slice", got, stored.Slice(held))
	})
}
