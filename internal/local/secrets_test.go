package local_test

import (
	"regexp"
	"testing"

	"stategraph/internal/local"
)

// printed returns all that an apply showed, and its error.
func (s *scenario) printed() string {
	run := s.invocation()
	if err := local.Apply(s.Context(), run.Options, true); err != nil {
		run.out.WriteString(err.Error())
	}
	return run.out.String() + run.progress.String()
}

// The engine marks terraform_data's input as sensitive, but not the copy in its output.
func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, scenario, says string }{
		{"copies", `
env: TF_VAR_line=hush-line
-- main.tf --
variable "line" { sensitive = true }
variable "lines" {
  default   = "hush-first\n  hush-\"second\"\n"
  sensitive = true
}
resource "terraform_data" "vault" {
  input = [var.line, var.lines, sensitive(jsonencode({ key = "hush-<json>" })), sensitive("hush-$${x}-\\-\t")]
}
+ resource "terraform_data" "copy" {
+   input = terraform_data.vault.output
+   provisioner "local-exec" { command = "echo '${self.input[0]} ${self.input[1]} ${self.input[2]}'" }
+ }
+ output "copy" { value = terraform_data.copy.output }
`, "Apply complete"},
		{"only in the state", `
-- main.tf --
- resource "terraform_data" "old" { input = { key = sensitive("hush-old") } }
`, "1 destroyed"},
		{"in a failed condition", `
-- main.tf --
resource "terraform_data" "vault" { input = sensitive("hush-hush") }
+ resource "terraform_data" "a" {
+   lifecycle {
+     precondition {
+       condition     = terraform_data.vault.output == ""
+       error_message = "Not empty."
+     }
+   }
+ }
`, "Not empty."},
		{"in a value of the wrong type", `
-- main.tf --
+ variable "pin" {
+   type      = number
+   sensitive = true
+ }
-- terraform.tfvars --
+ pin = "hush-hush"
`, "Invalid value for input variable"},
		{"in a file of values that does not parse", `
-- main.tf --
+ variable "password" { sensitive = true }
-- terraform.tfvars --
+ password = "hush-hush
`, "terraform.tfvars"},
		{"in the environment", `
env: CLOUD_TOKEN=hush-token
-- main.tf --
+ resource "terraform_data" "a" {
+   provisioner "local-exec" { command = "echo $CLOUD_TOKEN; exit 1" }
+ }
`, "exit status 1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			onBothEngines(t, func(t *testing.T, engine string) {
				printed := applied(t, engine, test.scenario).printed()
				wantText(t, printed, test.says)
				wantNoText(t, printed, "hush")
			})
		})
	}
}

func TestSecretsMadeByTheApplyAreMasked(t *testing.T) {
	onBothEngines(t, func(t *testing.T, engine string) {
		s := applied(t, engine, `
-- main.tf --
+ resource "random_password" "p" {
+   length  = 20
+   special = false
+ }
+ resource "terraform_data" "copy" { input = random_password.p.result }
+ output "copy" { value = terraform_data.copy.output }
`)
		printed := s.printed()
		wantText(t, printed, "copy = (sensitive value)")
		wantNoText(t, printed, regexp.MustCompile(`"result": "(\w+)"`).FindStringSubmatch(readFile(t, s.stateFile))[1])
	})
}
