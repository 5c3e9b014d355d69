package backend

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"

	"stategraph/graphstate"
)

// RecordFile is where `init` records the backend, in the data folder.
const RecordFile = "terraform.tfstate"

// Record is a backend with all of its settings, as `init` has worked them out.
type Record struct {
	Type   string
	Config map[string]any
}

// ParseRecord reads a RecordFile, and reports whether it names a backend.
func ParseRecord(file []byte) (Record, bool) {
	var parsed struct{ Backend Record }
	err := json.Unmarshal(file, &parsed)
	return parsed.Backend, err == nil && parsed.Backend.Type != ""
}

// WithoutLock turns the lock off in a RecordFile for Consul, which takes it even to open a workspace.
func WithoutLock(file []byte) []byte {
	if record, _ := ParseRecord(file); record.Type != "consul" {
		return file
	}
	return lockSetting.ReplaceAll(file, []byte(`"lock": false`))
}

var lockSetting = regexp.MustCompile(`"lock":\s*(true|null)`)

// LocalFile returns where the local backend keeps a workspace's state, from the root's folder. The zero
// Record gives that of a root with no backend.
func (r Record) LocalFile(workspace string) string {
	if workspace == graphstate.DefaultWorkspace {
		name, _ := r.Config["path"].(string)
		return cmp.Or(name, "terraform.tfstate")
	}
	dir, _ := r.Config["workspace_dir"].(string)
	return filepath.Join(cmp.Or(dir, "terraform.tfstate.d"), workspace, "terraform.tfstate")
}

// NameOf returns the backend's name for a workspace. A cloud block that names one has no default but that.
func (r Record) NameOf(workspace string) string {
	if r.Type != "cloud" || workspace != graphstate.DefaultWorkspace {
		return workspace
	}
	workspaces, _ := r.Config["workspaces"].(map[string]any)
	name, _ := workspaces["name"].(string)
	return cmp.Or(name, workspace)
}
