package runner

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stategraph/graphstate"
	"stategraph/runner/internal/generate"
)

// spokes returns a hub and six blocks that read it, with an outline that says that each has many instances.
func spokes(t *testing.T, hubInstances int) (*Config, graphstate.Outline) {
	text := "resource \"terraform_data\" \"hub\" { input = 1 }\noutput \"last\" { value = terraform_data.r5.input }\n"
	stored := map[graphstate.Node]*graphstate.Summary{"terraform_data.hub": {Instances: hubInstances}}
	for i := range 6 {
		text += fmt.Sprintf("resource \"terraform_data\" \"r%d\" { input = terraform_data.hub.input + %[1]d }\n", i)
		stored[graphstate.Node(fmt.Sprint("terraform_data.r", i))] = &graphstate.Summary{Instances: batchInstances}
	}
	top := t.TempDir()
	if err := (generate.Tree{Files: map[string]string{"main.tf": text}}).Write(top); err != nil {
		t.Fatal(err)
	}
	config, err := Load(t.Context(), Source{Checkout: Checkout{Top: top}, Dir: ".", Engine: generatedEngines(t)[0]})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(config.Close)
	return config, graphstate.Outline{}.With("", stored)
}

func TestBatchesTogetherAreTheWholePlan(t *testing.T) {
	t.Parallel()
	config, outline := spokes(t, 1)
	changes := func(slices ...*Slice) map[string]Change {
		found := map[string]Change{}
		for _, slice := range slices {
			plan, err := slice.Plan(t.Context(), graphstate.State{Header: graphstate.Header{Lineage: "test", EngineVersion: "1.0.0"}}, t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			for _, change := range plan.Changes {
				found[change.Address] = change
			}
		}
		return found
	}
	batches, want := config.Batches(outline, "test"), changes(config.Slice(Diff{}, outline, Options{Whole: "test"}))
	if diff := cmp.Diff(want, changes(batches...)); diff != "" || len(batches) != 6 || len(want) != 8 {
		t.Errorf("%d changes in %d batches (-whole +batches):\n%s", len(want), len(batches), diff)
	}
}

func TestBatchesThatWouldRepeatMostOfTheRootGiveWayToIt(t *testing.T) {
	t.Parallel()
	config, outline := spokes(t, 5000)
	if batches := config.Batches(outline, "test"); len(batches) != 1 || batches[0].Whole() == "" {
		t.Errorf("there are %d batches", len(batches))
	}
}
