package graph

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"stategraph/graphstate"
	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

type providerKey struct {
	module graphstate.Node
	ref    module.ProviderRef
}

func requirementAddress(source string) graphstate.Node {
	return graphstate.Node(fmt.Sprintf("provider[%q]", source))
}

// requirementNodes returns a node for each provider's version: the locked one, or else its constraints.
// The lock file is a node too, which nothing depends on, so that the engine checks any edit of it.
func (g *Graph) requirementNodes() (nodes []*Node) {
	locked := map[string]*syntax.Block{}
	if g.Lock != nil {
		lock := &Node{Address: "file." + module.LockFile, Kind: Requirement, where: &hcl.Range{Filename: g.Lock.Path}}
		for _, block := range g.Lock.Blocks {
			locked[strings.Join(block.Labels, "")] = block
			lock.meaning = append(lock.meaning, fmt.Sprintf("%q %x", block.Labels, syntax.DigestOf(block.Body)))
		}
		nodes = append(nodes, lock)
	}
	constraints := g.Constraints()
	for _, source := range slices.Sorted(maps.Keys(constraints)) {
		node := &Node{Address: requirementAddress(source), Kind: Requirement, meaning: []string{constraints[source]}}
		if block := locked[source]; block != nil && block.Body.Attributes["version"] != nil {
			attribute := block.Body.Attributes["version"]
			version, _ := syntax.Text(attribute.Expr)
			node.where, node.meaning = &attribute.SrcRange, []string{"locked " + version}
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// requirement returns the address of a provider's version, or "" for a provider that has none.
func (g *Graph) requirement(source string) graphstate.Node {
	if source != module.BuiltIn {
		if node := g.Node(requirementAddress(source)); node != nil {
			return node.Address
		}
	}
	return ""
}

func (g *Graph) linkProvider(node *Node, m *module.Module, ref module.ProviderRef) {
	node.meaning = append(node.meaning, "provider "+ref.Source)
	node.link(g.requirement(ref.Source), Provider, false)
	for i, configuration := range g.configurations(m, ref) {
		node.link(configuration, Provider, i > 0)
	}
	if settings := m.Lookup("terraform"); settings != nil && len(settings.Blocks("provider_meta")) > 0 {
		node.link(m.Address("terraform"), Provider, false)
	}
}

// configurations returns the provider blocks that a name in module m may stand for, nearest first. There
// are several where an empty block may only be a placeholder for the caller's.
func (g *Graph) configurations(m *module.Module, ref module.ProviderRef) (found []graphstate.Node) {
	for ; m != nil; m = m.Parent {
		outer, passed := m.Passed()[ref]
		if address := g.providers[providerKey{m.Path, ref}]; address != "" {
			found = append(found, address)
			if !passed && !isPlaceholder(m.Lookup(m.Name(address))) {
				break
			}
		}
		if passed {
			ref = outer
		} else if ref.Alias != "" {
			break
		}
	}
	return found
}

func isPlaceholder(d *module.Declaration) bool {
	for _, part := range d.Parts() {
		for name := range part.Body.Attributes {
			if name != "alias" && name != "version" {
				return false
			}
		}
		if len(part.Body.Blocks) > 0 {
			return false
		}
	}
	return true
}

var storedProvider = regexp.MustCompile(`^(?:(.*?)\.)?provider\["[^"/]*/([^"]*)"\](?:\.([^\[]+))?`)

// Stored returns the provider blocks that a state's provider address may name. It ignores the host,
// which differs between the engines.
func (g *Graph) Stored(provider string) (found []graphstate.Node) {
	match := storedProvider.FindStringSubmatch(provider)
	if match == nil {
		return nil
	}
	for key := range g.providers {
		if key.ref.Alias == match[3] && strings.HasSuffix(key.ref.Source, "/"+match[2]) && graphstate.Node(match[1]) == key.module {
			found = append(found, g.configurations(g.ByPath[key.module], key.ref)...)
		}
	}
	return found
}
