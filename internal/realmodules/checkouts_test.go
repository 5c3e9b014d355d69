//go:build realmodules

package realmodules

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

type repository struct{ module, tag string }

var (
	vpc           = repository{"vpc", "v6.6.0"}
	securityGroup = repository{"security-group", "v5.3.1"}
	s3Bucket      = repository{"s3-bucket", "v5.15.4"}
	iam           = repository{"iam", "v6.5.0"}
)

func (r repository) folder() string { return "terraform-aws-" + r.module }

var version = regexp.MustCompile(`\d+\.\d+\.\d+`)

// isIn tells the release by the newest entry of the change log, so that a plain export will do.
func (r repository) isIn(dir string) bool {
	log, err := os.ReadFile(filepath.Join(dir, r.folder(), "CHANGELOG.md"))
	return err == nil && "v"+string(version.Find(log)) == r.tag
}

func findCheckouts(dir string) (string, error) {
	var missing []string
	for _, r := range []repository{vpc, securityGroup, s3Bucket, iam} {
		if dir == "" || !r.isIn(dir) {
			missing = append(missing, r.folder()+" at "+r.tag)
		}
	}
	if len(missing) > 0 {
		return "", fmt.Errorf("MODULES=%q must be a folder with these checkouts from github.com/terraform-aws-modules: %s", dir, strings.Join(missing, ", "))
	}
	return dir, nil
}

// example is a root module in a repository's examples folder.
type example struct {
	repository
	dir         string
	calls       []repository // others that it needs beside it
	adaptations []operation  // what it takes to run offline, on moto
	edits       []edit
}

type edit struct {
	name       string
	apply      bool
	inert      bool // the full plan has nothing to do for it
	operations []operation
}

func (e example) name() string { return e.module + "/" + e.dir }

func (e example) root(top string) string { return filepath.Join(top, e.folder(), "examples", e.dir) }

// checkOut returns a new folder with an adapted copy of the example's repositories.
func (e example) checkOut(t *testing.T, modules string) string {
	top := t.TempDir()
	for _, r := range append([]repository{e.repository}, e.calls...) {
		must(t, os.CopyFS(filepath.Join(top, r.folder()), os.DirFS(filepath.Join(modules, r.folder()))))
		must(t, os.RemoveAll(filepath.Join(top, r.folder(), ".git")))
	}
	for _, adapt := range e.adaptations {
		must(t, adapt(e.root(top)))
	}
	return top
}
