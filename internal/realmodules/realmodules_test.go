//go:build realmodules

// Package realmodules holds sliced plans against full plans on code that others wrote: examples from
// terraform-aws-modules, with the real AWS provider on the moto emulator. Run it with `make real-modules`.
package realmodules

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRealModules(t *testing.T) {
	modules, err := findCheckouts(os.Getenv("MODULES"))
	must(t, err)
	prepareEnvironment(t)
	results := make([][]result, len(examples))
	t.Cleanup(func() { summarize(t, slices.Concat(results...)) })
	for i, example := range examples {
		t.Run(example.name(), func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, example, example.checkOut(t, modules))
			for _, edit := range example.edits {
				results[i] = append(results[i], w.try(edit))
			}
		})
	}
}

// try plans an edit both ways. An applied edit becomes the base of the next, and any other is undone.
func (w *workspace) try(e edit) result {
	w.change(e.operations)
	full := w.fullPlan()
	sliced, err := w.slicedRun(e.apply)
	if err != nil {
		w.t.Fatalf("%s: %v", e.name, err)
	}
	r := result{example: w.example.name(), edit: e.name, applied: e.apply, changes: len(sliced.changes), held: sliced.held, all: sliced.all, whole: sliced.Whole}
	check := func(what string, want, got any) {
		if diff := cmp.Diff(want, got); diff != "" {
			r.mismatch = true
			w.t.Errorf("%s: %s:\n%s", e.name, what, diff)
		}
	}

	// Outside the slice, the full plan must hold the base's own differences, unaltered, and nothing else.
	got := maps.Clone(sliced.changes)
	for address, change := range w.perpetual {
		if got[address] == nil && !sliced.writes(address) {
			got[address] = change
			r.perpetualOutside++
		}
	}
	r.perpetual = len(w.perpetual)
	check("the changes (-full +sliced)", full, got)
	if inert := cmp.Equal(full, w.perpetual); inert != e.inert {
		w.t.Errorf("%s: the edit is described wrongly: inert is %t, but the full plan says %t", e.name, e.inert, inert)
	}
	if !e.apply {
		w.undo()
		return r
	}

	// Perpetual replacements get new ids, so the next plan is judged by its addresses and actions.
	next := w.fullPlan()
	if !maps.Equal(actions(w.perpetual), actions(next)) {
		r.control = true
		check("the next full plan (-after a full apply +after the sliced one)", actions(w.afterFullApply(e)), actions(next))
		w.fullApply()
		next = w.fullPlan()
	}
	w.perpetual = next
	w.commit()
	return r
}

// afterFullApply repeats an edit with no slicing, on an emulator of its own, and returns the next plan.
func (w *workspace) afterFullApply(e edit) map[string]any {
	top := w.t.TempDir()
	w.git("checkout-index", "--all", "--prefix="+top+"/")
	control := newWorkspace(w.t, w.example, top)
	control.change(e.operations)
	control.fullApply()
	return control.fullPlan()
}

func actions(changes map[string]any) map[string]string {
	found := map[string]string{}
	for address, entry := range changes {
		change := entry.(map[string]any)
		if ofResource, ok := change["change"].(map[string]any); ok {
			change = ofResource
		}
		found[address] = fmt.Sprint(change["actions"])
	}
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
