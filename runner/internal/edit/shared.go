package edit

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
	"stategraph/runner/internal/tree"
)

// mayEdit refuses files that are not the checkout's own, and those of which no plan of this root shows every use.
func (d *Draft) mayEdit(name string) error {
	t := d.Config.Tree
	resolved, _ := t.Resolve(name) // what does not resolve is refused as a link
	switch {
	case slices.ContainsFunc(d.Config.Modules, func(m *module.Module) bool { return m.Dir == path.Dir(name) && isInstalled(m) }):
		return fmt.Errorf("%s is part of an installed module, which is never edited; give the module an argument for the value", name)
	case !t.InCheckout(name) || t.Ignored(name):
		return fmt.Errorf("%s is outside the checkout, or ignored by git; edit it by hand", name)
	case resolved != name:
		return fmt.Errorf("%s is reached through a link, so others may share it; edit it by hand", name)
	}
	for _, used := range []string{name, path.Dir(name)} {
		if user, ok := d.shared()[used]; ok {
			return fmt.Errorf("%s is also used by %s, which a plan of this root does not cover; edit it by hand", name, user)
		}
	}
	return nil
}

func isInstalled(m *module.Module) bool {
	if m.Call == nil {
		return false
	}
	_, local := module.LocalSource(m.Call)
	return !local || isInstalled(m.Parent)
}

// sharedWithOthers returns the files that links lead to, and the folders that modules outside the root call,
// each with one such user.
func sharedWithOthers(config *module.Config) map[string]string {
	t, shared := config.Tree, map[string]string{}
	own := map[string]bool{}
	for _, m := range config.Modules {
		own[m.Dir] = true
	}
	for _, name := range t.Tracked(".") {
		configures := module.IsConfiguration(path.Base(name))
		if !configures && !strings.Contains(name, ".tfvars") {
			continue
		}
		if target, err := t.Resolve(name); err == nil && target != name {
			shared[target] = name
		}
		if configures && !own[path.Dir(name)] {
			for _, dir := range calledFrom(t, name) {
				shared[dir] = path.Dir(name)
			}
		}
	}
	for spreads := true; spreads; {
		spreads = false
		for _, m := range config.Modules[1:] {
			if user := shared[m.Parent.Dir]; user != "" && shared[m.Dir] == "" {
				shared[m.Dir], spreads = user, true
			}
		}
	}
	return shared
}

func calledFrom(t *tree.Tree, name string) (dirs []string) {
	source, err := t.ReadFile(name)
	if err != nil || !bytes.Contains(source, []byte(module.Call)) {
		return nil
	}
	parsed, err := syntax.Parse(name, syntax.Whole(source)[0])
	if err != nil {
		return nil // no engine can use it either
	}
	for _, block := range parsed.Blocks {
		if attribute, ok := block.Body.Attributes["source"]; ok && block.Type == string(module.Call) {
			if text, _ := syntax.Text(attribute.Expr); strings.HasPrefix(text, ".") {
				dirs = append(dirs, path.Join(path.Dir(name), text))
			}
		}
	}
	return dirs
}
