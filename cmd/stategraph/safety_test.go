package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stategraph/internal/fakegithub"
)

func TestRemovalWaitsForTheApplyThatIsCreatingTheResource(t *testing.T) {
	w := newWorld(t)
	w.land(files{"main.tf": data("old", "1")})
	gate := w.gate("slow")
	w.open(files{"slow.tf": data("slow", "1", gate.Provisioner()), "x.tf": data("x", "terraform_data.slow.output")}).says("Merge to apply").merge()
	check(t, gate.Reached(w.ctx()))
	removal := w.open(files{"x.tf": ""}).says("Waiting for #2")
	check(t, gate.Open())
	removal.says("### Plan: 1 to destroy").merge().says("### Applied: 1 destroyed")
	w.wantInputs(repoName, files{"old": "1", "slow": "1"})
}

func TestApprovingAHeldMergeDoesNotUndoItsRevert(t *testing.T) {
	w := newWorld(t)
	w.land(files{"main.tf": pair(1, 1)})
	held := w.open(files{"x.tf": data("x", "terraform_data.app.id")}).says("Merge to apply")
	w.push(files{"main.tf": pair(1, 5)})
	held.merge().says("### Not applied")
	w.land(files{"x.tf": ""})
	held.comment("stategraph apply").says("### Applied: no changes")
	w.wantInputs(repoName, files{"app": "map[a:1 b:1]"})
}

func TestNewResourceIsHeldIfWhatItReadsWasPushedAfterItsPlan(t *testing.T) {
	w := newWorld(t)
	command := func(text string) string { return fmt.Sprintf("locals {\n  command = %q\n}\n", text) }
	w.land(files{"main.tf": data("old", "1"), "locals.tf": command("true")})
	p := w.open(files{"x.tf": data("x", "1", `provisioner "local-exec" { command = local.command }`)}).says("Merge to apply")
	w.push(files{"locals.tf": command("echo unreviewed")})
	p.merge().says("### Not applied", "its configuration holds an edit")
}

func TestStateFollowsTheRepositoryAndNotItsName(t *testing.T) {
	w := newWorld(t)
	w.land(files{"main.tf": data("a", `"legacy"`)})
	check(t, w.repo.Rename("acme/legacy"))
	w.createRepo()
	w.open(files{"main.tf": data("a", `"new"`)}).says("### Plan: 1 to add")
	w.wantInputs("acme/legacy", files{"a": "legacy"})
}

func TestImportUnderANewNameDoesNotBlockTheRename(t *testing.T) {
	w := newWorld(t)
	w.land(files{"main.tf": data("a", "1")})
	exported := filepath.Join(w.Dir, "exported.tfstate")
	check(t, os.WriteFile(exported, []byte(must(w.cli("state", "export", repoName))), 0o600))
	must(w.cli("state", "import", "acme/platform", exported))
	check(t, w.repo.Rename("acme/platform"))
	w.open(files{"main.tf": data("a", "2")}).says("### Plan: 1 to change")
	w.wantInputs(repoName+".former-1", files{"a": "1"})
}

func TestMergeThatCannotBeReadDoesNotHoldUpLaterOnes(t *testing.T) {
	w := newWorld(t)
	w.land(files{"main.tf": data("a", "1")})
	good := w.open(files{"main.tf": data("a", "2")}).says("Merge to apply")
	tooLongForADisk := strings.Repeat("n", 300)
	bad := w.open(files{tooLongForADisk: "x\n"}).merge()
	w.push(files{tooLongForADisk: ""})
	good.merge().says("### Applied: 1 changed")
	bad.says("could not be read", "stategraph apply").neverSaid(w.Dir)
}

func TestOtherPullRequestsCannotTurnACheckGreen(t *testing.T) {
	w := newWorld(t)
	change := files{"main.tf": data("a", "1")}
	branch := w.branch(change)
	twin := w.branch(files{"README.md": "Twin\n"})
	check(t, w.repo.ForcePush(twin, must(w.repo.Tip(branch))))
	fork := w.openWith(fakegithub.PullOptions{Author: "stranger", Fork: true, Branch: branch}).concludes("action_required")

	// Against a base that already has the change, the same commit changes nothing.
	change["README.md"] = "Aside\n"
	w.openWith(fakegithub.PullOptions{Branch: twin, Base: w.branch(change)}).asks(writer, "stategraph plan", "nothing to plan")
	fork.asks(writer, "stategraph cancel", "Nothing is running")
	check(t, fork.Close())
	fork.says("### Closed").asks(writer, "stategraph plan", "is closed")
	if verdict, _ := fork.Check(); verdict.Conclusion != "action_required" {
		t.Errorf("the check of a commit that was never planned is %q", verdict.Conclusion)
	}
}
