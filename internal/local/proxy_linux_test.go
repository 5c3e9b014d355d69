package local_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"stategraph/internal/local"
	"stategraph/internal/rig"
)

func TestProviderEndsWithAKilledParent(t *testing.T) {
	t.Parallel()
	if dir := os.Getenv("PLAN_UNTIL_KILLED"); dir != "" {
		t.Fatal(local.Plan(t.Context(), local.Options{
			Dir: filepath.Join(dir, "repo"), Base: filepath.Join(dir, "base"), StateFile: filepath.Join(dir, "state.json"),
			CacheDir: filepath.Join(dir, "cache"), Environ: os.Environ(), Out: io.Discard, Progress: io.Discard,
		}))
	}
	r := newToyRun(t, "terraform", 6, `resource "toy_thing" "a" { at_plan = "block" }`)
	litter, err := os.MkdirTemp("", "") // short enough for sockets
	must(t, err)
	defer os.RemoveAll(litter)
	parent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(append(rig.Environ(), r.engine.Env...), "PLAN_UNTIL_KILLED="+r.tmp, "TMPDIR="+litter)
	must(t, parent.Start())
	result := r.awaitBlock(parent.Wait)

	folders, _ := filepath.Glob(filepath.Join(litter, "sg*"))
	if len(folders) != 1 {
		t.Fatalf("the folders of sockets are %q, want one", folders)
	}
	if info, err := os.Stat(folders[0]); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("others can reach the sockets: %v, %v", info, err)
	}

	provider, err := unix.PidfdOpen(r.cloud.Take("configure")[0].Process, 0)
	must(t, err)
	defer unix.Close(provider)
	must(t, parent.Process.Kill())
	<-result
	for {
		// The descriptor becomes readable when the process ends.
		if _, err := unix.Poll([]unix.PollFd{{Fd: int32(provider), Events: unix.POLLIN}}, -1); !errors.Is(err, unix.EINTR) {
			must(t, err)
			return
		}
	}
}
