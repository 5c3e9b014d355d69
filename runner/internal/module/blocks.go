package module

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/runner/internal/syntax"
)

// A resource of one of these types would have the address of something else.
var reservedTypes = []string{
	"var", "local", "module", "data", "ephemeral", "action", "output", "provider", "check",
	"moved", "removed", "import", "terraform", "file", "files", "folder", "resource",
}

// addPiece returns the names that are new to the folder.
func (l *loader) addPiece(folder *Folder, p *piece) []string {
	file := p.file()
	l.declared, l.piece = nil, p
	for _, attribute := range syntax.InOrder(file.Attributes) {
		l.problem(attribute.SrcRange, "Unsupported argument", "An argument named %q is not expected outside a block.", attribute.Name)
	}
	for _, block := range file.Blocks {
		l.addBlock(folder, Part{Block: block, Body: block.Body, Override: p.override})
	}
	return l.declared
}

func (l *loader) addBlock(folder *Folder, part Part) {
	block := part.Block
	kind := Kind(block.Type)
	switch labels, known := syntax.Labels[block.Type]; {
	case !known:
		l.unbounded(block.TypeRange, fmt.Sprintf("the block type %q is unknown", block.Type))
	case len(block.Labels) != labels:
		l.problem(block.TypeRange, "Wrong number of labels", "A %s block takes %d.", block.Type, labels)
	case kind == Resource && slices.Contains(reservedTypes, block.Labels[0]):
		l.unbounded(block.TypeRange, fmt.Sprintf("the resource type %q is also a keyword", block.Labels[0]))
	case kind == Local:
		for _, nested := range block.Body.Blocks {
			l.problem(nested.TypeRange, "Unexpected block", "A locals block holds only arguments; did you leave out an equals sign?")
		}
		for _, attribute := range syntax.InOrder(block.Body.Attributes) {
			part.Body = syntax.Alone(attribute)
			l.declare(folder, Local, "local."+attribute.Name, []string{attribute.Name}, part)
		}
	default:
		declaration := l.declare(folder, kind, nameOf(block.Block), block.Labels, part)
		for _, nested := range block.Body.Blocks {
			if kind == Check && nested.Type == "data" && len(nested.Labels) == 2 {
				part.Body = nested.Body
				l.declare(folder, Data, nameOf(nested), nested.Labels, part).Owner = declaration
			}
		}
	}
}

func nameOf(block *hclsyntax.Block) string {
	parts := append([]string{block.Type}, block.Labels...)
	target := func(argument string) {
		if attribute, ok := block.Body.Attributes[argument]; ok {
			parts = append(parts, syntax.Steps(attribute.Expr)...)
		}
	}
	switch Kind(block.Type) {
	case Resource:
		parts = parts[1:]
	case Variable:
		parts[0] = "var"
	case Provider:
		if attribute, ok := block.Body.Attributes["alias"]; ok {
			alias, _ := syntax.Text(attribute.Expr)
			parts = append(parts, alias)
		}
	case Moved:
		target("from")
		parts = append(parts, "to")
		target("to")
	case Removed:
		target("from")
	case Import:
		target("to")
	}
	return strings.Join(parts, ".")
}

func (l *loader) declare(folder *Folder, kind Kind, name string, labels []string, part Part) *Declaration {
	declaration, exists := folder.byName.Lookup(name)
	// Blocks about different instances of one resource share a declaration.
	repeats := kind == Settings || kind == Moved || kind == Removed || kind == Import
	switch at := part.Body.SrcRange; {
	case exists && !part.Override && !repeats:
		l.problem(at, "Duplicate declaration", "%s is already declared at %s.", name, Position(declaration.Range()))
	case !exists && part.Override && kind != Settings && kind != Provider:
		l.problem(at, "Nothing to override", "An override file can only change %s if another file declares it.", name)
	}
	// An earlier declaration may belong to other folders too, so it is replaced and not changed.
	merged := &Declaration{Kind: kind, Name: name, Labels: labels, piece: l.piece}
	if exists {
		*merged = *declaration
		merged.parts = declaration.Parts()
	} else {
		l.declared = append(l.declared, name)
	}
	merged.parts = append(slices.Clip(merged.parts), part)
	merged.Repeats = kind == Resource && (merged.Attribute("count") != nil || merged.Attribute("for_each") != nil)
	folder.byName.Set(name, merged)
	return merged
}

// Position writes a range as file:line.
func Position(at hcl.Range) string {
	if at.Start.Line == 0 {
		return at.Filename
	}
	return fmt.Sprintf("%s:%d", at.Filename, at.Start.Line)
}
