package runner_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stategraph/internal/rig"
	"stategraph/runner"
)

// root is the folder app of a checkout, with the stock engine to run in it.
type root struct {
	*testing.T
	runner.Source
	stock rig.Engine
}

func onBothEngines(t *testing.T, test func(t *testing.T, engine string)) {
	t.Parallel()
	for _, engine := range rig.Engines {
		t.Run(engine, func(t *testing.T) {
			t.Parallel()
			test(t, engine)
		})
	}
}

func newRoot(t *testing.T, engine, files string) *root {
	t.Helper()
	checkout := checkoutOf(t, files)
	return &root{t, runner.Source{Checkout: checkout, Dir: "app"}, rig.Engine{Name: engine, Dir: filepath.Join(checkout.Top, "app")}}
}

func (r *root) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *root) load() *runner.Config {
	r.Helper()
	var err error
	r.Engine, err = runner.FindEngine(r.Context(), runner.EngineOptions{Name: r.stock.Name, Dir: ".", Environ: append(rig.Environ(), r.stock.Env...)})
	r.must(err)
	config, err := runner.Load(r.Context(), r.Source)
	r.must(err)
	r.Cleanup(config.Close)
	return config
}

// run has the stock engine run each command.
func (r *root) run(commands ...string) {
	r.Helper()
	for _, command := range commands {
		_, err := r.stock.Run(r.Context(), strings.Fields(command)...)
		r.must(err)
	}
}

func (r *root) read(name string) string {
	r.Helper()
	content, err := os.ReadFile(filepath.Join(r.Top, name))
	r.must(err)
	return string(content)
}

func (r *root) write(name, content string) {
	r.Helper()
	r.must(os.WriteFile(filepath.Join(r.Top, name), []byte(content), 0o644))
}

// files returns all that is in the checkout.
func (r *root) files() map[string]string {
	r.Helper()
	found := map[string]string{}
	r.must(fs.WalkDir(os.DirFS(r.Top), ".", func(name string, entry fs.DirEntry, err error) error {
		if found[name] = ""; err == nil && entry.Type().IsRegular() {
			found[name] = r.read(name)
		}
		return err
	}))
	return found
}

func (r *root) wantError(err error, words ...string) {
	r.Helper()
	if err == nil {
		r.Fatalf("no error, want one that says %q", words)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			r.Errorf("%q is missing from:\n%v", word, err)
		}
	}
}
