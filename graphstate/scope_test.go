package graphstate_test

import (
	"testing"

	"stategraph/graphstate"
)

var whole = graphstate.Scope{Whole: true}

// scope takes one letter for each node.
func scope(write, read string) graphstate.Scope {
	var s graphstate.Scope
	for _, letter := range write {
		s.Write = append(s.Write, graphstate.Node(letter))
	}
	for _, letter := range read {
		s.Read = append(s.Read, graphstate.Node(letter))
	}
	return s
}

func TestScopeWritesAndHolds(t *testing.T) {
	for _, tc := range []struct {
		scope         graphstate.Scope
		node          graphstate.Node
		writes, holds bool
	}{
		{scope("ac", "b"), "c", true, true},
		{scope("ac", "b"), "b", false, true},
		{scope("ac", "b"), "d", false, false},
		{whole, "d", true, true},
	} {
		if writes, holds := tc.scope.Writes(tc.node), tc.scope.Holds(tc.node); writes != tc.writes || holds != tc.holds {
			t.Errorf("%v on %s: writes %t, holds %t", tc.scope, tc.node, writes, holds)
		}
	}
}

func TestScopeOverlaps(t *testing.T) {
	for name, tc := range map[string]struct {
		a, b graphstate.Scope
		want bool
	}{
		"apart":            {scope("a", "b"), scope("c", "d"), false},
		"both read":        {scope("a", "v"), scope("b", "v"), false},
		"both write":       {scope("ab", ""), scope("bc", ""), true},
		"one writes":       {scope("v", ""), scope("b", "v"), true},
		"whole and reader": {whole, scope("", "v"), true},
		"whole and empty":  {whole, scope("", ""), true},
		"both empty":       {scope("", ""), scope("", ""), false},
	} {
		if tc.a.Overlaps(tc.b) != tc.want || tc.b.Overlaps(tc.a) != tc.want {
			t.Errorf("%s: want %t both ways", name, tc.want)
		}
	}
}

func TestScopeCovers(t *testing.T) {
	held := scope("ab", "v")
	for name, tc := range map[string]struct {
		held, needed graphstate.Scope
		want         bool
	}{
		"itself":               {held, held, true},
		"reads what it writes": {held, scope("a", "b"), true},
		"writes what it reads": {held, scope("v", ""), false},
		"reads more":           {held, scope("a", "w"), false},
		"needs the whole":      {held, whole, false},
		"has the whole":        {whole, held, true},
	} {
		if got := tc.held.Covers(tc.needed); got != tc.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
