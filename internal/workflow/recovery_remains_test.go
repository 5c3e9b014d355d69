package workflow

import (
	"fmt"
	"testing"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/runner"
)

func TestAChangeCountsAsRecordedOnlyIfTheStateShowsIt(t *testing.T) {
	for _, c := range []struct {
		change runner.Change
		trace  *store.Trace
		want   string // recorded, unrecorded and unsure
	}{
		{runner.Change{Action: runner.Create}, nil, "0 1 0"},
		{runner.Change{Action: runner.Create}, &store.Trace{Deleted: true}, "0 1 0"}, // it had vanished
		{runner.Change{Action: runner.Create}, &store.Trace{New: true, Tainted: true}, "1 0 0"},
		{runner.Change{Action: runner.CreateThenDelete}, &store.Trace{}, "0 1 0"}, // only refreshed
		{runner.Change{Action: runner.CreateThenDelete}, &store.Trace{New: true}, "1 0 0"},
		{runner.Change{Action: runner.CreateThenDelete, Previous: "t.old"}, &store.Trace{New: true}, "0 1 0"},
		{runner.Change{Action: runner.DeleteThenCreate}, &store.Trace{Deleted: true}, "1 1 0"},
		{runner.Change{Action: runner.Delete}, &store.Trace{}, "0 0 1"},
		{runner.Change{Action: runner.Delete}, &store.Trace{Deleted: true}, "1 0 0"},
		{runner.Change{Action: runner.Update}, nil, "0 0 1"},
	} {
		c.change.Address, c.change.Provider = "t.a", "t"
		traces := map[graphstate.ObjectID]store.Trace{}
		if c.trace != nil {
			traces[graphstate.ObjectID{Kind: graphstate.Instance, Address: "t.a"}] = *c.trace
		}
		if got := judge([]runner.Change{c.change}, nil, traces); fmt.Sprint(len(got.Recorded), len(got.Unrecorded), len(got.Unsure)) != c.want {
			t.Errorf("%+v with the trace %+v is judged %+v", c.change, c.trace, got)
		}
	}
}

func TestAnAddressIsOccupiedWhileTheStateHasTheOldObject(t *testing.T) {
	deleted := map[graphstate.ObjectID]store.Trace{{Kind: graphstate.Instance, Address: "t.a"}: {Deleted: true}}
	for _, c := range []struct {
		action   runner.Action
		vanished []string
		traces   map[graphstate.ObjectID]store.Trace
		want     bool
	}{
		{runner.Create, []string{"t.other"}, nil, false},
		{runner.Create, []string{"t.a"}, nil, true},
		{runner.Create, []string{"t.a"}, deleted, false},
		{runner.CreateThenDelete, nil, nil, true},
		{runner.DeleteThenCreate, nil, deleted, false},
	} {
		got := judge([]runner.Change{{Address: "t.a", Provider: "t", Action: c.action}}, c.vanished, c.traces).Unrecorded
		if len(got) != 1 || got[0].Occupied != c.want {
			t.Errorf("%+v is judged %+v", c, got)
		}
	}
}
