# The states beside this folder were written by Terraform 1.15.5 and OpenTofu 1.11.5, each with:
#
#   init; apply -auto-approve; apply -auto-approve -var generation=2
#
# The second apply fails on purpose, to leave a tainted object and a deposed one.

variable "generation" {
  default = 1
}

resource "terraform_data" "values" {
  input = {
    big      = 123456789012345678901234567890
    fraction = 0.1234567890123456789012345678901
    nul      = "a\u0000b"
    markup   = "<b>&</b> \u2028 é 😀"
    secret   = sensitive("not-a-real-secret")
  }
}

resource "terraform_data" "counted" {
  count = 11
  input = terraform_data.values.id

  lifecycle {
    precondition {
      condition     = var.generation > 0
      error_message = "The generation must be positive."
    }
  }
}

resource "terraform_data" "keyed" {
  for_each = toset(["", "0", "10", "9", "a.b", "quote\"back\\slash", "line\nbreak", "nul\u0000", "$${x}", "é😀", "Z"])
}

resource "terraform_data" "replaced" {
  triggers_replace = var.generation
  depends_on       = [terraform_data.counted, module.app]

  provisioner "local-exec" {
    command = "test ${var.generation} = 1"
  }

  lifecycle {
    create_before_destroy = true
  }
}

data "terraform_remote_state" "none" {
  backend = "local"
  config  = { path = "app/empty.json" }
}

module "app" {
  source   = "./app"
  for_each = toset(["eu", "us.east"])
  input    = terraform_data.values.id
}

module "many" {
  source = "./app"
  count  = 11
  input  = "fixed"
}

output "big" {
  value = terraform_data.values.output.big
}

output "secret" {
  value     = terraform_data.values.output.secret
  sensitive = true
}
