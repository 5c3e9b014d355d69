package git

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
)

// ReadFile returns a file of at most limit bytes, following links that stay inside the repository.
// The error wraps fs.ErrNotExist only if the commit is there and the file is not.
func (m *Mirror) ReadFile(ctx context.Context, commit, path string, limit int64) ([]byte, error) {
	if err := checkHashes(commit); err != nil {
		return nil, err
	}
	if !fs.ValidPath(path) || path == "." || strings.ContainsAny(path, "\x00\r\n") {
		return nil, fmt.Errorf("read %q: %w", path, fs.ErrInvalid)
	}
	cmd := m.git.command(ctx, "cat-file", "--batch-check=found %(objecttype) %(objectname) %(objectsize)", "--follow-symlinks")
	cmd.Stdin = strings.NewReader(commit + "^{tree}\n" + commit + ":" + path + "\n")
	out, err := cmd.Output()
	if err != nil {
		return nil, m.git.explain(ctx, cmd, err)
	}
	tree, file, _ := strings.Cut(string(out), "\n")

	var blob string
	var size int64
	_, notBlob := fmt.Sscanf(file, "found blob %s %d", &blob, &size)
	switch {
	case !strings.HasPrefix(tree, "found "):
		return nil, fmt.Errorf("read %s: commit %s has not been fetched", path, commit)
	case file == commit+":"+path+" missing\n", strings.HasPrefix(file, "notdir "):
		return nil, fmt.Errorf("read %s: %w", path, fs.ErrNotExist)
	case notBlob != nil:
		return nil, fmt.Errorf("read %s: it is neither a file nor a link to one in the repository", path)
	case size > limit:
		return nil, fmt.Errorf("read %s: %w: over %d bytes", path, ErrTooLarge, limit)
	}
	return m.git.run(ctx, "cat-file", "blob", blob)
}
