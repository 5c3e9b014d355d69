package runner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stategraph/graphstate"
	"stategraph/runner/internal/generate"
)

func TestBatchesWriteEveryNodeOnceWithItsDependencies(t *testing.T) {
	t.Parallel()
	text := `resource "terraform_data" "hub" {}` + "\n"
	stored := map[graphstate.Node]*graphstate.Summary{"terraform_data.hub": {Instances: 1}, "terraform_data.orphan": {Instances: 1}}
	for i := range 30 {
		text += fmt.Sprintf("resource \"terraform_data\" \"r%d\" {\n  count = 100\n  input = terraform_data.hub.id\n}\n", i)
		stored[graphstate.Node(fmt.Sprint("terraform_data.r", i))] = &graphstate.Summary{Instances: 100}
	}
	top := t.TempDir()
	if err := (generate.Tree{Files: map[string]string{"main.tf": text + `output "new" { value = 1 }`}}).Write(top); err != nil {
		t.Fatal(err)
	}
	config, err := Load(t.Context(), Source{Checkout: Checkout{Top: top}, Dir: ".", Engine: generatedEngines(t)[0]})
	if err != nil {
		t.Fatal(err)
	}
	defer config.Close()
	var written []graphstate.Node
	batches := 0
	for slice := range config.Batches(graphstate.Outline{}.With("", stored), "test") {
		if scope := slice.Scope(); scope.Whole || scope.Holds("terraform_data.r29") && !scope.Holds("terraform_data.hub") {
			t.Errorf("a batch is whole, or lacks the hub: %v", scope)
		}
		written, batches = append(written, slice.Scope().Write...), batches+1
	}
	if slices.Sort(written); batches != 7 || len(written) != 33 || len(slices.Compact(written)) != 33 || !strings.HasPrefix(string(written[0]), "output.") {
		t.Errorf("%d batches wrote %v", batches, written)
	}
}
