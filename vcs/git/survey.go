package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// The largest tree that is merged or written out. Folders count as files.
const (
	MaxFiles       = 500_000
	MaxBytes int64 = 4 << 30
)

// ErrTooLarge is wrapped by the error for a tree or a file that is beyond its limit.
var ErrTooLarge = errors.New("too large")

type submodule struct{ path, commit string }

// survey checks a commit's tree against the limits, stopping as soon as it passes one, and returns its submodules.
func survey(ctx context.Context, git runner, commit string) ([]submodule, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	cmd := git.command(ctx, "ls-tree", "-r", "-t", "-z", "--long", "--full-tree", commit)
	listing, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, git.explain(ctx, cmd, err)
	}
	submodules, err := tally(bufio.NewReader(listing))
	if err != nil {
		stop()
		_ = cmd.Wait() // it only reports that we stopped it
		return nil, fmt.Errorf("commit %s: %w", commit, err)
	}
	return submodules, git.explain(ctx, cmd, cmd.Wait())
}

func tally(listing *bufio.Reader) ([]submodule, error) {
	var submodules []submodule
	var total int64
	for files := 1; ; files++ {
		entry, err := listing.ReadString(0)
		if errors.Is(err, io.EOF) {
			return submodules, nil
		}
		if err != nil {
			return nil, err
		}
		header, path, _ := strings.Cut(strings.TrimSuffix(entry, "\x00"), "\t")
		fields := strings.Fields(header) // mode, type, hash, size
		if len(fields) != 4 {
			return nil, fmt.Errorf("git listed %q, which is not a tree entry", entry)
		}
		if fields[1] == "commit" {
			submodules = append(submodules, submodule{path: path, commit: fields[2]})
		}
		size, _ := strconv.ParseInt(fields[3], 10, 64) // "-" for what is not a file
		total += size
		switch {
		case files > MaxFiles:
			return nil, fmt.Errorf("%w: over %d files", ErrTooLarge, MaxFiles)
		case total > MaxBytes:
			return nil, fmt.Errorf("%w: over %d GiB", ErrTooLarge, MaxBytes>>30)
		}
	}
}
