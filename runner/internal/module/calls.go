package module

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"stategraph/runner/internal/syntax"
	"stategraph/runner/internal/tree"
)

// Limits on the tree of calls, which can grow exponentially from a few small files.
const (
	maxDepth        = 32
	maxCalls        = 100_000
	maxDeclarations = 2_000_000
)

func (l *loader) add(m *Module, depth int) {
	m.dialect, m.Children = l.Dialect, map[string]*Module{}
	l.Modules, l.ByPath[m.Path] = append(l.Modules, m), m
	l.declarations += m.byName.Len()
	l.checkPassedProviders(m)
	for call := range m.OfKind(Call) {
		if l.refusal != nil {
			continue
		}
		switch where := Position(call.Range()); {
		case depth == maxDepth:
			l.refuse(&syntax.LimitError{Where: where, What: fmt.Sprintf("modules nest more than %d deep; does one call itself?", maxDepth)})
		case len(l.Modules) > maxCalls || l.declarations > maxDeclarations:
			l.refuse(&syntax.LimitError{Where: where, What: fmt.Sprintf("the root has more than %d module calls or %d blocks; split it", maxCalls, maxDeclarations)})
		default:
			if child := l.child(m, call); child != nil {
				m.Children[call.Labels[0]] = child
				l.add(child, depth+1)
			}
		}
	}
}

// checkPassedProviders finds an alias that a call passes and nothing declares. The engine refuses that
// even where no resource uses it, so no slice would show it.
func (l *loader) checkPassedProviders(m *Module) {
	for _, ref := range m.Passed() {
		if ref.Alias != "" && !m.Parent.hasProvider(ref) {
			l.problem(m.Call.Attribute("providers").SrcRange, "Missing provider configuration", "%s is passed a provider that no block declares.", m.Path)
			return
		}
	}
}

// LocalSource returns the path that a call names, if it is a plain path.
func LocalSource(call *Declaration) (string, bool) {
	source, _ := call.Text("source")
	source = strings.ReplaceAll(source, `\`, "/")
	return source, strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

func (l *loader) child(parent *Module, call *Declaration) *Module {
	if call.Attribute("source") == nil {
		l.problem(call.Range(), "Missing required argument", "%s has no source.", call.Name)
		return nil
	}
	child := &Module{Path: parent.Address(call.Name), Parent: parent, Call: call}
	key := strings.TrimPrefix(parent.Record.Key+"."+call.Labels[0], ".")
	source, located := LocalSource(call)
	needsEngine := !located
	if located {
		child.Record = Record{Key: key, Source: source, Dir: path.Join(parent.Record.Dir, source)}
		// Only the engine knows what it makes of path.module behind a link.
		dir := l.Tree.Path(l.Dir, child.Record.Dir)
		resolved, err := l.Tree.Resolve(dir)
		needsEngine = err == nil && resolved != dir
	}
	if needsEngine {
		if record, ok := l.installed(key, call); ok {
			child.Record, located = record, true
		} else {
			l.Uninstalled = append(l.Uninstalled, child.Path)
		}
	}
	if !located {
		return nil
	}
	var err error
	child.Folder, err = l.folder(l.Tree.Path(l.Dir, filepath.FromSlash(child.Record.Dir)))
	switch at := call.Attribute("source").SrcRange; {
	case errors.Is(err, tree.ErrOutside):
		l.refuse(fmt.Errorf("%s: the source of %s leads outside the checkout: keep the module in the repository, or call it by its git or registry address",
			Position(at), call.Name))
	case err != nil:
		l.problem(at, "Unreadable module directory", "The folder %s, which %s calls, does not exist or cannot be read.", child.Record.Dir, call.Name)
	default:
		return child
	}
	return nil
}

func (l *loader) installed(key string, call *Declaration) (Record, bool) {
	if l.Installed == nil {
		return Record{}, false
	}
	return l.Installed(key, call)
}
