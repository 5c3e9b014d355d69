package workdir

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/impact"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// WriteBackendOnly lays out, in the empty folder scratch, a root that has nothing but its own backend. Paths
// in the settings lead where they do in the checkout, but `init` finds no local state that it could migrate.
func WriteBackendOnly(scratch string, g *graph.Graph) (*Workdir, error) {
	w, err := newWorkdir(scratch, g, &impact.Slice{})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(os.MkdirAll(w.Shadow, 0o755), os.Mkdir(w.DataDir, 0o700), w.Select(g.Workspace)); err != nil {
		return nil, err
	}
	for name, content := range syntax.Prune(w.backendBlocks()) {
		if err := os.WriteFile(filepath.Join(w.Shadow, path.Base(name)), content, 0o600); err != nil {
			return nil, err
		}
	}
	if err := w.mirrorUpTo("/", func(string) bool { return false }); err != nil {
		return nil, err
	}
	return w, w.setLockFile(nil) // or the engine would ask for its providers
}

// Select makes a workspace the current one, whether or not it exists.
func (w *Workdir) Select(workspace string) error {
	return os.WriteFile(filepath.Join(w.DataDir, "environment"), []byte(workspace), 0o644)
}

// backendBlocks returns the backend in effect, and the variables and locals that OpenTofu lets it use.
func (w *Workdir) backendBlocks() map[*syntax.Block]syntax.Kept {
	root := w.graph.Root
	kept, needed := map[*syntax.Block]syntax.Kept{}, map[string]bool{}
	var keep func(block *syntax.Block, body *hclsyntax.Body, drop func(string) bool)
	keep = func(block *syntax.Block, body *hclsyntax.Body, drop func(string) bool) {
		uses := syntax.UsesOf("", body)
		kept[block] = syntax.Kept{Drop: drop, Edits: append(kept[block].Edits, w.pathEdits(root, uses)...)}
		for _, reference := range uses.References {
			name := reference.RootName() + "." + syntax.StepName(reference.Traversal[1])
			d := root.Lookup(name)
			if d == nil || needed[name] {
				continue
			}
			needed[name] = true
			for _, part := range d.Parts() {
				switch d.Kind {
				case module.Variable:
					kept[part.Block] = syntax.Kept{Drop: func(name string) bool { return name == "validation" }}
				case module.Local:
					keep(part.Block, part.Body, func(name string) bool { return !needed["local."+name] })
				}
			}
		}
	}
	if settings, block := root.BackendBlock(); block != nil {
		keep(settings, block.Body, func(name string) bool { return name != block.Type })
	}
	return kept
}
