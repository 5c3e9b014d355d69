package impact

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/graphstate"
	"stategraph/runner/internal/graph"
	"stategraph/runner/internal/syntax"
)

// Signature identifies the code and the values of the slice's instances of a node, or is empty.
func (s *Slice) Signature(address graphstate.Node) string {
	if s.values == nil || s.Whole != "" {
		return ""
	}
	g, node := s.values.Graph, s.values.Node(address)
	if node == nil || node.Declaration == nil {
		return ""
	}
	hash := sha256.New()
	for _, instance := range s.values.flow.Instances(node, func(loop graphstate.Node) ([]string, bool) {
		keys, cut := s.Keys[loop]
		return keys, cut
	}) {
		fmt.Fprintf(hash, "%q %x\n", instance.Part, instance.Signature())
	}
	// An instance that is deleted has no values, but the block's destroy provisioners still run.
	for _, part := range node.Declaration.Parts() {
		fmt.Fprintf(hash, "%x\n", syntax.DigestOf(syntax.Filter(part.Body, func(a *hclsyntax.Attribute) bool { return a.Name != "for_each" })))
	}
	// Values say nothing of providers, imports, ephemeral resources and actions, which count in full.
	covered := map[graphstate.Node]bool{}
	g.Covered(node, covered)
	var digests []string
	for other := range covered {
		if kind := g.Node(other).Kind; !narrows(kind) && kind != graph.Input && kind != graph.Contents {
			digests = append(digests, string(other)+" "+g.Fingerprint(g.Node(other)))
		}
	}
	slices.Sort(digests)
	if fmt.Fprintf(hash, "%q", digests); s.values.flow.Exhausted() {
		return ""
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}
