package graphstate_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"

	"stategraph/graphstate"
)

// inParts narrows a scope of one node, a.b, to the parts, which are separated by spaces.
func inParts(write bool, parts string) graphstate.Scope {
	s := graphstate.Scope{Read: []graphstate.Node{"a.b"}, Parts: map[graphstate.Node][]graphstate.Part{"a.b": {}}}
	for part := range strings.FieldsSeq(parts) {
		s.Parts["a.b"] = append(s.Parts["a.b"], graphstate.Part(part))
	}
	if write {
		s.Write, s.Read = s.Read, nil
	}
	return s
}

func TestPart(t *testing.T) {
	for _, tc := range []struct {
		part, other      graphstate.Part
		overlaps, covers bool
	}{
		{`a.b`, `a.b["x"]`, true, true},
		{`a.b["x"]`, `a.b`, true, false},
		{`a.b["x"]`, `a.b["x"]`, true, true},
		{`a.b["x"]`, `a.b["y"]`, false, false},
		{`a.b[0]`, `a.b["0"]`, false, false},
		{`a.b[1]`, `a.b[10]`, false, false},
		{`a.b`, `a.bc`, false, false},
		{`module.m`, `module.m.a.b`, false, false},
		{`module.m["x"].a.b`, `module.m["x"].a.b[1]`, true, true},
		{`module.m["x"].a.b`, `module.m.a.b[1]`, true, false},
		{`module.m["x"].a.b`, `module.m["y"].a.b[1]`, false, false},
		{`module.m.a.b[1]`, `module.m["\"].a.b[2]\\"].a.b[1]`, true, true},
	} {
		if overlaps, covers := tc.part.Overlaps(tc.other), tc.part.Covers(tc.other); overlaps != tc.overlaps || covers != tc.covers {
			t.Errorf("%s and %s: overlaps %t, covers %t", tc.part, tc.other, overlaps, covers)
		}
	}
}

func FuzzPart(f *testing.F) {
	for _, a := range addresses {
		for _, b := range addresses {
			f.Add(a.text, b.text)
		}
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		graphstate.Part(first).Overlaps(graphstate.Part(second)) // must end, whatever the text
		a, errA := graphstate.ParseAddress(first)
		b, errB := graphstate.ParseAddress(second)
		if errA != nil || errB != nil {
			return
		}
		overlaps := slices.EqualFunc(a, b, func(a, b graphstate.Step) bool {
			return a.Name == b.Name && (a.Key == "" || b.Key == "" || a.Key == b.Key)
		})
		covers := slices.EqualFunc(a, b, func(a, b graphstate.Step) bool { return a.Name == b.Name && (a.Key == "" || a.Key == b.Key) })
		p, q := graphstate.Part(a.String()), graphstate.Part(b.String())
		set := graphstate.NewPartSet(p)
		if p.Overlaps(q) != overlaps || set.Overlaps(q) != overlaps || p.Covers(q) != covers || set.Covers(q) != covers {
			t.Errorf("%s and %s: want overlaps %t, covers %t", p, q, overlaps, covers)
		}
	})
}

func FuzzStringKey(f *testing.F) {
	for _, key := range []string{"", "a.b", `"]`, `\`, "${x}", "%{", "$", "e\u0301", "\x00\x7f"} {
		f.Add(key)
	}
	f.Fuzz(func(t *testing.T, key string) {
		if got, want := graphstate.StringKey(key), "["+string(hclwrite.TokensForValue(cty.StringVal(key)).Bytes())+"]"; got != want {
			t.Errorf("%q is written %s, want %s", key, got, want)
		}
	})
}

func TestPartSetAgreesWithItsParts(t *testing.T) {
	key := rapid.SampledFrom([]string{"", "[0]", `["0"]`, `["a.b\"]"]`})
	part := rapid.Custom(func(t *rapid.T) graphstate.Part {
		return graphstate.Part("module.m" + key.Draw(t, "m") + ".module.n" + key.Draw(t, "n") + ".a.b" + key.Draw(t, "b"))
	})
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(part, 0, 6).Draw(t, "parts")
		set := graphstate.NewPartSet(parts...)
		for _, other := range rapid.SliceOf(part).Draw(t, "others") {
			covered := slices.ContainsFunc(parts, func(p graphstate.Part) bool { return p.Covers(other) })
			if set.Overlaps(other) != slices.ContainsFunc(parts, other.Overlaps) || set.Covers(other) != covered {
				t.Fatalf("wrong about %s", other)
			}
		}
	})
}

func TestScopesInParts(t *testing.T) {
	node := graphstate.Scope{Write: []graphstate.Node{"a.b"}}
	for name, tc := range map[string]struct {
		a, b             graphstate.Scope
		overlaps, covers bool
	}{
		"other keys":          {inParts(true, "a.b[0] a.b[2]"), inParts(true, "a.b[1]"), false, false},
		"a shared key":        {inParts(true, "a.b[0] a.b[1]"), inParts(true, "a.b[1] a.b[2]"), true, false},
		"fewer keys":          {inParts(true, "a.b[0] a.b[1]"), inParts(false, "a.b[1]"), true, true},
		"reads another key":   {inParts(true, "a.b[0]"), inParts(false, "a.b[1]"), false, false},
		"both read":           {inParts(false, "a.b[0]"), inParts(false, "a.b[0]"), false, true},
		"the node and a key":  {node, inParts(true, "a.b[0]"), true, true},
		"a key and the node":  {inParts(true, "a.b[0]"), node, true, false},
		"a part with no key":  {inParts(true, "a.b"), node, true, true},
		"the node and none":   {node, inParts(true, ""), false, true},
		"none and a key":      {inParts(true, ""), inParts(true, "a.b[0]"), false, false},
		"whole ignores parts": {graphstate.Scope{Whole: true, Parts: inParts(true, "").Parts}, node, true, true},
	} {
		if tc.a.Overlaps(tc.b) != tc.overlaps || tc.b.Overlaps(tc.a) != tc.overlaps || tc.a.Covers(tc.b) != tc.covers {
			t.Errorf("%s: want overlaps %t, covers %t", name, tc.overlaps, tc.covers)
		}
	}
}

func TestNoInstanceSurvivesJSON(t *testing.T) {
	for _, none := range [][]graphstate.Part{nil, {}} {
		sent := inParts(true, "")
		sent.Parts["a.b"] = none
		encoded, _ := json.Marshal(sent)
		var got graphstate.Scope
		if err := json.Unmarshal(encoded, &got); err != nil || !cmp.Equal(got, sent) {
			t.Errorf("%s reads as %+v, %v", encoded, got, err)
		}
	}
}

func BenchmarkScopeOverlaps(b *testing.B) {
	var even, odd strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&even, `a.b["%d"] `, 2*i)
		fmt.Fprintf(&odd, `a.b["%d"] `, 2*i+1)
	}
	first, second := inParts(true, even.String()), inParts(true, odd.String())
	for b.Loop() {
		first.Overlaps(second)
	}
}
