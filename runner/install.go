package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stategraph/runner/internal/engine"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
	"stategraph/runner/internal/workdir"
)

// install has the engine fetch the modules that loaded lacks, into elsewhere if that is set.
func (c *Config) install(ctx context.Context, loaded *module.Config, elsewhere string) (*module.Config, error) {
	if len(loaded.Uninstalled) == 0 {
		return loaded, nil
	}
	own := c.source.Engine.engine.DataDir()
	dataDir := cmp.Or(elsewhere, own)
	if elsewhere == "" && !filepath.IsAbs(own) {
		// A pull request can commit this folder, as a link to anywhere.
		if _, err := c.tree.Resolve(c.tree.Path(loaded.Dir, filepath.Join(own, "modules"))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	session, err := c.source.Engine.engine.In(engine.Place{Dir: filepath.Join(c.tree.Top, loaded.Dir), DataDir: dataDir, VarFiles: c.source.VarFiles})
	if err != nil {
		return nil, err
	}
	if err := session.Get(ctx); err != nil {
		if failure, ok := errors.AsType[*engine.Failure](err); ok {
			failure.Output = workdir.FromTop(failure.Output, loaded, nil)
		}
		return nil, err
	}
	if err := c.mountModules(loaded, dataDir); err != nil {
		return nil, err
	}
	c.installed = elsewhere
	var manifest struct{ Modules []module.Record }
	content, err := c.tree.ReadFile(c.tree.Path(loaded.Dir, filepath.Join(own, "modules", "modules.json")))
	if err := cmp.Or(err, json.Unmarshal(content, &manifest)); err != nil {
		return nil, fmt.Errorf("read the engine's list of modules: %w", err)
	}
	records := map[string]module.Record{}
	for _, record := range manifest.Modules {
		if rest, ok := strings.CutPrefix(record.Dir, dataDir+"/"); ok {
			record.Dir = own + "/" + rest
		}
		records[record.Key] = record
	}
	inputs := loaded.Inputs
	inputs.Installed = func(key string, _ *module.Declaration) (module.Record, bool) {
		record, ok := records[key]
		return record, ok
	}
	if loaded, err = module.Load(inputs); err == nil && len(loaded.Uninstalled) > 0 {
		loaded.Unbounded = fmt.Sprintf("the engine did not say where %s is installed", loaded.Uninstalled[0])
	}
	return loaded, err
}

// mountModules makes the modules in dataDir stand where the engine would install them for this root.
func (c *Config) mountModules(loaded *module.Config, dataDir string) error {
	if !filepath.IsAbs(dataDir) {
		dataDir = filepath.Join(c.tree.Top, loaded.Dir, dataDir)
	}
	return c.tree.Mount(c.tree.Path(loaded.Dir, filepath.Join(c.source.Engine.engine.DataDir(), "modules")), filepath.Join(dataDir, "modules"))
}

// borrowModules uses what is installed for head, for each call that names the same source and version.
// A base that has its own copies keeps them: a branch or a range may have led to other content then.
func (c *Config) borrowModules(loaded *module.Config, head *Config) (*module.Config, error) {
	dataDir := c.source.Engine.engine.DataDir()
	switch {
	case filepath.IsAbs(dataDir):
	case c.tree.IsDir(c.tree.Path(loaded.Dir, filepath.Join(dataDir, "modules"))):
		dataDir = filepath.Join(c.tree.Top, loaded.Dir, dataDir)
	default:
		dataDir = filepath.Join(head.tree.Top, head.graph.Dir, dataDir)
	}
	if _, err := os.Stat(filepath.Join(dataDir, "modules")); err != nil || len(loaded.Uninstalled) == 0 {
		return loaded, nil //nolint:nilerr // nothing is installed to borrow
	}
	if err := c.mountModules(loaded, dataDir); err != nil {
		return nil, err
	}
	c.installed = dataDir
	inputs := loaded.Inputs
	inputs.Installed = func(key string, call *module.Declaration) (module.Record, bool) {
		i := slices.IndexFunc(head.graph.Modules, func(m *module.Module) bool { return m.Record.Key == key })
		if _, local := module.LocalSource(call); local || i < 0 || !sameSource(call, head.graph.Modules[i].Call) {
			return module.Record{}, false
		}
		record := head.graph.Modules[i].Record
		return record, c.tree.IsDir(c.tree.Path(loaded.Dir, record.Dir))
	}
	return module.Load(inputs)
}

func sameSource(a, b *module.Declaration) bool {
	for _, name := range []string{"source", "version"} {
		left, right := a.Attribute(name), b.Attribute(name)
		if left == nil && right == nil {
			continue
		}
		_, literal := a.Text(name)
		if !literal || right == nil || syntax.DigestOf(syntax.Alone(left)) != syntax.DigestOf(syntax.Alone(right)) {
			return false
		}
	}
	return true
}
