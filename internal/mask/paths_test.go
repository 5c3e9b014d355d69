package mask_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"stategraph/internal/mask"
	"stategraph/internal/rig"
)

const canary = "canary-of-no-mark"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// engineIn initialises a configuration that may use those of HashiCorp's providers.
func engineIn(t *testing.T, name, configuration string, providers ...string) rig.Engine {
	t.Helper()
	configuration += "\nterraform {\nrequired_providers {\n"
	for _, provider := range providers {
		configuration += fmt.Sprintf("%s = { source = \"hashicorp/%[1]s\" }\n", provider)
	}
	engine := rig.Engine{Name: name, Dir: t.TempDir()}
	check(t, os.WriteFile(filepath.Join(engine.Dir, "main.tf"), []byte(configuration+"}\n}\n"), 0o600))
	check(t, engine.Init(t.Context()))
	return engine
}

func TestWhatSchemasMarkIsKnown(t *testing.T) {
	t.Parallel()
	checkSchemas(t, "archive", "local", "null", "random", "tls")
}

func checkSchemas(t *testing.T, providers ...string) {
	output, err := engineIn(t, "terraform", "", providers...).Run(t.Context(), "providers", "schema", "-json")
	check(t, err)
	var schemas tfjson.ProviderSchemas
	check(t, json.Unmarshal(output, &schemas))
	checked := 0
	for _, provider := range schemas.Schemas {
		for _, types := range []map[string]*tfjson.Schema{provider.ResourceSchemas, provider.DataSourceSchemas} {
			for name, schema := range types {
				for path, attributes := range unmarkedSecrets(schema.Block) {
					body, err := json.Marshal(map[string]any{"attributes": attributes})
					check(t, err)
					if checked++; strings.Contains(string(mask.Read(name, body).JSON(nil)), canary) {
						t.Errorf("add %q to the known paths of %s", path, name)
					}
				}
			}
		}
	}
	if checked == 0 {
		t.Error("the schemas mark nothing")
	}
}

// unmarkedSecrets returns, for each sensitive path that a state can hold, attributes with the canary there.
func unmarkedSecrets(block *tfjson.SchemaBlock) map[string]any {
	found, blocks := map[string]any{}, map[string]*tfjson.SchemaBlockType{}
	maps.Copy(blocks, block.NestedBlocks)
	for name, attribute := range block.Attributes {
		switch nested := attribute.AttributeNestedType; {
		case attribute.WriteOnly:
		case attribute.Sensitive:
			found[name] = map[string]any{name: canaryOf(attribute.AttributeType)}
		case nested != nil:
			blocks[name] = &tfjson.SchemaBlockType{NestingMode: nested.NestingMode, Block: &tfjson.SchemaBlock{Attributes: nested.Attributes}}
		}
	}
	for name, nested := range blocks {
		for path, value := range unmarkedSecrets(nested.Block) {
			switch nested.NestingMode {
			case tfjson.SchemaNestingModeList, tfjson.SchemaNestingModeSet:
				value = []any{value}
			case tfjson.SchemaNestingModeMap:
				value = map[string]any{"any": value}
			}
			found[name+"."+path] = map[string]any{name: value}
		}
	}
	return found
}

func canaryOf(t cty.Type) any {
	switch {
	case t == cty.String:
		return canary
	case t.IsListType() || t.IsSetType():
		return []any{canary}
	}
	return map[string]any{"any": canary}
}
