package generate

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclparse"
	"pgregory.net/rapid"
)

var families = []*rapid.Generator[Recipe]{Recipes(12), Estates(12)}

func TestASeedGivesTheSameEdits(t *testing.T) {
	for _, family := range families {
		if diff := cmp.Diff(family.Example(7).Build(), family.Example(7).Build()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEditsFormAChain(t *testing.T) {
	for seed := range 20 {
		edits := families[seed%len(families)].Example(seed).Build()
		tree := edits[0].Base
		for i, edit := range edits {
			if !edit.Base.Equal(tree) || len(edit.Changes) == 0 {
				t.Fatalf("edit %d of seed %d changes nothing, or does not start from the last sound tree", i, seed)
			}
			if !edit.Breaking {
				tree = edit.Head
			}
		}
	}
}

func TestTreesParseAndUseTheLanguage(t *testing.T) {
	wantFeatures(t, Recipes(12),
		`source = "\.\./m2"`, `m1"\n  count`, `m1"\n  for_each`, `m1"\n  depends_on`, `providers = `, `jsonencode\(module`, `module\.\w+\["a"\]\.o_`,
		`terraform\.tfvars`, `validation \{`, `dynamic "source"`, `create_before_destroy`, `ignore_changes`, `replace_triggered_by`,
		`precondition`, `postcondition`, `check "\w+" \{\n  data`, `sensitive\(`, `username = "v\d-\$`, `templatefile`, `override\.tf`,
		`\.tf\.json`, `from = module\.\w+\n  to`, `from = module\.\w+\.terraform_data`, `to = module\.\w+\.terraform_data`, `to = \S+\["k_`,
		`removed \{`, `import \{`, `null_resource`,
	)
}

func TestEstatesParseAndUseTheLanguage(t *testing.T) {
	wantFeatures(t, Estates(12),
		`for_each = module\.`, `for_each = terraform_data\.`, `for_each = toset`, `flatten`, `\]\.\.\.\)`, `module "port"`, `"terraform_data" "port"`,
		`module\.\w+\[each\.key\]`, `data\.\S+\["a"\]`, `values\(`, `depends_on = \[module`, `replace_triggered_by = \S+each\.key`,
		`create_before_destroy`, `ignore_changes`, `precondition`, `postcondition`, `check "small"`, `"tag": sensitive`, `"tag": terraform_data`,
		`optional\(any\)`, `"\$\$\{h\}"`, `(?m)^"g\\"\]": `, `(?m)^\{\}$`,
	)
}

// A rule that is too strict would drop a feature from every tree, and no comparison would notice.
func wantFeatures(t *testing.T, family *rapid.Generator[Recipe], features ...string) {
	var all strings.Builder
	for seed := range 150 {
		tree := family.Example(seed).Build()[11].Head
		all.WriteString(tree.String())
		for name, content := range tree.Files {
			var diags hcl.Diagnostics
			switch path.Ext(name) {
			case ".tf", ".tfvars":
				_, diags = hclparse.NewParser().ParseHCL([]byte(content), name)
			case ".json":
				_, diags = hclparse.NewParser().ParseJSON([]byte(content), name)
			}
			if diags.HasErrors() {
				t.Fatalf("seed %d: %v\n%s", seed, diags, content)
			}
		}
	}
	for _, feature := range features {
		if !regexp.MustCompile(feature).MatchString(all.String()) {
			t.Errorf("no tree matches %s", feature)
		}
	}
}
