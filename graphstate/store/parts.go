package store

import (
	"slices"
	"strings"

	"stategraph/graphstate"
)

// partList is some parts with their nodes, as columns.
type partList struct {
	nodes []graphstate.Node
	parts []graphstate.Part
}

// listedParts turns a root in $1 and a partList in $2 and $3 into the first columns of records.
const listedParts = `(
	SELECT $1::bigint AS root_id, node, part, sha256(convert_to(part, 'UTF8')) AS digest
	FROM unnest($2::text[], $3::text[]) AS listed (node, part)
) AS listed`

func (l *partList) add(node graphstate.Node, part graphstate.Part) {
	l.nodes, l.parts = append(l.nodes, node), append(l.parts, part)
}

// partsOf lists what scope holds of the nodes.
func partsOf(scope graphstate.Scope, nodes []graphstate.Node) partList {
	var list partList
	for _, node := range nodes {
		for _, part := range scope.PartsOf(node) {
			list.add(node, part)
		}
	}
	return list
}

// ranges is some ranges of addresses with their nodes, as columns. No two share an address.
type ranges struct {
	nodes     []graphstate.Node
	low, high []string
}

// afterAll sorts after whatever can follow a name or a key in an address.
const afterAll = "\U0010FFFF"

func (r *ranges) add(node graphstate.Node, low, high string) {
	r.nodes, r.low, r.high = append(r.nodes, node), append(r.low, low), append(r.high, high)
}

// rangesOf returns ranges that have every object that scope holds.
func rangesOf(scope graphstate.Scope) ranges {
	var held ranges
	for _, node := range slices.Concat(scope.Write, scope.Read) {
		prefixes := []string{""}
		if scope.Partial(node) {
			prefixes = prefixesOf(scope.Parts[node])
		}
		for _, prefix := range prefixes {
			held.add(node, prefix, prefix+afterAll)
		}
		// A check result's address has no keys.
		if len(prefixes) > 0 && !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(string(node), prefix) }) {
			held.add(node, string(node), string(node))
		}
	}
	return held
}

// prefixesOf returns how the addresses in the parts start. None is the start of another.
func prefixesOf(parts []graphstate.Part) []string {
	all := make([]string, len(parts))
	for i, part := range parts {
		all[i] = prefixOf(part)
	}
	var prefixes []string
	for _, prefix := range distinct(all) {
		if len(prefixes) == 0 || !strings.HasPrefix(prefix, prefixes[len(prefixes)-1]) {
			prefixes = append(prefixes, prefix)
		}
	}
	return prefixes
}

// prefixOf ends the part at the first module that it gives no key.
func prefixOf(part graphstate.Part) string {
	address, err := graphstate.ParseAddress(string(part))
	if err != nil {
		return ""
	}
	for i := 1; i < len(address) && address[i-1].Name == "module"; i += 2 {
		if address[i].Key == "" {
			return address[:i+1].String()
		}
	}
	return string(part)
}
