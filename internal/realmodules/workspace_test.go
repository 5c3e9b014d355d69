//go:build realmodules

package realmodules

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"stategraph/graphstate"
	"stategraph/internal/local"
	"stategraph/internal/rig"
)

// workspace is an applied example in a git checkout. Full and sliced runs share its folder and its state.
type workspace struct {
	t          *testing.T
	example    example
	top, cache string
	engine     rig.Engine
	// perpetual is the base's own full plan: what moto does not store as AWS would.
	perpetual map[string]any
}

func newWorkspace(t *testing.T, e example, top string) *workspace {
	w := &workspace{t: t, example: e, top: top, cache: t.TempDir(), engine: rig.Engine{Name: "terraform", Dir: e.root(top), Env: startEmulator(t)}}
	must(t, os.WriteFile(filepath.Join(top, ".gitignore"), []byte(".terraform*\n*.tfstate*\n"), 0o644))
	w.git("init")
	w.commit()
	must(t, w.engine.Init(t.Context()))
	w.fullApply()
	// Some differences go with a second apply, such as outputs that the first refresh fills in.
	if w.perpetual = w.fullPlan(); len(w.perpetual) > 0 {
		must(t, w.engine.Apply(t.Context()))
		w.perpetual = w.fullPlan()
	}
	t.Logf("perpetual differences at the base: %d %v", len(w.perpetual), actions(w.perpetual))
	return w
}

func (w *workspace) git(args ...string) {
	command := exec.CommandContext(w.t.Context(), "git", append([]string{"-C", w.top, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	if output, err := command.CombinedOutput(); err != nil {
		w.t.Fatalf("git %s: %v\n%s", args[0], err, output)
	}
}

func (w *workspace) commit() {
	w.git("add", "--all")
	w.git("commit", "--message=base")
}

func (w *workspace) undo() {
	w.git("restore", ".")
	w.git("clean", "--force")
}

func (w *workspace) change(operations []operation) {
	for _, operate := range operations {
		must(w.t, operate(w.engine.Dir))
	}
	_, err := w.engine.Run(w.t.Context(), "get", "-no-color")
	must(w.t, err)
}

func (w *workspace) fullApply() {
	_, err := w.engine.Run(w.t.Context(), "apply", "-no-color", "-input=false", "-auto-approve")
	must(w.t, err)
}

func (w *workspace) fullPlan() map[string]any {
	plan, err := w.engine.Plan(w.t.Context())
	must(w.t, err)
	changes, err := rig.Changes(plan)
	must(w.t, err)
	return changes
}

// slice is what a sliced run printed.
type slice struct {
	Write, Read []string
	Only        map[string][]graphstate.Part
	Whole       string
	changes     map[string]any
	held, all   int // stored instances of managed resources
}

var instanceKey = regexp.MustCompile(`\[.*?\]`)

func nodeOf(address string) string { return instanceKey.ReplaceAllString(address, "") }

func (s slice) writes(address string) bool {
	return s.Whole != "" || slices.Contains(s.Write, nodeOf(address)) && s.hasKeysOf(address)
}

func (s slice) hasKeysOf(address string) bool {
	parts, partial := s.Only[nodeOf(address)]
	return !partial || slices.ContainsFunc(parts, func(part graphstate.Part) bool { return part.Covers(graphstate.Part(address)) })
}

func (w *workspace) slicedRun(apply bool) (s slice, err error) {
	var out bytes.Buffer
	options := local.Options{
		Dir: w.engine.Dir, Base: "HEAD", StateFile: filepath.Join(w.engine.Dir, "terraform.tfstate"), Engine: w.engine.Name,
		JSON: true, Environ: append(rig.Environ(), w.engine.Env...), Out: &out, Progress: io.Discard, CacheDir: w.cache,
	}
	stored := w.storedInstances(options.StateFile)
	if apply {
		err = local.Apply(w.t.Context(), options, true)
	} else {
		err = local.Plan(w.t.Context(), options)
	}
	if err != nil {
		return s, err
	}
	must(w.t, json.Unmarshal(out.Bytes(), &s))
	for _, address := range stored {
		if s.all++; s.writes(address) || slices.Contains(s.Read, nodeOf(address)) && s.hasKeysOf(address) {
			s.held++
		}
	}
	s.changes, err = rig.Changes(out.Bytes())
	return s, err
}

// storedInstances lists the instances of managed resources.
func (w *workspace) storedInstances(stateFile string) (addresses []string) {
	state, err := local.ReadState(stateFile)
	must(w.t, err)
	for _, object := range state.Objects {
		if object.Kind == graphstate.Instance && !object.Node.IsData() {
			addresses = append(addresses, object.Address)
		}
	}
	return addresses
}
