package graph

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"stategraph/graphstate"
	"stategraph/runner/internal/module"
)

// Covered adds to found every node that the fingerprint of n covers.
func (g *Graph) Covered(n *Node, found map[graphstate.Node]bool) {
	for _, address := range g.Targets(n) {
		if target := g.Node(address); !found[address] && !target.IsResource() {
			found[address] = true
			g.Covered(target, found)
		}
	}
}

// Fingerprint identifies a node's own code and every input that it reads, up to the next resources.
func (g *Graph) Fingerprint(n *Node) string {
	if known, ok := g.fingerprints[n]; ok {
		return known
	}
	g.fingerprints[n] = "cycle" // only a configuration with problems meets this
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", n.meaning)
	for _, address := range g.Targets(n) {
		fmt.Fprintf(hash, "%q", address)
		// Validations give no value, and may name each other.
		flows := n.Kind != module.Variable || slices.ContainsFunc(n.Edges, func(e Edge) bool { return e.To == address && e.Kind != Validation })
		if target := g.Node(address); flows && !target.IsResource() {
			fmt.Fprint(hash, g.Fingerprint(target))
		}
	}
	g.fingerprints[n] = hex.EncodeToString(hash.Sum(nil)[:16])
	return g.fingerprints[n]
}
