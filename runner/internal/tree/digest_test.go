package tree

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestARememberedDigestEndsWhenTheFileIsRewrittenInPlace(t *testing.T) {
	top, seen := t.TempDir(), map[string]bool{}
	tree, err := Open(top, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	name := filepath.Join(top, "input")
	for _, content := range []string{"a", "b"} {
		if err := errors.Join(os.WriteFile(name, []byte(content), 0o644), os.Chtimes(name, time.Unix(0, 1), time.Unix(0, 1))); err != nil {
			t.Fatal(err)
		}
		var stamp Stamp
		for tick := time.Tick(50 * time.Millisecond); stamp == (Stamp{}); <-tick {
			stamp = stampOf(func(stat *unix.Stat_t) error { return unix.Stat(name, stat) })
		}
		digest := tree.Digest("input")
		if seen[digest] || tree.Digests.get(stamp) != digest {
			t.Errorf("%q has an earlier content's digest, or it is not remembered", content)
		}
		seen[digest] = true
	}
}
