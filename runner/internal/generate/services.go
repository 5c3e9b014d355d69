package generate

import (
	"fmt"
	"strings"
)

// moduleLoop calls a module of its own for each row. Its outputs are named like a resource's attributes.
func (a *author) moduleLoop(name string) string {
	a.address, a.kind = "module."+name, moduleUnit
	forEach := a.forEach()
	a.files[name+"/main.tf"] = a.service(name)
	row := strings.ReplaceAll(oneOf(a.dice, "ROW", "ROW", "merge(ROW, { tag = terraform_data.hub.id })", "{ size = ROW.size, ports = ROW.ports }"), "ROW", a.row)
	return hclBlock(fmt.Sprintf("module %q", name), fmt.Sprintf(`source = "./%s"`, name), forEach, "row = "+row, "upstream = "+a.value(), a.dependsOn(4))
}

func (a *author) service(folder string) string {
	rowType := oneOf(a.dice, "", "type = any", `type = object({ size = string, tag = optional(string, "`+stampSlot+`"), ports = set(string) })`,
		"type = object({ size = any, tag = optional(any), ports = list(string) })")
	inside := func() string {
		return oneOf(a.dice, "var.row.size", "try(var.row.tag, null)", "var.upstream", "local.app", "terraform_data.app."+a.attribute())
	}
	code := []string{
		a.maybe(2, hclBlock("terraform", `required_version = ">= 1.0"`)),
		hclBlock(`variable "row"`, "nullable = false", rowType, a.maybe(2, hclCondition("validation", "var.row.size", forbidden))),
		hclBlock(`variable "upstream"`, "default = null", a.maybe(6, "sensitive = true")),
		hclBlock("locals", "app = terraform_data.app."+a.attribute()),
		hclBlock(`resource "terraform_data" "app"`, "input = "+oneOf(a.dice, "var.row.size", "[var.row.size, var.upstream]"),
			"triggers_replace = "+oneOf(a.dice, "try(var.row.tag, null)", "var.upstream", `"`+stampSlot+`"`),
			hclBlock("lifecycle", a.maybe(6, "create_before_destroy = true"), a.maybe(4, hclCondition("postcondition", "self.output", forbidden)))),
		a.maybe(4, hclBlock("moved", "from = terraform_data.server", "to = terraform_data.app")),
		a.maybe(2, hclBlock(`check "small"`, hclCondition("assert", oneOf(a.dice, "var.row.size", inside()), `"2"`))),
	}
	output := "terraform_data.app.output"
	switch a.IntN(5) {
	case 0:
		code = append(code, hclBlock(`resource "terraform_data" "port"`, "for_each = toset(var.row.ports)", "input = "+inside()))
		output = oneOf(a.dice, `try(terraform_data.port["p"].output, null)`, "[for port in terraform_data.port : port.id]", output)
	case 1:
		code = append(code, hclBlock(`module "port"`, `source = "./port"`, "for_each = { for port in var.row.ports : port => port }", "value = "+inside()))
		a.files[folder+"/port/main.tf"] = hclBlock(`variable "value"`, "type = any") +
			hclBlock(`resource "terraform_data" "this"`, "input = var.value") + hclBlock(`output "id"`, "value = terraform_data.this.id")
		output = oneOf(a.dice, `try(module.port["p"].id, null)`, "values(module.port)[*].id", output)
	case 2, 3:
		code = append(code, hclData("lookup", oneOf(a.dice, inside(), `"fixed"`), a.maybe(3, "depends_on = [terraform_data.app]"),
			a.maybe(3, hclBlock("lifecycle", hclCondition("precondition", inside(), forbidden)))))
		output = "data.terraform_remote_state.lookup.outputs.value"
	}
	return strings.Join(append(code,
		hclBlock(`output "id"`, "value = terraform_data.app.id"),
		hclBlock(`output "input"`, "value = var.row.size"),
		hclBlock(`output "output"`, "value = "+output, a.maybe(5, hclCondition("precondition", inside(), forbidden))),
		hclBlock(`output "triggers_replace"`, "value = terraform_data.app.triggers_replace"),
	), "")
}
