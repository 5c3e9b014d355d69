package workdir

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// configuration returns the configuration files to write, by path, and fills in the manifest. A whole
// root is read from the user's own files, unless absolute paths in them need correcting.
func (w *Workdir) configuration() map[string][]byte {
	files := map[string][]byte{}
	whole := w.slice.Scope.Whole
	rewrite := !whole || w.slice.Absolute()
	for _, m := range w.graph.Modules {
		if m.Parent != nil && !w.slice.Keeps(m.Path) {
			continue
		}
		dir, record := w.Shadow, m.Record
		if m.Parent != nil && rewrite {
			dir, record.Dir = w.newModuleDir(m.Dir)
			files[filepath.Join(dir, ".keep")] = nil // a call may be all that is kept of a module
		}
		w.records = append(w.records, record)
		if !rewrite {
			continue
		}
		kept := w.keptBlocks(m)
		for _, file := range m.Files {
			edited := slices.ContainsFunc(file.Blocks, func(block *syntax.Block) bool { return len(kept[block].Edits) > 0 })
			if content := file.Prune(kept); content != nil && (!whole || edited || m.Parent != nil) {
				files[filepath.Join(dir, path.Base(file.Path))] = content
			}
		}
	}
	if !whole {
		w.addConstraints(files)
	}
	return files
}

func (w *Workdir) newModuleDir(origin string) (dir, fromShadow string) {
	dir = filepath.Join(w.scratch, "modules", strconv.Itoa(len(w.records)))
	fromShadow, _ = filepath.Rel(w.Shadow, dir) // both are absolute
	w.origins[dir], w.origins[fromShadow] = origin, origin
	return dir, fromShadow
}

func (w *Workdir) keptBlocks(m *module.Module) map[*syntax.Block]syntax.Kept {
	kept := map[*syntax.Block]syntax.Kept{}
	if w.slice.Scope.Whole {
		for _, file := range m.Files {
			for _, block := range file.Blocks {
				kept[block] = syntax.Kept{}
			}
		}
	}
	keeps := func(name string) bool { return w.slice.Keeps(m.Address(name)) }
	for _, d := range m.Declarations {
		var drop func(name string) bool
		inSlice := keeps(d.Name)
		switch {
		case d.Owner != nil:
			continue
		case d.Kind == module.Settings:
		case d.Kind == module.Variable && m.Parent == nil && !inSlice:
			// Files of values set every root variable, so each stays declared.
			drop = func(name string) bool { return name == "validation" }
		case !inSlice:
			continue
		case d.Kind == module.Local:
			drop = func(name string) bool { return !keeps("local." + name) }
		case d.Kind == module.Call:
			drop = func(name string) bool { return !module.IsMetaArgument(name) && !keeps(d.Name+".var."+name) }
		}
		for _, part := range d.Parts {
			edits := kept[part.Block].Edits
			if inSlice && d.Kind != module.Settings {
				body := syntax.Filter(part.Body, func(attribute *hclsyntax.Attribute) bool { return drop == nil || !drop(attribute.Name) })
				edits = append(edits, w.pathEdits(m, syntax.UsesOf(string(d.Kind), body))...)
			}
			kept[part.Block] = syntax.Kept{Drop: drop, Edits: edits}
		}
	}
	return kept
}

// pathEdits gives path.module, path.cwd and abspath the values that they have in the checkout.
func (w *Workdir) pathEdits(m *module.Module, uses syntax.Uses) (edits []syntax.Edit) {
	for _, reference := range uses.References {
		if reference.RootName() != "path" {
			continue
		}
		at := reference.Traversal[:2].SourceRange()
		switch name := syntax.StepName(reference.Traversal[1]); {
		case name == "cwd":
			edits = append(edits, syntax.Edit{Start: at.Start.Byte, End: at.End.Byte, Text: "(" + quote(w.Checkout) + ")"})
		case name == "module" && m.Parent != nil:
			edits = append(edits, syntax.Edit{Start: at.Start.Byte, End: at.End.Byte, Text: "(" + quote(m.Record.Dir) + ")"})
		}
	}
	for _, call := range uses.Calls {
		if at := call.Range(); eval.FunctionName(call) == "abspath" {
			edits = append(edits,
				syntax.Edit{Start: at.Start.Byte, End: at.Start.Byte, Text: "trimprefix("},
				syntax.Edit{Start: at.End.Byte, End: at.End.Byte, Text: ", " + quote(w.shadowOf("/")) + ")"})
		}
	}
	return edits
}

func quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }
