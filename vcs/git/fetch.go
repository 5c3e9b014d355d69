package git

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"stategraph/vcs"
)

// Fetch brings the named refs up to date, following force pushes, and returns their commits in order.
// Names are full, as in refs/heads/main. If one does not exist, the error wraps vcs.ErrNotFound.
func (m *Mirror) Fetch(ctx context.Context, remote vcs.Remote, refs ...string) ([]string, error) {
	if len(refs) == 0 {
		return nil, nil
	}
	unlock, err := m.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()

	var refspecs []string
	resolve := []string{"rev-parse"}
	for _, ref := range refs {
		if !strings.HasPrefix(ref, "refs/") || strings.ContainsAny(ref, ":*") {
			return nil, fmt.Errorf("%q is not the full name of a ref", ref)
		}
		// Hashed, a deleted branch "a" cannot stand in the way of a new branch "a/b".
		local := fmt.Sprintf("refs/fetched/%x", sha256.Sum256([]byte(ref)))
		// We hold the mirror's lock, so a lock on the ref can only be left over from a crash.
		_ = os.Remove(filepath.Join(m.git.dir, local+".lock"))
		refspecs = append(refspecs, "+"+ref+":"+local)
		resolve = append(resolve, local+"^{commit}")
	}
	if err := m.fetch(ctx, remote, refspecs...); err != nil {
		return nil, err
	}
	commits, err := m.git.line(ctx, resolve...)
	if err != nil {
		return nil, err
	}
	return strings.Fields(commits), nil
}

// Ensure fetches a commit unless the mirror has it. If the remote lacks it too, the error wraps vcs.ErrNotFound.
func (m *Mirror) Ensure(ctx context.Context, remote vcs.Remote, commit string) error {
	if err := checkHashes(commit); err != nil {
		return err
	}
	// Finding the commit is not enough: a fetch that is under way, or was cut short, stores it before its files.
	if _, err := m.git.run(ctx, "rev-list", "--quiet", "--objects", commit, "--not", "--all"); err == nil {
		return nil
	}
	unlock, err := m.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return m.fetch(ctx, remote, commit)
}

func (m *Mirror) fetch(ctx context.Context, remote vcs.Remote, refspecs ...string) error {
	git := m.git.hiding(remote.URL, remote.Name).withConfig(
		"http.followRedirects=false",                    // the credentials would follow too
		"http.lowSpeedLimit=1", "http.lowSpeedTime=120", // a dead connection must not hold the lock for ever
	)
	if remote.Password != "" {
		basic := base64.StdEncoding.EncodeToString([]byte(remote.User + ":" + remote.Password))
		git = git.withSecretConfig("http.extraHeader", "Authorization: Basic "+basic).
			hiding(remote.Password, "<token>").hiding(basic, "<token>")
	}
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--", remote.URL}
	_, err := git.run(ctx, append(args, refspecs...)...)
	switch {
	case err == nil:
		return nil
	case said(err, "couldn't find remote ref", "not our ref", "unadvertised object"):
		return fmt.Errorf("fetch %s: %w: %w", remote.Name, vcs.ErrNotFound, err)
	case said(err, "could not read Username"): // git's way to report a 401 when it may not prompt
		return fmt.Errorf("fetch %s: the forge refused the credentials", remote.Name)
	default:
		return fmt.Errorf("fetch %s: %w", remote.Name, err)
	}
}
