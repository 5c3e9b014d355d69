package main

import (
	"strings"
	"syscall"
	"testing"
)

func TestAnOperatorSettlesRunsWithoutAComment(t *testing.T) {
	w := newWorld(t, "--worker-timeout", "5s")
	gate := w.gate("slow")
	p := w.open(files{"main.tf": data("slow", "1", gate.Provisioner())}).says("Merge to apply")
	_, err := w.cli("runs", "approve", w.latestRun(repoName, "planned"))
	wantError(t, err, "merging it applies it")

	p.merge()
	check(t, gate.Reached(w.ctx()))
	wantError(t, w.Signal(syscall.SIGKILL)(), "killed")
	check(t, gate.Close())
	check(t, w.StartServer(t.Context()))
	dead := w.latestRun(repoName, "interrupted")
	_, err = w.cli("runs", "approve", dead)
	wantError(t, err, "quarantined")
	w.prints(words("runs unlock "+dead), "released")
	p.says("`token:admin` has released")

	// With the half-made object forgotten, the plan is the reviewed one again.
	must(w.cli("state", "import", "--replace", "--empty", repoName))
	w.prints(words("runs approve "+dead), "Approved")
	check(t, gate.Reached(w.ctx()))
	w.prints(words("runs cancel "+w.latestRun(repoName, "applying")), "being stopped")
	p.says("Cancelled by `token:admin`")
}

func TestAnEarlierRunDoesNotShowWhatHasBecomeASecret(t *testing.T) {
	w := newWorld(t)
	const secret = "in-plain-sight"
	w.land(files{"main.tf": data("a", `"`+secret+`"`)})
	first := w.latestRun(repoName, "applied")
	w.prints(words("runs show "+first), secret)
	w.land(files{"main.tf": data("a", `sensitive("`+secret+`")`)})
	if shown := w.prints(words("runs show "+first), "(sensitive value)") + must(w.cli("changes", "--json")); strings.Contains(shown, secret) {
		t.Errorf("it still shows:\n%s", shown)
	}
}
