package runner_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"stategraph/runner"
)

func TestModuleOnABranchThatMovedSelectsWhatDiffers(t *testing.T) {
	t.Parallel()
	remote := t.TempDir()
	publish := func(input string) {
		t.Helper()
		code := `resource "terraform_data" "edited" { input = ` + input + " }\n" + `resource "terraform_data" "same" {}` + "\n"
		if err := os.WriteFile(filepath.Join(remote, "main.tf"), []byte(code), 0o644); err != nil {
			t.Fatal(err)
		}
		commit := exec.CommandContext(t.Context(), "sh", "-c", "git init -qb main && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm edit")
		commit.Dir = remote
		if out, err := commit.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	install := func() (runner.Source, *runner.Config) {
		t.Helper()
		checkout := checkoutOf(t, "-- main.tf --\nmodule \"m\" { source = \"git::file://"+remote+"?ref=main\" }\n")
		source := runner.Source{Checkout: checkout, Dir: ".", Engine: terraform(t)}
		config, err := runner.Load(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(config.Close)
		return source, config
	}
	publish("1")
	old, _ := install()
	publish("2")
	_, head := install()

	base, err := head.LoadBase(t.Context(), old, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer base.Close()
	if edits := runner.Compare(base, head).Edits(); len(edits) != 1 || edits[0].Node != "module.m.terraform_data.edited" {
		t.Errorf("the edits are %v, want only module.m.terraform_data.edited", edits)
	}
}
