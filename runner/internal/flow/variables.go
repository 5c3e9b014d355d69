package flow

import (
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"stategraph/runner/internal/module"
)

func (s *scope) variable(d *module.Declaration, in *env) *term {
	evaluator := s.graph.Evaluator
	if s.parent == nil {
		if value := evaluator.RootValue(d); value.IsWhollyKnown() {
			return known(value)
		}
		return opaque(s.graph.Fingerprint(in.node))
	}
	given, argument := known(cty.NullVal(cty.DynamicPseudoType)), s.module.Call.Attribute(d.Labels[0])
	if argument != nil {
		caller := s.call.env()
		caller.node, caller.needs = in.node, in.needs
		given = caller.eval(argument.Expr)
	}
	if given.known {
		if value := evaluator.Assign(d, given.value, argument != nil); value.IsWhollyKnown() {
			return known(value)
		}
	}
	rules := ""
	for _, name := range []string{"type", "default", "nullable"} {
		if attribute := d.Attribute(name); attribute != nil {
			rules += name + code(attribute.Expr)
		}
	}
	constraint := d.Attribute("type")
	if argument == nil {
		return opaque("unset " + rules)
	}
	// Only null can give way to the default.
	if nullable, set := d.Flag("nullable"); given.known || set && !nullable && given.field == nil {
		return opaque(rules, given)
	}
	if constraint == nil {
		return given
	}
	want, defaults, diags := typeexpr.TypeConstraintWithDefaults(constraint.Expr)
	switch {
	case diags.HasErrors():
		return opaque(rules, given)
	case want == cty.DynamicPseudoType:
		return given
	}
	return converted(given, want, defaults, rules)
}

// converted keeps the fields of an object apart, where the type converts each by itself. With `any` in a map's
// type, one element can change the type of all the others.
func converted(t *term, want cty.Type, defaults *typeexpr.Defaults, rules string) *term {
	if defaults == nil {
		defaults = &typeexpr.Defaults{}
	}
	fields := map[string]*term{}
	switch {
	case t.known && !t.value.IsNull(): // null may give way to a default
		if value, err := convert.Convert(defaults.Apply(t.value), want); err == nil && value.IsWhollyKnown() {
			return known(value)
		}
		return opaque(rules, t)
	case t.field != nil && want.IsMapType() && !want.HasDynamicTypes():
		for _, key := range t.keys {
			fields[key] = converted(t.field(key), want.ElementType(), defaults.Children[""], rules)
		}
	case t.field != nil && want.IsObjectType():
		for name, kind := range want.AttributeTypes() {
			fields[name] = converted(t.attribute(name), kind, defaults.Children[name], rules)
		}
	default:
		return opaque(rules, t)
	}
	result := object(fields)
	if result.mayBeMap = want.IsMapType(); result.mayBeMap && result.known {
		return opaque(rules, result)
	}
	return result
}
