package module

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/runner/internal/syntax"
)

// BuiltIn is the source address of the provider inside the engine.
const BuiltIn = "terraform.io/builtin/terraform"

// requirement is an entry of required_providers.
type requirement struct {
	source     string
	constraint string
}

// ProviderRef names a provider configuration from inside a module.
type ProviderRef struct {
	Source string // host/namespace/type
	Alias  string
}

func (d Dialect) fullSource(source string) string {
	host := "registry.terraform.io/"
	if d == OpenTofu {
		host = "registry.opentofu.org/"
	}
	switch source = strings.ToLower(source); {
	case source == "terraform":
		return BuiltIn
	case strings.Count(source, "/") == 0:
		return host + "hashicorp/" + source
	case strings.Count(source, "/") == 1:
		return host + source
	}
	return source
}

func (d Dialect) requirementsOf(folder *Folder) map[string]requirement {
	found := map[string]requirement{}
	settings := folder.Lookup("terraform")
	if settings == nil {
		return found
	}
	for _, block := range settings.Blocks("required_providers") {
		for name, attribute := range block.Body.Attributes {
			fields := map[string]string{}
			fields["version"], _ = syntax.Text(attribute.Expr)
			if object, ok := attribute.Expr.(*hclsyntax.ObjectConsExpr); ok {
				for _, item := range object.Items {
					key, _ := syntax.Text(item.KeyExpr)
					fields[key], _ = syntax.Text(item.ValueExpr)
				}
			}
			found[name] = requirement{d.fullSource(cmp.Or(fields["source"], name)), fields["version"]}
		}
	}
	return found
}

// Provider resolves a local name, and perhaps an alias after it.
func (m *Module) Provider(steps ...string) ProviderRef {
	if len(steps) == 0 {
		return ProviderRef{}
	}
	ref := ProviderRef{Source: cmp.Or(m.requirements[steps[0]].source, m.dialect.fullSource(steps[0]))}
	if len(steps) > 1 {
		ref.Alias = steps[1]
	}
	return ref
}

// ProviderOf returns the configuration that a provider block declares, or that another block asks for.
func (m *Module) ProviderOf(d *Declaration) ProviderRef {
	if d.Kind == Provider {
		return m.Provider(strings.Split(d.Name, ".")[1:]...)
	}
	return m.Provider(providerSteps(d)...)
}

func providerSteps(d *Declaration) []string {
	if attribute := d.Attribute("provider"); attribute != nil {
		if legacy, ok := syntax.Text(attribute.Expr); ok {
			return strings.Split(legacy, ".")
		}
		return syntax.Steps(attribute.Expr)
	}
	if len(d.Labels) == 0 {
		return nil
	}
	name, _, _ := strings.Cut(d.Labels[0], "_")
	return []string{name}
}

// providersUsed returns the local names of the providers that any of them uses.
func providersUsed(declarations iter.Seq[*Declaration]) (names []string) {
	for d := range declarations {
		if !d.Kind.UsesProvider() {
			continue
		}
		if steps := providerSteps(d); len(steps) > 0 && !slices.Contains(names, steps[0]) {
			names = append(names, steps[0])
		}
	}
	return names
}

// Passed maps configurations inside the module to the ones that its call hands it.
func (m *Module) Passed() map[ProviderRef]ProviderRef {
	passed := map[ProviderRef]ProviderRef{}
	if m.Call == nil || m.Call.Attribute("providers") == nil {
		return passed
	}
	steps := func(expr hclsyntax.Expression) []string {
		if text, ok := syntax.Text(expr); ok {
			return strings.Split(text, ".")
		}
		return syntax.Steps(expr)
	}
	if object, ok := m.Call.Attribute("providers").Expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			passed[m.Provider(steps(item.KeyExpr)...)] = m.Parent.Provider(steps(item.ValueExpr)...)
		}
	}
	return passed
}

func (m *Module) hasProvider(ref ProviderRef) bool {
	_, passed := m.Passed()[ref]
	return passed || slices.ContainsFunc(m.rare, func(d *Declaration) bool { return d.Kind == Provider && m.ProviderOf(d) == ref })
}

// Constraints returns every provider that the configuration needs, with all of its version constraints.
func (c *Config) Constraints() map[string]string {
	all := map[string]map[string]bool{}
	add := func(source, constraint string) {
		if source == BuiltIn || source == "" {
			return
		}
		if all[source] == nil {
			all[source] = map[string]bool{}
		}
		if constraint != "" {
			all[source][constraint] = true
		}
	}
	for _, m := range c.Modules {
		for _, required := range m.requirements {
			add(required.source, required.constraint)
		}
		for d := range m.OfKind(Provider) {
			constraint, _ := d.Text("version")
			add(m.ProviderOf(d).Source, constraint)
		}
		for _, name := range m.providers {
			add(m.Provider(name).Source, "")
		}
	}
	joined := map[string]string{}
	for source, constraints := range all {
		joined[source] = strings.Join(slices.Sorted(maps.Keys(constraints)), ", ")
	}
	return joined
}
