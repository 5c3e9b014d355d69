package local_test

import (
	"path/filepath"
	"testing"

	"stategraph/internal/local"
	"stategraph/internal/rig"
)

const service = `
root: envs/prod
-- envs/prod/main.tf --
variable "token" { default = "" }
locals {
  images = {
    db  = "v1"
-     web = "v1"
+     web = "v2"
  }
}
resource "terraform_data" "network" { input = var.token }
module "web" {
  source  = "../../modules/service"
  image   = local.images.web
  network = terraform_data.network.id
}
resource "terraform_data" "dns" { input = module.web.id }
- resource "terraform_data" "old" {}
+ resource "terraform_data" "policy" { input = file("policy \"a\".json") }
-- envs/prod/policy "a".json --
{}
-- modules/service/main.tf --
variable "image" {}
variable "network" {}
resource "terraform_data" "app" { input = [var.image, var.network] }
resource "terraform_data" "logs" {}
output "id" { value = terraform_data.app.id }
`

// unapplied returns a scenario with no state.
func unapplied(t *testing.T, text string) *scenario {
	t.Helper()
	s := newScenario(t, "terraform", text)
	s.stateFile = ""
	s.write(s.checkout, head, inCheckout)
	s.checkOut()
	return s
}

func (i *invocation) impact(t *testing.T, format string) string {
	t.Helper()
	must(t, local.Impact(t.Context(), i.Options, format))
	return i.out.String()
}

func TestImpactFormats(t *testing.T) {
	t.Parallel()
	s := unapplied(t, service)
	for format, golden := range map[string]string{"text": "impact.txt", "json": "impact.json", "mermaid": "impact.mmd", "dot": "impact.dot"} {
		rig.Golden(t, golden, s.invocation().impact(t, format))
	}
	wantError(t, local.Impact(t.Context(), s.invocation().Options, "svg"), `"svg"`, "text, json, mermaid or dot")
}

func TestImpactWithState(t *testing.T) {
	t.Parallel()
	rig.Golden(t, "impact.txt", applied(t, "terraform", service).invocation().impact(t, "text"))
}

func TestImpactWithoutGit(t *testing.T) {
	t.Parallel()
	s := unapplied(t, service)
	s.shell(s.tmp, "rm -rf base/.git repo/.git")
	rig.Golden(t, "impact.txt", s.invocation().impact(t, "text"))
}

func TestImpactSinceRef(t *testing.T) {
	t.Parallel()
	s := unapplied(t, service)
	s.write(s.checkout, base, inCheckout)
	s.shell(s.checkout, "git add -A && git commit -qm base")
	// Ignored values are in no commit, which is not a change.
	writeFile(t, filepath.Join(s.engine.Dir, "my.secret.auto.tfvars"), `token = "automatic"`)
	writeFile(t, filepath.Join(s.engine.Dir, "out", "given.tfvars"), `token = "given"`)
	since := func(ref string, varFiles ...string) *invocation {
		run := s.invocation()
		run.Base, run.VarFiles = ref, varFiles
		return run
	}
	wantText(t, since("HEAD").impact(t, "text"), "No node changed.")
	wantText(t, since("HEAD", "out/given.tfvars").impact(t, "text"), "No node changed.")

	s.write(s.checkout, head, inCheckout)
	rig.Golden(t, "impact.txt", since("HEAD").impact(t, "text"))
	wantError(t, local.Impact(t.Context(), since("nowhere").Options, "text"), "--base", "nowhere")
}

func TestImpactOfProviderVersions(t *testing.T) {
	t.Parallel()
	const resources = "-- main.tf --\nresource \"null_resource\" \"a\" {}\nresource \"random_id\" \"b\" { byte_length = 1 }\n"
	for name, text := range map[string]string{
		"locked": `
-- .terraform.lock.hcl --
provider "registry.terraform.io/hashicorp/null" {
-   version = "3.2.0"
+   version = "3.3.0"
}
provider "registry.terraform.io/hashicorp/random" {
  version = "3.9.0"
+   hashes  = ["h1:another-platform"]
}
`,
		"constrained": `
-- versions.tf --
terraform {
  required_providers {
-     null = { version = "~> 2.0" }
+     null = { version = "~> 3.0" }
  }
}
`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantText(t, unapplied(t, text+resources).invocation().impact(t, "text"), "Writes (1)\n  null_resource.a: follows provider[")
		})
	}
}

func TestImpactNamesMistakes(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, files, says string }{
		{"syntax", "-- main.tf --\n\n+ locals { a = }\n", "main.tf:2: Invalid expression"},
		{"json", "-- main.tf.json --\n+ {\n+ \"locals\": {,}}\n", "main.tf.json:2: Invalid JSON"},
		{"values", "-- terraform.tfvars --\n\n+ a = [\n", "terraform.tfvars:3: Missing expression"},
		{"cycle", "-- main.tf --\n+ locals {\n+ a = local.b\n+ b = local.a\n+ }\n", "main.tf:2: Cycle. These depend on each other: local.a → local.b → local.a."},
		{"missing module", "-- main.tf --\n+ module \"m\" {\n+ source = \"./m\"\n+ }\n", "main.tf:2: Unreadable module directory"},
		{"dangling", "-- main.tf --\nmodule \"m\" { source = \"./m\" }\n-- m/main.tf --\n- variable \"a\" { default = 1 }\n\noutput \"a\" { value = var.a }\n", "m/main.tf:2: Reference to undeclared name. var.a"},
		{"duplicate", "-- a.tf --\nlocals { a = 1 }\n-- b.tf --\n+ locals { a = 1 }\n", "b.tf:1: Duplicate declaration. local.a is already declared at a.tf:1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			wantError(t, local.Impact(t.Context(), unapplied(t, test.files).invocation().Options, "text"), test.says)
		})
	}
}

func TestImpactNamesTheKeys(t *testing.T) {
	t.Parallel()
	s := unapplied(t, `
-- main.tf --
resource "terraform_data" "user" {
-   for_each = { a = 1, b = 1, c = 1 }
+   for_each = { a = 1, b = 2, c = 1 }
  input = each.value
}
`)
	wantText(t, s.invocation().impact(t, "text"), "Writes (1)\n  terraform_data.user[\"b\"]: edited at main.tf:2")
	wantText(t, s.invocation().impact(t, "json"), `"only": {`, `"terraform_data.user[\"b\"]"`)
}
