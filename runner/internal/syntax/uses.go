package syntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Reference is a name that an expression reads.
type Reference struct {
	hcl.Traversal
	// Under is the top-level argument or nested block that holds the reference.
	Under string
}

// Uses is what a body reads and calls.
type Uses struct {
	References []Reference
	Calls      []*hclsyntax.FunctionCallExpr
}

// The expressions of these arguments look like references, but name providers, types or attributes.
var notEvaluated = map[string][]string{
	"resource": {"provider"}, "data": {"provider"}, "ephemeral": {"provider"}, "action": {"provider"},
	"import": {"provider", "to"}, "moved": {"from", "to"}, "removed": {"from"}, "module": {"providers"},
	"variable": {"type"}, "output": {"type"}, "lifecycle": {"ignore_changes"},
}

// UsesOf finds what the body of a block of the given type uses.
func UsesOf(blockType string, body *hclsyntax.Body) Uses {
	var uses Uses
	uses.addBody(blockType, body, "", nil)
	return uses
}

func (u *Uses) addBody(blockType string, body *hclsyntax.Body, under string, iterators []string) {
	within := func(name string) string {
		if under == "" {
			return name
		}
		return under
	}
	for _, attribute := range InOrder(body.Attributes) {
		evaluated := []hclsyntax.Expression{attribute.Expr}
		if slices.Contains(notEvaluated[blockType], attribute.Name) {
			evaluated = computedKeys(attribute.Expr)
		} else if attribute.Name == "depends_on" && blockType != "" && blockType != "locals" {
			evaluated = append(evaluated, quotedReferences(attribute.Expr)...)
		}
		for _, expr := range evaluated {
			u.addExpression(expr, within(attribute.Name), iterators)
		}
	}
	for _, block := range body.Blocks {
		switch {
		case IsDynamic(block):
			u.addDynamic(block, within(block.Labels[0]), iterators)
		case block.Type == "lifecycle" && under == "", blockType == "check", blockType == "data" && block.Type == "lifecycle":
			u.addBody(block.Type, block.Body, within(block.Type), iterators)
		default:
			// A provider may name its own blocks like the language's.
			u.addBody("", block.Body, within(block.Type), iterators)
		}
	}
}

func (u *Uses) addDynamic(block *hclsyntax.Block, under string, iterators []string) {
	inside := append(slices.Clone(iterators), Iterator(block))
	for _, attribute := range InOrder(block.Body.Attributes) {
		if attribute.Name == "for_each" {
			u.addExpression(attribute.Expr, under, iterators)
		} else {
			u.addExpression(attribute.Expr, under, inside)
		}
	}
	for _, content := range block.Body.Blocks {
		u.addBody("", content.Body, under, inside)
	}
}

func (u *Uses) addExpression(expr hclsyntax.Expression, under string, iterators []string) {
	if _, literal := Text(expr); literal {
		return
	}
	for _, traversal := range expr.Variables() {
		if len(traversal) > 1 && !slices.Contains(iterators, traversal.RootName()) {
			u.References = append(u.References, Reference{traversal, under})
		}
	}
	u.Calls = append(u.Calls, All[*hclsyntax.FunctionCallExpr](expr)...)
}

// computedKeys returns the expressions in brackets, as in `provider = aws.region[each.key]`.
func computedKeys(expr hclsyntax.Expression) (keys []hclsyntax.Expression) {
	for _, index := range All[*hclsyntax.IndexExpr](expr) {
		keys = append(keys, index.Key)
	}
	return keys
}

// quotedReferences reads the old spelling `depends_on = ["aws_vpc.main"]`, which the engines still accept.
func quotedReferences(list hclsyntax.Expression) (references []hclsyntax.Expression) {
	tuple, ok := list.(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil
	}
	for _, item := range tuple.Exprs {
		if text, ok := Text(item); ok {
			if expr, err := ParseExpression([]byte(text), item.Range().Filename, item.Range().Start); err == nil {
				references = append(references, expr)
			}
		}
	}
	return references
}

// All returns the nodes of one type in root, outer ones first.
func All[T hclsyntax.Node](root hclsyntax.Node) (found []T) {
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
		return nil
	})
	return found
}

// Steps returns the names in an address such as module.m[each.key].aws_instance.web, and nil for any
// other expression.
func Steps(expr hcl.Expression) []string {
	var names []string
	var traversal hcl.Traversal
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		traversal = e.Traversal
	case *hclsyntax.LiteralValueExpr:
		traversal = e.AsTraversal() // the provider called null parses as the keyword
	case *hclsyntax.ObjectConsKeyExpr:
		return Steps(e.Wrapped)
	case *hclsyntax.IndexExpr:
		return Steps(e.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		if names, traversal = Steps(e.Source), e.Traversal; names == nil {
			return nil
		}
	}
	for _, step := range traversal {
		if name := StepName(step); name != "" {
			names = append(names, name)
		}
	}
	return names
}
