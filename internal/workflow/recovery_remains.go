package workflow

import (
	"context"
	"slices"

	"stategraph/graphstate"
	"stategraph/graphstate/store"
	"stategraph/internal/report"
	"stategraph/runner"
)

// remainsOf holds an interrupted apply's plan against what it has committed.
func remainsOf(ctx context.Context, db store.DB, r run, complete bool) (report.Remains, error) {
	traces, err := store.Traces(ctx, db, r.RootID, r.holder())
	if err != nil || r.Result.Plan == nil {
		return report.Remains{}, err
	}
	remains := judge(r.Result.Plan.Changes, r.Result.Plan.Vanished, traces)
	if remains.Complete = complete; complete {
		remains.Unrecorded, remains.Unsure = nil, nil
	}
	err = db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM rejected_snapshots WHERE root_id = $1 AND holder = $2)`, r.RootID, r.ID).Scan(&remains.Rejected)
	return remains, err
}

// judge lists as unrecorded whatever it is in doubt about.
func judge(changes []runner.Change, vanished []string, traces map[graphstate.ObjectID]store.Trace) (remains report.Remains) {
	for _, change := range changes {
		if change.Provider == "" { // an output
			continue
		}
		note := func(list *[]report.Remnant, fate string) {
			*list = append(*list, report.Remnant{Address: change.Address, Fate: fate})
		}
		noteOccupied := func(fate string) {
			remains.Unrecorded = append(remains.Unrecorded, report.Remnant{Address: change.Address, Fate: fate, Occupied: true})
		}
		trace, written := traces[graphstate.ObjectID{Kind: graphstate.Instance, Address: change.Address, Deposed: change.Deposed}]
		present := written && !trace.Deleted
		replaces := change.Action == runner.DeleteThenCreate || change.Action == runner.CreateThenDelete
		// A refresh also writes the object that is to be replaced, and a move or an import makes that look new.
		made := present && (change.Action == runner.Create || replaces && trace.New && change.Previous+change.Import == "")
		switch {
		case made && trace.Tainted:
			note(&remains.Recorded, "made, and tainted")
		case made:
			note(&remains.Recorded, "made")
		case change.Action == runner.Create && !trace.Deleted && slices.Contains(vanished, change.Address):
			noteOccupied("it was to be made again")
		case change.Action == runner.Create:
			note(&remains.Unrecorded, "it was to be made")
		case replaces && trace.Deleted:
			note(&remains.Recorded, "the old object is deleted")
			note(&remains.Unrecorded, "its replacement was to be made")
		case replaces:
			noteOccupied("it was to be replaced")
		case change.Action == runner.Delete && trace.Deleted:
			note(&remains.Recorded, "deleted")
		case change.Action == runner.Delete:
			note(&remains.Unsure, "it was to be deleted")
		case change.Action == runner.Update && present:
			note(&remains.Recorded, "changed")
		case change.Action == runner.Update:
			note(&remains.Unsure, "it was to be changed")
		case change.Action == runner.Invoke:
			note(&remains.Unrecorded, "it was to be invoked")
		}
	}
	return remains
}
