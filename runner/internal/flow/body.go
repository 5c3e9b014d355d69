package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// filesOf stands for all the files that a node may read.
func (f *Flow) filesOf(node *graph.Node) *term {
	if f.files[node] == nil {
		var inputs []*term
		for _, address := range f.graph.Targets(node) {
			if input := f.graph.Node(address); input.Kind == graph.Input {
				inputs = append(inputs, opaque(string(address)+" "+f.graph.Fingerprint(input)))
			}
		}
		f.files[node] = opaque("files", inputs...)
	}
	return f.files[node]
}

// code returns a term for a declaration's blocks, and for those of its arguments that count.
func (in *env) code(d *module.Declaration, counts func(argument string) bool) *term {
	var parts []*term
	for _, part := range d.Parts() {
		parts = append(parts, in.body(syntax.Filter(part.Body, func(a *hclsyntax.Attribute) bool { return counts(a.Name) && a.Name != "depends_on" })))
		// It carries no value, and needs no instance.
		if order, ok := part.Body.Attributes["depends_on"]; ok {
			parts = append(parts, opaque(code(order.Expr)))
		}
	}
	return opaque("code", parts...)
}

func (in *env) body(body *hclsyntax.Body) *term {
	var parts []*term
	attributes := syntax.InOrder(body.Attributes)
	slices.SortFunc(attributes, func(a, b *hclsyntax.Attribute) int { return strings.Compare(a.Name, b.Name) })
	for _, attribute := range attributes {
		parts = append(parts, opaque(attribute.Name, in.eval(attribute.Expr)))
	}
	for _, block := range body.Blocks {
		tag := fmt.Sprintf("%s %q", block.Type, block.Labels)
		forEach, ok := block.Body.Attributes["for_each"]
		if !ok || !syntax.IsDynamic(block) {
			parts = append(parts, opaque(tag, in.body(block.Body)))
			continue
		}
		over := in.eval(forEach.Expr)
		each := over.anyElement()
		inner := in.with(syntax.Iterator(block), object(map[string]*term{"key": each.key, "value": each.value}))
		parts = append(parts, opaque(tag, each.key, inner.body(syntax.Filter(block.Body, func(a *hclsyntax.Attribute) bool { return a != forEach }))))
	}
	return opaque("body", parts...)
}
