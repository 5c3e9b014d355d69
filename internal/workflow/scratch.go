package workflow

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

func (w *Workflow) workDir() string { return filepath.Join(w.DataDir, "work") }

func (w *Workflow) newScratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp(w.workDir(), "job")
	return dir, func() {
		if err := os.RemoveAll(dir); err != nil {
			w.Log.Warn("cannot remove a work folder", "error", err)
		}
	}, err
}

// sweep clears what a server that was killed left behind, except the state of its applies.
func (w *Workflow) sweep() error {
	left, _ := os.ReadDir(w.workDir()) // missing at the first start
	for _, entry := range left {
		w.recoverState(filepath.Join(w.workDir(), entry.Name()))
	}
	return cmp.Or(os.RemoveAll(w.workDir()), os.MkdirAll(w.workDir(), 0o700))
}

// noteApply leaves in scratch a link, named for the run, to the state file that the engine is about to write.
func noteApply(scratch string, runID int64, stateFile string) error {
	return os.Symlink(stateFile, filepath.Join(scratch, fmt.Sprintf("run-%d.tfstate", runID)))
}

// recoverState keeps the engine's last word on an apply's slice, which may be later than the database's.
func (w *Workflow) recoverState(scratch string) {
	entries, _ := os.ReadDir(scratch) // what cannot be listed holds no link
	for _, entry := range entries {
		stateFile, err := os.Readlink(filepath.Join(scratch, entry.Name()))
		if err != nil {
			continue
		}
		kept := filepath.Join(w.DataDir, "recovery", entry.Name())
		if err := cmp.Or(os.MkdirAll(filepath.Dir(kept), 0o700), os.Rename(stateFile, kept)); err != nil {
			w.Log.Error("cannot keep the state of an interrupted apply", "error", err)
		} else {
			w.Log.Warn("kept the slice's state of an interrupted apply", "file", kept)
		}
	}
}

// withoutPaths keeps the server's checkouts out of what users read. It touches nothing else, because a
// plan's own values may look like the data folder's path.
func (w *Workflow) withoutPaths(text string) string {
	checkout := regexp.MustCompile(regexp.QuoteMeta(w.DataDir) + `/(work/job\d+|work/trees/\d+/\d+/tree|stable/\d+|mirrors/\d+)/?`)
	return checkout.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasSuffix(found, "/") {
			return ""
		}
		return "."
	})
}

// The engine lists its provider mirrors like this.
var searchedFolder = regexp.MustCompile(`(?m)^( *- )/\S+$`)

// forUsers words an error, which may also name the engine's own folders.
func (w *Workflow) forUsers(err error) string {
	text := searchedFolder.ReplaceAllString(w.withoutPaths(err.Error()), "${1}(a folder on the server)")
	for _, name := range []string{"TF_CLI_CONFIG_FILE", "TF_PLUGIN_CACHE_DIR", "HOME"} {
		if dir := os.Getenv(name); len(dir) > 1 {
			text = regexp.MustCompile(`(^|[\s"'=])`+regexp.QuoteMeta(dir)+`\b`).ReplaceAllString(text, "${1}$$"+name)
		}
	}
	return text
}
