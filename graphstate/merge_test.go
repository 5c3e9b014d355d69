package graphstate_test

import (
	"fmt"
	"strings"
	"testing"

	"stategraph/graphstate"
)

// keyed takes instances of a.b written as index=value.
func keyed(t *testing.T, instances string) graphstate.State {
	t.Helper()
	var bodies []string
	for instance := range strings.FieldsSeq(instances) {
		index, value, _ := strings.Cut(instance, "=")
		bodies = append(bodies, fmt.Sprintf(`{"index_key":%s,"attributes":%s}`, index, value))
	}
	return split(t, []byte(fileWith(resourceWith(strings.Join(bodies, ",")))))
}

// checked takes the check result of a.b as its status and then its entries, written as index=status.
func checked(result string) graphstate.State {
	if result == "" {
		return graphstate.State{}
	}
	words, objects := strings.Fields(result), "null"
	var entries []string
	for _, entry := range words[1:] {
		index, status, _ := strings.Cut(entry, "=")
		entries = append(entries, fmt.Sprintf(`{"object_addr":"a.b[%s]","status":%q}`, index, status))
		objects = "[" + strings.Join(entries, ",") + "]"
	}
	return graphstate.State{Objects: []graphstate.Object{{
		ObjectID: graphstate.ObjectID{Kind: graphstate.CheckResult, Address: "a.b"}, Node: "a.b",
		Body: fmt.Appendf(nil, `{"object_kind":"resource","config_addr":"a.b","status":%q,"objects":%s}`, words[0], objects),
	}}}
}

func wantState(t *testing.T, got, want graphstate.State) {
	t.Helper()
	if got, want := describe(got.Objects), describe(want.Objects); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMergeKeepsTheOtherInstances(t *testing.T) {
	const before = "null=1 0=1 1=1 2=1"
	for name, tc := range map[string]struct{ parts, snapshot, want string }{
		"an update":              {"a.b[1]", "1=2", "null=1 0=1 1=2 2=1"},
		"one comes and one goes": {"a.b[1] a.b[3]", "3=1", "null=1 0=1 2=1 3=1"},
		"strays are ignored":     {"a.b[1]", "null=2 0=2 1=1 4=1", before},
		"no instance":            {"", "0=2", before},
	} {
		t.Run(name, func(t *testing.T) {
			merged, changed := keyed(t, before).Merge(keyed(t, tc.snapshot), inParts(true, tc.parts))
			if wantState(t, merged, keyed(t, tc.want)); changed != (tc.want != before) {
				t.Errorf("changed is %t", changed)
			}
		})
	}
}

func TestMergeCheckResults(t *testing.T) {
	for name, tc := range map[string]struct{ parts, stored, snapshot, want string }{
		"an entry fails":           {"a.b[1]", "pass 1=pass 0=pass", "fail 1=fail", "fail 0=pass 1=fail"},
		"an entry recovers":        {"a.b[1]", "fail 0=pass 1=fail", "pass 1=pass", "pass 0=pass 1=pass"},
		"another still fails":      {"a.b[1]", "fail 0=fail", "unknown 1=unknown", "fail 0=fail 1=unknown"},
		"an error is gravest":      {"a.b[1]", "fail 0=fail", "error 1=error", "error 0=fail 1=error"},
		"an entry is not known":    {"a.b[1]", "pass 0=pass", "unknown 1=unknown", "unknown 0=pass 1=unknown"},
		"an entry goes":            {"a.b[1]", "fail 0=pass 1=fail", "pass", "pass 0=pass"},
		"the last entry goes":      {"a.b[1]", "fail 1=fail", "pass", "pass"},
		"only a stray is left":     {"a.b[1]", "fail 1=fail", "fail 0=fail", "pass"},
		"never expanded":           {"a.b[1]", "pass 1=pass", "unknown", "unknown"},
		"the first result":         {"a.b[1]", "", "fail 0=fail 1=pass", "pass 1=pass"},
		"none in the snapshot":     {"a.b[1]", "fail 0=pass 1=fail", "", "pass 0=pass"},
		"nothing is left":          {"a.b[1]", "pass 1=pass", "", ""},
		"the same entry":           {"a.b[1]", "pass 2=pass 1=pass 0=pass", "pass 1=pass", "pass 2=pass 1=pass 0=pass"},
		"no instance":              {"", "", "pass 1=pass", ""},
		"another order":            {"a.b[0] a.b[1]", "pass 1=pass 0=pass", "pass 0=pass 1=pass", "pass 1=pass 0=pass"},
		"another order, all of it": {"a.b", "pass 1=pass 0=pass", "pass 0=pass 1=pass", "pass 1=pass 0=pass"},
		"another status alone":     {"a.b", "pass", "fail", "fail"},
	} {
		t.Run(name, func(t *testing.T) {
			merged, changed := checked(tc.stored).Merge(checked(tc.snapshot), inParts(true, tc.parts))
			if wantState(t, merged, checked(tc.want)); changed != (tc.want != tc.stored) {
				t.Errorf("changed is %t", changed)
			}
		})
	}
}

func TestSlice(t *testing.T) {
	wantState(t, keyed(t, "null=1 0=1 1=1").Slice(inParts(false, "a.b[1] a.b[2]")), keyed(t, "1=1"))
	wantState(t, keyed(t, "0=1").Slice(scope("x", "y")), graphstate.State{})
	wantState(t, keyed(t, "0=1").Slice(whole), keyed(t, "0=1"))
	wantState(t, checked("fail 0=fail 1=pass").Slice(inParts(true, "a.b[1]")), checked("pass 1=pass"))
	wantState(t, checked("fail 0=fail").Slice(inParts(true, "")), graphstate.State{})
}

func TestASliceOfAnEnginesFileMergesBackUnchanged(t *testing.T) {
	scope := graphstate.Scope{
		Write: []graphstate.Node{"module.app.terraform_data.inner", "terraform_data.counted", "terraform_data.keyed"},
		Parts: map[graphstate.Node][]graphstate.Part{
			"module.app.terraform_data.inner": {`module.app["us.east"].terraform_data.inner`},
			"terraform_data.counted":          {"terraform_data.counted[1]"},
			"terraform_data.keyed":            {graphstate.Part("terraform_data.keyed" + graphstate.StringKey("${x}"))},
		},
	}
	for _, engine := range []string{"terraform", "tofu"} {
		state := split(t, fixture(t, engine))
		slice := split(t, join(t, state.Slice(scope)))
		if delta := state.Diff(slice, scope); len(slice.Objects) != 4 || !delta.Empty() {
			t.Errorf("%s: the slice is %s, and puts %s", engine, describe(slice.Objects), describe(delta.Put))
		}
	}
}

func TestSliceFindsAModuleHoweverItIsSpelt(t *testing.T) {
	file := fileWith(`{"module":"module.m[ \"\\u0078\" ]","mode":"managed","type":"a","name":"b","instances":[{}]}`)
	scope := graphstate.Scope{Write: []graphstate.Node{"module.m.a.b"}, Parts: map[graphstate.Node][]graphstate.Part{"module.m.a.b": {`module.m["x"].a.b`}}}
	if slice := split(t, []byte(file)).Slice(scope); len(slice.Objects) != 1 {
		t.Errorf("the slice has %d objects", len(slice.Objects))
	}
}
