package local_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"stategraph/internal/local"
)

func TestApplyAsks(t *testing.T) {
	t.Parallel()
	s := applied(t, "terraform", oneEdit)
	before := readFile(t, s.stateFile)
	answer := func(text string) error {
		run := s.invocation()
		run.In = strings.NewReader(text)
		return local.Apply(t.Context(), run.Options, false)
	}
	for _, text := range []string{"", "y\n"} {
		wantError(t, answer(text), "nothing was applied")
		if readFile(t, s.stateFile) != before {
			t.Fatalf("the answer %q changed the state", text)
		}
	}
	must(t, answer("yes\r\n"))
	wantText(t, readFile(t, s.stateFile), `"two"`)
	if readFile(t, s.stateFile+".backup") != before {
		t.Error("the backup is not the state as it was")
	}

	run := s.invocation()
	run.JSON = true
	wantError(t, local.Apply(t.Context(), run.Options, false), "--auto-approve")
}

func TestApplyWritesThroughALinkedStateFile(t *testing.T) {
	t.Parallel()
	s := applied(t, "terraform", oneEdit)
	s.shell(s.tmp, "mkdir vault && mv state.json vault && ln -s vault/state.json state.json")
	must(t, local.Apply(t.Context(), s.invocation().Options, true))
	s.shell(s.tmp, "test -L state.json && grep -q two vault/state.json && grep -q one vault/state.json.backup")
}

func TestApplyToTheRootsOwnStateFile(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		s := applied(t, engine, oneEdit)
		must(t, os.Rename(s.stateFile, s.ownState()))
		s.stateFile = s.ownState()
		must(t, local.Apply(t.Context(), s.invocation().Options, true))
		_, err := s.engine.Run(t.Context(), "plan", "-detailed-exitcode")
		must(t, err)
	})
}

// watcher is a writer that calls seen once some words have been written to it.
type watcher struct {
	words string
	seen  func()

	mu   sync.Mutex
	text strings.Builder
}

func (w *watcher) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	had := strings.Contains(w.text.String(), w.words)
	w.text.Write(p)
	if !had && strings.Contains(w.text.String(), w.words) {
		w.seen()
	}
	return len(p), nil
}

func TestApplyWaitsForAnother(t *testing.T) {
	t.Parallel()
	s := applied(t, "terraform", oneEdit)
	first, second := s.invocation(), s.invocation()
	question, answer := io.Pipe()
	var secondErr error
	var running sync.WaitGroup
	// The second starts while the first is asking, and the first goes on once the second waits.
	first.In = question
	first.Progress = &watcher{words: "Apply these changes?", seen: func() {
		running.Go(func() {
			secondErr = local.Apply(t.Context(), second.Options, true)
			answer.Close()
		})
	}}
	second.Progress = &watcher{words: "Waiting for another apply", seen: func() { _, _ = io.WriteString(answer, "yes\n") }}
	err := local.Apply(t.Context(), first.Options, false)
	running.Wait()
	must(t, err)
	must(t, secondErr)
	wantText(t, first.out.String(), "1 to change")
	wantNoText(t, second.out.String(), "to change")
}

func TestApplyRespectsTheEnginesLock(t *testing.T) {
	t.Parallel()
	s := applied(t, "terraform", oneEdit)
	writeFile(t, filepath.Join(s.tmp, ".state.json.lock.info"), "{}")
	wantError(t, local.Apply(t.Context(), s.invocation().Options, true), "the engine has locked")
}

func TestInterruptedApplyKeepsItsState(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		s := applied(t, engine, `
first: mkfifo never
-- main.tf --
+ resource "terraform_data" "made" {}
+ resource "terraform_data" "hangs" {
+   input = terraform_data.made.id
+   provisioner "local-exec" { command = "echo hang ing | tr -d ' '; exec cat {TMP}/never" }
+ }
+ resource "terraform_data" "unreached" { input = terraform_data.hangs.id }
`)
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		run := s.invocation()
		run.Progress = &watcher{words: "hanging", seen: interrupt}
		wantError(t, local.Apply(ctx, run.Options, true), "The engine was stopped", "What it did is recorded")
		state := readFile(t, s.stateFile)
		wantText(t, state, `"made"`, `"tainted"`, `"bystander"`)
		wantNoText(t, state, `"unreached"`)
	})
}

func TestKilledApplySaysWhatMayBeMissing(t *testing.T) {
	t.Parallel()
	s := applied(t, "terraform", `
-- main.tf --
+ resource "terraform_data" "a" {
+   provisioner "local-exec" { command = "kill -9 $PPID" }
+ }
`)
	err := local.Apply(t.Context(), s.invocation().Options, true)
	wantError(t, err, "may lack objects that this apply made")
	_, kept, _ := strings.Cut(err.Error(), "root, is in ")
	wantText(t, readFile(t, kept), `"lineage"`)
	scratch, _, _ := strings.Cut(kept, "/slice")
	must(t, os.RemoveAll(scratch))
	wantText(t, readFile(t, s.stateFile), `"bystander"`)
}

func TestApplyLeavesTheLockFileAlone(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		s := applied(t, engine, `
-- main.tf --
resource "null_resource" "a" {}
+ resource "random_id" "b" { byte_length = 1 }
`)
		before := readFile(t, filepath.Join(s.checkout, lockFile))
		must(t, local.Apply(t.Context(), s.invocation().Options, true))
		wantText(t, readFile(t, s.stateFile), "random_id")
		if readFile(t, filepath.Join(s.checkout, lockFile)) != before {
			t.Error("the lock file changed")
		}
		s.shell(s.checkout, `test "$(ls -d .terraform*)" = `+lockFile)
	})
}
