package mask_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stategraph/graphstate"
	"stategraph/internal/mask"
	"stategraph/internal/rig"
)

// Each secret has "hush" in it and is used once, so that no mark stands in for another.
const configuration = `
variable "password" {
  default   = "hush \"variable\" <&>"
  sensitive = true
}
resource "terraform_data" "whole" { input = var.password }
resource "terraform_data" "copy" { input = "url=${urlencode(nonsensitive(var.password))}&shown-beside" }
resource "terraform_data" "nested" {
  input = { list = ["shown-in-list", { inner = sensitive("hush-nested") }], map = tomap({ "a.b" = sensitive("hush-in-map"), c = "shown-in-map" }) }
}
resource "terraform_data" "set" { input = toset([sensitive("hush-in-set"), "other"]) }
resource "terraform_data" "key" { input = { (sensitive("hush-as-key")) = true } }
resource "terraform_data" "short" { input = sensitive("§") }

resource "random_password" "db" { length = 12 }
resource "terraform_data" "user" { input = jsonencode({ dsn = "shown-user:${nonsensitive(random_password.db.result)}" }) }

output "marked" {
  value     = { a = ["hush-output"] }
  sensitive = true
}
output "plain" { value = "shown-output hush-output" }
`

func TestStatesOfRealEngines(t *testing.T) {
	for _, name := range rig.Engines {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			engine := engineIn(t, name, configuration, "random")
			_, err := engine.Run(t.Context(), "apply", "-auto-approve")
			check(t, err)
			file, err := os.ReadFile(filepath.Join(engine.Dir, "terraform.tfstate"))
			check(t, err)
			state, err := graphstate.Split(file)
			check(t, err)

			var (
				objects []mask.Object
				secrets mask.Set
				random  struct{ Attributes struct{ Result string } }
				all     strings.Builder
			)
			for _, o := range state.Objects {
				var resource struct{ Type string }
				_ = json.Unmarshal(o.Resource, &resource) // an output has none
				if resource.Type == "random_password" {
					check(t, json.Unmarshal(o.Body, &random))
				}
				read := mask.Read(resource.Type, o.Body)
				for _, secret := range read.Secrets {
					secrets.Add(secret.Text)
				}
				objects = append(objects, read)
			}
			for _, o := range objects {
				all.Write(o.JSON(mask.Sets{&secrets}))
			}
			for _, secret := range []string{"hush", "§", random.Attributes.Result, "$2a$"} {
				if strings.Contains(all.String(), secret) {
					t.Errorf("%q is shown in\n%s", secret, &all)
				}
			}
			for _, plain := range []string{"url=*&shown-beside", "shown-in-list", "shown-in-map", `shown-user:*\"}`, "shown-output *"} {
				if !strings.Contains(stars(all.String()), plain) {
					t.Errorf("%q is missing from\n%s", plain, &all)
				}
			}
		})
	}
}
