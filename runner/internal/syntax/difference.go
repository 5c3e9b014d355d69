package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// FirstDifference returns the innermost place in now that differs from was, or all of now where
// something was only taken away.
func FirstDifference(was, now *hclsyntax.Body) hcl.Range {
	for _, attribute := range InOrder(now.Attributes) {
		old, ok := was.Attributes[attribute.Name]
		if !ok {
			return attribute.SrcRange
		}
		if DigestOfExpression(old.Expr) != DigestOfExpression(attribute.Expr) {
			return differingPart(old.Expr, attribute.Expr)
		}
	}
	oldBlocks := byType(was.Blocks)
	for i, block := range byType(now.Blocks) {
		if i >= len(oldBlocks) || oldBlocks[i].Type != block.Type {
			return block.TypeRange
		}
		if DigestOf(oldBlocks[i].Body) != DigestOf(block.Body) {
			return FirstDifference(oldBlocks[i].Body, block.Body)
		}
	}
	return now.SrcRange
}

func differingPart(was, now hclsyntax.Expression) hcl.Range {
	old := parts(was)
	seen := make(map[Digest]bool, len(old))
	for _, part := range old {
		seen[part.digest()] = true
	}
	current := parts(now)
	for i, part := range current {
		switch {
		case seen[part.digest()]:
		case len(old) == len(current):
			return differingPart(old[i].value, part.value)
		default:
			return part.value.Range()
		}
	}
	return now.Range()
}

type part struct{ key, value hclsyntax.Expression }

func (p part) digest() Digest {
	return DigestOfExpression(&hclsyntax.TupleConsExpr{Exprs: []hclsyntax.Expression{p.key, p.value}})
}

// parts returns the pieces of an expression that people put on lines of their own.
func parts(expr hclsyntax.Expression) []part {
	var found []part
	var values []hclsyntax.Expression
	switch e := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			found = append(found, part{item.KeyExpr, item.ValueExpr})
		}
	case *hclsyntax.TupleConsExpr:
		values = e.Exprs
	case *hclsyntax.FunctionCallExpr:
		values = e.Args
	}
	for _, value := range values {
		found = append(found, part{value: value})
	}
	return found
}
