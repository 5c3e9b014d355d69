package flow

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"stategraph/runner/internal/eval"
)

func (in *env) call(e *hclsyntax.FunctionCallExpr) *term {
	built := len(in.built)
	name, args := eval.FunctionName(e), in.all(e.Args...)
	if (name == "try" || name == "can") && len(in.built) > built {
		return opaque(fmt.Sprint(name, len(args), e.ExpandFinal), append(args, in.built[built:]...)...)
	}
	if e.ExpandFinal {
		last := args[len(args)-1]
		if kind := last.value.Type(); !last.known || last.value.IsNull() || !kind.IsTupleType() && !kind.IsListType() {
			return opaque(name+"...", append(args, in.filesOf(in.node))...)
		}
		elements, _ := last.elements()
		args = args[:len(args)-1]
		for _, each := range elements {
			args = append(args, each.value)
		}
	}
	if t := shortcut(name, args); t != nil {
		return t
	}
	values, allKnown := valuesOf(args)
	// An absolute path differs between two checkouts of one tree.
	if allKnown && name != "abspath" {
		if value, ok := in.graph.Evaluator.Call(name, values); ok {
			return known(value)
		}
	}
	switch {
	case !eval.MayRead(e):
		return opaque(name, args...)
	case allKnown && len(values) == 1 && strings.HasPrefix(name, "file"):
		if given, ok := text(values[0]); ok {
			file := in.graph.Tree.Path(in.graph.Dir, given)
			return opaque(fmt.Sprint(name, " ", in.graph.Tree.IsDir(file), in.graph.Tree.Digest(file)), args...)
		}
	}
	return opaque(name, append(args, in.filesOf(in.node))...)
}

// shortcut handles the functions that pick or join parts of their arguments, so that those need not be known.
// It returns nil where it is not sure.
func shortcut(name string, args []*term) *term {
	switch {
	case name == "try":
		for i, arg := range args {
			if arg.known {
				return arg
			} else if arg != failed {
				return opaque(name, args[i:]...)
			}
		}
	case name == "can" && len(args) == 1 && (args[0].known || args[0] == failed):
		return known(cty.BoolVal(args[0].known))
	case name == "lookup" && len(args) == 3 && args[0].known && args[1].known && args[2].known && isMapping(args[0]):
		// The function would walk the whole map for each key.
		if found := args[0].index(args[1]); found.known && !args[0].value.Type().IsMapType() {
			return found
		} else if found.known {
			return lookedUp(found, args[2])
		}
	case name == "merge":
		return merged(args)
	}
	return nil
}

// lookedUp is a map's element, unless the default has another type and so may be an error.
func lookedUp(found, fallback *term) *term {
	if fallback.value.IsNull() || fallback.value.Type().Equals(found.value.Type()) {
		return found
	}
	return opaque("lookup", found, fallback)
}

func isMapping(t *term) bool {
	return t.known && !t.value.IsNull() && (t.value.Type().IsObjectType() || t.value.Type().IsMapType())
}

// merged joins objects of which one is not wholly known. The result is an object too, as its fields keep their types.
func merged(args []*term) *term {
	if _, allKnown := valuesOf(args); allKnown {
		return nil
	}
	fields := map[string]*term{}
	for _, arg := range args {
		elements, ok := arg.elements()
		if !ok || arg.known && !isMapping(arg) || arg.instances != nil {
			return nil
		}
		for _, each := range elements {
			fields[each.key.value.AsString()] = each.value
		}
	}
	return object(fields)
}
