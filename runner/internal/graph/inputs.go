package graph

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"stategraph/graphstate"
	"stategraph/runner/internal/eval"
	"stategraph/runner/internal/module"
)

// These providers keep their arguments as they are, whatever they look like.
var readsNoFiles = []string{"builtin/terraform", "hashicorp/null", "hashicorp/random", "hashicorp/time", "hashicorp/tls"}

func handsOverPaths(m *module.Module, d *module.Declaration) bool {
	switch {
	case d.Kind == module.Call:
		return m.Children[d.Labels[0]] == nil
	case d.Kind == module.Data && d.Labels[0] == "terraform_remote_state":
		return true
	case d.Kind.UsesProvider() || d.Kind == module.Provider:
		_, name, _ := strings.Cut(m.ProviderOf(d).Source, "/")
		return !slices.Contains(readsNoFiles, name)
	}
	return false
}

func (g *Graph) addReads(node *Node, reads []eval.Read) {
	if d := node.Declaration; d.Kind == module.Data && (d.Labels[0] == "external" || d.Labels[0] == "local_command") {
		// A program may read any file. Its working folder says no more than that.
		reads = slices.DeleteFunc(reads, func(read eval.Read) bool { return read.Kind == eval.Handed && g.Tree.IsDir(read.Path) })
		reads = append(reads, eval.Read{Kind: eval.Unresolved})
	}
	node.Files = append(node.Files, reads...)
	for _, read := range reads {
		switch {
		case read.Kind == eval.Unresolved:
			node.link(g.otherFiles("."), Reads, false)
		case read.Kind != eval.AbsoluteInTemplate && g.Tree.Inside(read.Path):
			node.link(g.input(read), Reads, false)
		}
	}
}

func (g *Graph) input(read eval.Read) *Node {
	generated := read.Kind == eval.Handed && g.Tree.Ignored(read.Path)
	prefix, digest := "file.", func() string { return g.Tree.Digest(read.Path) }
	switch {
	case read.Kind == eval.Names:
		prefix, digest = "files.", func() string { return g.digestOfList(g.Tree.Glob(read.Path), func(string) string { return "" }) }
	case g.Tree.IsDir(read.Path):
		prefix, digest = "folder.", func() string { return g.digestOfList(g.Tree.Tracked(read.Path), g.Tree.Digest) }
	}
	address := prefix + g.fromRoot(read.Path)
	if generated {
		address += " (generated)"
	}
	node := g.inputNode(address, read.Path, digest)
	node.Generated = generated
	return node
}

// otherFiles stands for every file under dir that is neither configuration nor one of the root's var files.
func (g *Graph) otherFiles(dir string) *Node {
	return g.inputNode("files."+path.Join(g.fromRoot(dir), "**")+" (other than HCL)", "a file that is not HCL", func() string {
		return g.digestOfList(slices.DeleteFunc(g.Tree.Tracked(dir), func(name string) bool {
			base := path.Base(name)
			return module.IsConfiguration(base) || module.IsTest(base) || base == module.LockFile || slices.Contains(g.ValueFiles, name)
		}), g.Tree.Digest)
	})
}

func (g *Graph) inputNode(address, where string, digest func() string) *Node {
	if node := g.Node(graphstate.Node(address)); node != nil {
		return node
	}
	return g.add(&Node{Address: graphstate.Node(address), Kind: Input, Where: hcl.Range{Filename: where}, meaning: []string{digest()}})
}

func (g *Graph) digestOfList(names []string, content func(name string) string) string {
	hash := sha256.New()
	for _, name := range names {
		fmt.Fprintf(hash, "%q %s\n", g.fromRoot(name), content(name))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// fromRoot names a path as the configuration does, which holds wherever a checkout keeps the root.
func (g *Graph) fromRoot(name string) string {
	relative, _ := filepath.Rel(filepath.Join(g.Tree.Top, g.Dir), filepath.Join(g.Tree.Top, name)) // both are absolute
	return relative
}
