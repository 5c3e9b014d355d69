package runner

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// plainRequirements reports whether the analysis can read what the nodes' modules require. The engine
// does not check the version of a provider that it is attached to.
func plainRequirements(g *graph.Graph, nodes []*graph.Node) bool {
	plain, seen := true, map[*module.Module]bool{nil: true}
	for _, node := range nodes {
		if node.Kind == module.Provider && node.Declaration.Attribute("version") != nil {
			plain = plain && isText(node.Declaration.Attribute("version").Expr)
		}
		for m := g.ByPath[node.In]; !seen[m]; m = m.Parent {
			seen[m] = true
			if settings := m.Lookup("terraform"); settings != nil {
				for _, block := range settings.Blocks("required_providers") {
					for _, requirement := range block.Body.Attributes {
						plain = plain && plainRequirement(requirement.Expr)
					}
				}
			}
		}
	}
	return plain
}

func plainRequirement(requirement hclsyntax.Expression) bool {
	object, ok := requirement.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return isText(requirement)
	}
	for _, item := range object.Items {
		if key, ok := syntax.Text(item.KeyExpr); !ok || key != "configuration_aliases" && !isText(item.ValueExpr) {
			return false
		}
	}
	return true
}

func isText(expr hclsyntax.Expression) bool {
	_, ok := syntax.Text(expr)
	return ok
}

// requireStored adds a provider that only the state may still need. OpenTofu takes one from Terraform's
// registry to mean its own, unless the configuration names it.
func requireStored(constraints map[string]string, source string, dialect module.Dialect) {
	if _, named := constraints[source]; !named && dialect == module.OpenTofu {
		source = strings.Replace(source, "registry.terraform.io/", "registry.opentofu.org/", 1)
	}
	if _, named := constraints[source]; !named && source != module.BuiltIn {
		constraints[source] = ""
	}
}
