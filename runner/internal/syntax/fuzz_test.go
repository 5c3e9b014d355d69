package syntax

import (
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func FuzzPruneNative(f *testing.F) {
	for _, seed := range []string{
		"resource \"a\" \"b\" { c = 1 }\nlocals {\n  a = <<-EOT\n  ${b.c} }\n  EOT\n  b = 2 # why\n}\n",
		"\ufeffmodule \"m\" {\r\n  source = \"./m\" /* a\r\n b */\r\n  a = (true\r\n ? [for x in y : x.z[*].w]\r\n : -1)\r\n}",
		"check \"c\" {\n  data \"a\" \"b\" {}\n  assert {\n    condition = f(a...)\n  }\n}\nlocals { a = \"%{if b}c%{endif}\" }\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) { checkPrune(t, "main.tf", source) })
}

func FuzzPruneJSON(f *testing.F) {
	for _, seed := range []string{
		`{"//": "why", "resource": {"a": {"b": {"c": "\u00e9${d.e}", "lifecycle": {"ignore_changes": ["c"]}}}}}`,
		"[{\"locals\": [{\"a\": 1.50},\n{\"a\": null, \"b\": {\"${c.d}\": [true]}}]}, {\"moved\": {\"from\": \"a.b\", \"to\": \"a.c[0]\"}}]",
		`{"data": {"a": {"b": {"a": {"c": 1}, "a": {"c": "${"}}}}, "check": {"c": {"data": {"a": {"b": {}}}}}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) { checkPrune(t, "main.tf.json", source) })
}

// checkPrune demands that keeping everything keeps every meaning, and that dropping what is called a
// leaves the other arguments as they were.
func checkPrune(t *testing.T, name, source string) {
	file, err := Parse(name, Piece{1, []byte(source)})
	if err != nil || len(file.Blocks) == 0 {
		return
	}
	for _, drop := range []func(string) bool{nil, func(name string) bool { return name == "a" }} {
		kept := map[*Block]Kept{}
		for _, block := range file.Blocks {
			kept[block] = Kept{Drop: drop}
		}
		text := Prune(kept)[name]
		pruned, err := Parse(name, Piece{1, text})
		if err != nil || len(pruned.Blocks) != len(file.Blocks) {
			t.Fatalf("%q does not parse to %d blocks: %v", text, len(file.Blocks), err)
		}
		for i, was := range file.Blocks {
			now := pruned.Blocks[i]
			if was.Type != now.Type || !slices.Equal(was.Labels, now.Labels) || DigestOf(without(was, kept[was])) != DigestOf(now.Body) {
				t.Fatalf("block %d means something else in %q", i, text)
			}
		}
	}
}

func without(block *Block, kept Kept) *hclsyntax.Body {
	body := Filter(block.Body, func(attribute *hclsyntax.Attribute) bool { return !kept.drops(attribute.Name) })
	body.Blocks = slices.DeleteFunc(slices.Clone(body.Blocks), func(nested *hclsyntax.Block) bool { return kept.drops(nested.Type) })
	return body
}
