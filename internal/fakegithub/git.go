package fakegithub

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// bareRepo does to a repository what GitHub's servers and its users' clones would.
// It shares no code with package vcs/git, which it is there to test.
type bareRepo struct {
	dir string
	now func() time.Time
}

func isolation() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "LC_ALL=C"}
}

// run returns what git printed, trimmed.
func (b bareRepo) run(args ...string) (string, error) { return b.runWith(nil, "", args...) }

func (b bareRepo) runWith(env []string, stdin string, args ...string) (string, error) {
	out, err := b.output(env, stdin, args...)
	return strings.TrimSpace(out), err
}

// output returns what git printed, byte for byte.
func (b bareRepo) output(env []string, stdin string, args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "git", args...)
	cmd.Env = slices.Concat(isolation(), env, []string{"GIT_DIR=" + b.dir})
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %w: %s%s", args[0], err, exit.Stderr, out)
	}
	return string(out), err
}

// resolve returns the commit that a branch or hash names.
func (b bareRepo) resolve(name string) (string, error) {
	sha, err := b.run("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("no branch or commit is named %q", name)
	}
	return sha, nil
}

var objectID = regexp.MustCompile(`^[0-9a-f]{40}$`)

// has reports whether sha is the whole hash of an object of that kind: blob, tree or commit.
func (b bareRepo) has(kind, sha string) bool {
	if !objectID.MatchString(sha) {
		return false
	}
	found, _ := b.run("cat-file", "-t", sha) // nothing, if it is missing
	return found == kind
}

// setRef moves a ref; an empty sha deletes it.
func (b bareRepo) setRef(ref, sha string) error {
	args := []string{"update-ref", ref, sha}
	if sha == "" {
		args = []string{"update-ref", "-d", ref}
	}
	_, err := b.run(args...)
	return err
}

// commit puts on ref a commit that changes files, as Repo.Commit describes. With no parent it starts a history.
func (b bareRepo) commit(ref, parent, message string, files map[string]string) (string, error) {
	var stream strings.Builder
	data := func(text string) { fmt.Fprintf(&stream, "data %d\n%s\n", len(text), text) }
	fmt.Fprintf(&stream, "commit %s\nmark :1\ncommitter Developer <developer@example.com> %d +0000\n", ref, b.now().Unix())
	data(message + "\n")
	if parent != "" {
		fmt.Fprintf(&stream, "from %s\n", parent)
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		content, mode := files[path], "100644"
		if content == "" {
			fmt.Fprintf(&stream, "D %q\n", path)
			continue
		}
		if target, ok := strings.CutPrefix(content, "symlink to "); ok {
			content, mode = target, "120000"
		} else if strings.HasPrefix(content, "#!") {
			mode = "100755"
		}
		fmt.Fprintf(&stream, "M %s inline %q\n", mode, path)
		data(content)
	}
	stream.WriteString("\nget-mark :1\n")
	return b.runWith(nil, stream.String(), "fast-import", "--quiet", "--force")
}

// commitTree makes a commit as GitHub; author holds variables that name someone else as its author.
func (b bareRepo) commitTree(tree, message string, author []string, parents ...string) (string, error) {
	args := []string{"commit-tree", tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	var env []string
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=GitHub", role+"_EMAIL=noreply@example.com", role+"_DATE="+b.now().Format(time.RFC3339))
	}
	return b.runWith(append(env, author...), message+"\n", args...)
}

// merge commits the merged tree of base and head with the given parents. A conflict is an error.
func (b bareRepo) merge(base, head, message string, parents ...string) (string, error) {
	tree, err := b.run("merge-tree", "--write-tree", base, head)
	if err != nil {
		return "", err
	}
	return b.commitTree(tree, message, nil, parents...)
}

// rebase copies onto base the commits that only head has. Like GitHub, it never fast-forwards.
func (b bareRepo) rebase(base, head string) (string, error) {
	commits, err := b.run("rev-list", "--reverse", "--topo-order", "--no-merges", head, "--not", base)
	if err != nil {
		return "", err
	}
	for commit := range strings.FieldsSeq(commits) {
		if base, err = b.cherryPick(base, commit); err != nil {
			return "", err
		}
	}
	return base, nil
}

func (b bareRepo) cherryPick(onto, commit string) (string, error) {
	// Git 2.39 cannot be told the merge base, so give onto's tree the commit's parent as its own.
	sibling, err := b.commitTree(onto+"^{tree}", "Scratch", nil, commit+"^")
	if err != nil {
		return "", err
	}
	tree, err := b.run("merge-tree", "--write-tree", sibling, commit)
	if err != nil {
		return "", err
	}
	return b.copyCommit(commit, tree, onto)
}

// copyCommit gives a commit's author and message to a new one. Variables in committer say who does it.
func (b bareRepo) copyCommit(commit, tree, parent string, committer ...string) (string, error) {
	original, err := b.run("log", "-1", "--format=GIT_AUTHOR_NAME=%an%nGIT_AUTHOR_EMAIL=%ae%nGIT_AUTHOR_DATE=%aI%n%n%B", commit)
	if err != nil {
		return "", err
	}
	author, message, _ := strings.Cut(original, "\n\n")
	return b.commitTree(tree, message, append(strings.Split(author, "\n"), committer...), parent)
}
