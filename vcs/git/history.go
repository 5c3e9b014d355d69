package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// IsAncestor reports whether descendant's history holds ancestor. A commit is its own ancestor.
// An ancestor that the mirror has never seen is not an error: it was force-pushed away.
func (m *Mirror) IsAncestor(ctx context.Context, ancestor, descendant string) (bool, error) {
	if err := checkHashes(ancestor, descendant); err != nil {
		return false, err
	}
	_, err := m.git.run(ctx, "cat-file", "-e", ancestor)
	if err == nil {
		_, err = m.git.run(ctx, "merge-base", "--is-ancestor", ancestor, descendant)
	}
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// HoldsAll reports whether tip's history holds every one of commits, however many they are.
func (m *Mirror) HoldsAll(ctx context.Context, tip string, commits []string) (bool, error) {
	if err := checkHashes(append([]string{tip}, commits...)...); err != nil {
		return false, err
	}
	cmd := m.git.command(ctx, "rev-list", "--max-count=1", "--stdin")
	cmd.Stdin = strings.NewReader(strings.Join(append([]string{"^" + tip}, commits...), "\n") + "\n")
	outside, err := cmd.Output()
	if err = m.git.explain(ctx, cmd, err); said(err, "bad object") {
		return false, nil
	}
	return err == nil && len(outside) == 0, err
}

// MergeBase returns the commit at which two histories part.
func (m *Mirror) MergeBase(ctx context.Context, a, b string) (string, error) {
	if err := checkHashes(a, b); err != nil {
		return "", err
	}
	return m.git.line(ctx, "merge-base", a, b)
}

// Depth counts a commit and its first parents. Of two merges into one branch, the later is deeper.
func (m *Mirror) Depth(ctx context.Context, commit string) (int, error) {
	if err := checkHashes(commit); err != nil {
		return 0, err
	}
	count, err := m.git.line(ctx, "rev-list", "--count", "--first-parent", commit, "--")
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// rebaseSpan is more than a forge takes to write all the commits of one rebase merge.
const rebaseSpan = time.Minute

// Before returns where the base branch stood just before the pull request with that head landed as
// mergeCommit, by a merge commit, a squash or a rebase. The mirror must hold both commits.
//
// A fast-forward leaves no trace of where the branch stood, and gives the head's first parent.
func (m *Mirror) Before(ctx context.Context, mergeCommit, head string) (string, error) {
	if err := checkHashes(mergeCommit, head); err != nil {
		return "", err
	}
	originals, err := m.log(ctx, "--no-merges", head, "--not", mergeCommit)
	if err != nil {
		return "", err
	}
	branch, err := m.log(ctx, "--first-parent", "--max-count="+strconv.Itoa(max(1, len(originals))), mergeCommit)
	if err != nil {
		return "", err
	}
	if len(branch) == 0 {
		return "", fmt.Errorf("%s is not a commit", mergeCommit)
	}
	// With no copies it was a merge commit or a squash: one commit, just like the rebase of one.
	first := branch[max(1, countCopies(branch, originals))-1]
	if len(first.parents) == 0 {
		return "", fmt.Errorf("nothing comes before the merge %s", mergeCommit)
	}
	return first.parents[0], nil
}

// countCopies says how many commits at the top of branch one rebase made from originals.
func countCopies(branch, originals []logEntry) int {
	originals = slices.Clone(originals)
	for n, commit := range branch {
		i := slices.IndexFunc(originals, func(o logEntry) bool { return o.authorship == commit.authorship })
		// A stacked pull request also holds the originals of copies that an earlier merge made.
		earlier := branch[0].committed.Sub(commit.committed) > rebaseSpan
		if i < 0 || earlier || len(commit.parents) != 1 {
			return n
		}
		originals = slices.Delete(originals, i, i+1)
	}
	return len(branch)
}

type logEntry struct {
	parents    []string
	committed  time.Time
	authorship string // what a rebase keeps: author, author date and message
}

func (m *Mirror) log(ctx context.Context, selection ...string) ([]logEntry, error) {
	out, err := m.git.run(ctx, slices.Concat([]string{"log", "-z", "--format=%ct %P%n%an <%ae> %at%n%B"}, selection, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	var entries []logEntry
	for _, record := range records(out) {
		header, authorship, _ := strings.Cut(record, "\n")
		date, parents, _ := strings.Cut(header, " ")
		seconds, _ := strconv.ParseInt(date, 10, 64) // git tolerates a malformed date, so we do
		entries = append(entries, logEntry{strings.Fields(parents), time.Unix(seconds, 0), strings.TrimSpace(authorship)})
	}
	return entries, nil
}
