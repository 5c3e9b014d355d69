package syntax

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// LoopGuard names a function that no configuration can call. If an evaluation's context has it, every
// for-loop passes its collection through it, which is the hook that HCL lacks.
const LoopGuard = "(loop)"

type guarded struct{ *hclsyntax.ParenthesesExpr }

func (g guarded) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	for outer := ctx; outer != nil; outer = outer.Parent() {
		if guard, ok := outer.Functions[LoopGuard]; ok {
			// A guard takes anything. One that turns down even an empty loop spares working out this one.
			if admitted, _ := guard.Call([]cty.Value{cty.EmptyTupleVal}); !admitted.IsKnown() {
				return admitted, nil
			}
			collection, diags := g.Expression.Value(ctx)
			admitted, _ := guard.Call([]cty.Value{collection})
			return admitted, diags
		}
	}
	return g.Expression.Value(ctx)
}

// Collection returns what a loop goes over.
func Collection(loop *hclsyntax.ForExpr) hclsyntax.Expression {
	return loop.CollExpr.(guarded).Expression
}

// guardLoops is the last change to a syntax tree, before anybody shares it.
func guardLoops(root hclsyntax.Node, source []byte) {
	if !bytes.Contains(source, []byte("for")) {
		return
	}
	for _, loop := range All[*hclsyntax.ForExpr](root) {
		loop.CollExpr = guarded{&hclsyntax.ParenthesesExpr{Expression: loop.CollExpr, SrcRange: loop.CollExpr.Range()}}
	}
}
