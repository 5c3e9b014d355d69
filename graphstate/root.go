// Package graphstate models Terraform state as a graph: addresses, the objects at them, and the
// splitting and joining of state files. It does no I/O.
package graphstate

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// DefaultWorkspace is the workspace of a root that names none.
const DefaultWorkspace = "default"

// Root is a root module in a repository, with one workspace: one state.
type Root struct {
	Repo      string // owner/repo, in lower case, because forges ignore case
	Dir       string // "." at the top of the repository
	Workspace string
}

var (
	repoPattern      = regexp.MustCompile(`^[\w.-]+(/[\w.-]+)+$`)
	workspacePattern = regexp.MustCompile(`^\w[\w.-]{0,89}$`)
)

// NewRoot checks and normalises a root's parts. An empty dir or workspace means the default.
func NewRoot(repo, dir, workspace string) (Root, error) {
	root := Root{strings.ToLower(repo), path.Clean(dir), cmp.Or(workspace, DefaultWorkspace)}
	switch {
	case !repoPattern.MatchString(root.Repo) || !fs.ValidPath(root.Repo):
		return Root{}, fmt.Errorf("%q is not a repository: write owner/repo", repo)
	case !fs.ValidPath(root.Dir) || strings.ContainsFunc(root.Dir, func(r rune) bool { return r < ' ' }):
		return Root{}, fmt.Errorf("%q is not a folder inside the repository: write it from the top, like envs/prod", dir)
	case !workspacePattern.MatchString(root.Workspace):
		return Root{}, fmt.Errorf("%q is not a workspace name: use up to 90 letters, digits, dots, dashes and underscores", workspace)
	}
	return root, nil
}

// ParseRoot reads owner/repo[:dir][@workspace].
func ParseRoot(name string) (Root, error) {
	workspace := ""
	if at := strings.LastIndex(name, "@"); at >= 0 {
		name, workspace = name[:at], name[at+1:]
	}
	repo, dir, _ := strings.Cut(name, ":")
	return NewRoot(repo, dir, workspace)
}

func (r Root) String() string {
	name := r.Repo
	if r.Dir != "." {
		name += ":" + r.Dir
	}
	if r.Workspace != DefaultWorkspace || strings.Contains(r.Dir, "@") {
		name += "@" + r.Workspace
	}
	return name
}

const backendPath = "/state/"

// Path returns where a server offers the root as an http backend, escaped for a URL.
func (r Root) Path() string { return (&url.URL{Path: backendPath + r.String()}).EscapedPath() }

// RootOfPath is the reverse of Path, for an unescaped path that may start with a proxy's prefix.
func RootOfPath(path string) (Root, bool) {
	_, name, _ := strings.Cut(path, backendPath)
	root, err := ParseRoot(strings.TrimSuffix(name, "/"))
	return root, err == nil
}
