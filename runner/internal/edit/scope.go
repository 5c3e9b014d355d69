package edit

import (
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// scope is where an expression stands: in one instance of a module, and in one turn of each loop around it.
type scope struct {
	eval.Place
	module *module.Module
	caller *scope // of the module's call
	top    *scope // without the loops; nil if it has none
	turns  map[string]turn
}

// turn is one element of a loop's collection.
type turn struct {
	collection hclsyntax.Expression
	in         *scope
	step       step
	key, value cty.Value
	// paired is set if its name has a key and a value, as each has.
	paired bool
}

func (in *scope) outsideLoops() *scope {
	if in.top != nil {
		return in.top
	}
	return in
}

func (in *scope) with(name string, value cty.Value) *scope {
	inner := &scope{Place: in.With(name, value), module: in.module, caller: in.caller, top: in.outsideLoops(), turns: map[string]turn{}}
	maps.Copy(inner.turns, in.turns)
	delete(inner.turns, name)
	return inner
}

func (in *scope) during(name string, t turn) *scope {
	value := t.value
	if t.paired {
		value = cty.ObjectVal(map[string]cty.Value{"key": t.key, "value": t.value})
	}
	inner := in.with(name, value)
	inner.turns[name] = t
	return inner
}

// turnsOf returns nothing for a collection that does not follow from the configuration.
func (in *scope) turnsOf(collection hclsyntax.Expression, paired bool) (turns []turn) {
	all := in.Value(collection)
	if !all.IsKnown() || all.IsNull() || !all.CanIterateElements() {
		return nil
	}
	for key, value := range all.Elements() {
		t := turn{collection: collection, in: in, step: element{len(turns), plain(value)}, key: key, value: value, paired: paired}
		if name, ok := plain(key).(string); ok {
			t.step = name
		}
		turns = append(turns, t)
	}
	return turns
}

// instance binds each or count for one key of a block, written as in an address.
func (in *scope) instance(block *hclsyntax.Block, key string) *scope {
	expr, err := syntax.ParseExpression([]byte(key), "", hcl.InitialPos)
	if err != nil {
		return in
	}
	value := in.Value(expr).Index(cty.Zero) // its brackets make it a tuple
	forEach, ok := block.Body.Attributes["for_each"]
	if !ok || value.Type() != cty.String {
		return in.with("count", cty.ObjectVal(map[string]cty.Value{"index": value}))
	}
	for _, t := range in.turnsOf(forEach.Expr, true) {
		if t.step == step(value.AsString()) {
			return in.during("each", t)
		}
	}
	return in.during("each", turn{collection: forEach.Expr, in: in, step: value.AsString(), key: value, value: cty.DynamicVal, paired: true})
}

// stepOf returns the step that a key in the code stands for.
func stepOf(key cty.Value) (step, bool) {
	switch {
	case !key.IsKnown() || key.IsNull():
	case key.Type() == cty.String:
		return key.AsString(), true
	case key.Type() == cty.Number:
		index, _ := key.AsBigFloat().Int64()
		return position(index), index >= 0
	}
	return nil, false
}
