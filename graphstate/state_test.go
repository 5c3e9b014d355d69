package graphstate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/graphstate"
)

// stateOf takes objects written as address=body, where an address's first letter is its node.
func stateOf(header graphstate.Header, objects string) graphstate.State {
	state := graphstate.State{Header: header}
	for object := range strings.FieldsSeq(objects) {
		address, body, _ := strings.Cut(object, "=")
		state.Objects = append(state.Objects, graphstate.Object{
			ObjectID: graphstate.ObjectID{Kind: graphstate.Instance, Address: address},
			Node:     graphstate.Node(address[:1]), Body: []byte(body),
		})
	}
	return state
}

func describe(objects []graphstate.Object) string {
	var described []string
	for _, object := range objects {
		described = append(described, object.Address+"="+string(object.Body))
	}
	slices.Sort(described)
	return strings.Join(described, " ")
}

func TestMerge(t *testing.T) {
	const before = "a0=1 a1=1 b=1 v=1"
	for name, tc := range map[string]struct {
		scope          graphstate.Scope
		snapshot, want string
		changed        bool
		engine         string
	}{
		"nothing changed":               {scope("a", "v"), "a1=1 a0=1 v=1", before, false, "old"},
		"a refreshed read is discarded": {scope("a", "v"), "a0=1 a1=1 v=2", before, false, "old"},
		"an unheld node is ignored":     {scope("a", ""), "a0=1 a1=1 b=2 c=1", before, false, "old"},
		"instance by instance":          {scope("a", "v"), "a0=2 a2=1", "a0=2 a2=1 b=1 v=1", true, "old"},
		"nodes come and go":             {scope("bc", ""), "c=1", "a0=1 a1=1 c=1 v=1", true, "old"},
		"whole":                         {whole, "c=1", "c=1", true, "new"},
		"whole with only a new engine":  {whole, before, before, true, "new"},
	} {
		t.Run(name, func(t *testing.T) {
			stored := stateOf(graphstate.Header{EngineVersion: "old", Serial: 7, Lineage: "ours"}, before)
			snapshot := stateOf(graphstate.Header{EngineVersion: "new", Serial: 99, Lineage: "theirs"}, tc.snapshot)
			merged, changed := stored.Merge(snapshot, tc.scope)

			want := graphstate.Header{EngineVersion: tc.engine, Serial: 7, Lineage: "ours"}
			if tc.changed {
				want.Serial++
			}
			if got := describe(merged.Objects); got != tc.want || changed != tc.changed || !cmp.Equal(merged.Header, want) {
				t.Errorf("got %s, %+v, changed %t; want %s, %+v", got, merged.Header, changed, tc.want, want)
			}
			if got := describe(stored.Objects); got != before {
				t.Errorf("the stored state became %s", got)
			}
		})
	}
}

func TestDiff(t *testing.T) {
	stored := stateOf(graphstate.Header{}, "a0=1 a1=1 a2=1 b=1 c=1")
	snapshot := stateOf(graphstate.Header{}, "c=1 a0=1 a1=2 a3=1")
	snapshot.Objects[0].Resource = []byte(`{"provider":"another"}`)
	delta := stored.Diff(snapshot, scope("ac", "b"))
	if put, deleted := describe(delta.Put), describe(delta.Deleted); put != "a1=2 a3=1 c=1" || deleted != "a2=1" {
		t.Errorf("put %s, deleted %s", put, deleted)
	}
}

func TestOutline(t *testing.T) {
	builtin := []string{`provider["terraform.io/builtin/terraform"]`}
	for engine, version := range map[string]string{"terraform": "1.15.5", "tofu": "1.11.5"} {
		outline, err := split(t, fixture(t, engine)).Outline()
		if err != nil || outline.EngineVersion != version || outline.Len() != 9 {
			t.Fatalf("%s: version %s, %d nodes, %v", engine, outline.EngineVersion, outline.Len(), err)
		}
		for node, want := range map[graphstate.Node]graphstate.Summary{
			"output.big":           {},
			"terraform_data.keyed": {Instances: 11, Providers: builtin},
			"module.app.terraform_data.inner": {
				Instances: 2, CreateBeforeDestroy: 2, Providers: builtin,
				Modules:      []string{`module.app["eu"]`, `module.app["us.east"]`},
				Dependencies: []graphstate.Node{"terraform_data.values"},
			},
		} {
			if got, ok := outline.Node(node); !ok || !cmp.Equal(got, want) {
				t.Errorf("%s: %s is %+v, want %+v", engine, node, got, want)
			}
		}
	}
}

func TestOutlinePrefersAnInstancesOwnProvider(t *testing.T) {
	file := fileWith(resourceWith(`{"index_key":"x","provider":"p[\"x\"]"},{"index_key":"y","provider":"p[\"y\"]"}`))
	outline, err := split(t, []byte(file)).Outline()
	if got, _ := outline.Node("a.b"); err != nil || !slices.Equal(got.Providers, []string{`p["x"]`, `p["y"]`}) {
		t.Errorf("got %q, %v", got.Providers, err)
	}
}
