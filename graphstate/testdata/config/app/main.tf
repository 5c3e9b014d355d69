variable "input" {}

resource "terraform_data" "inner" {
  input = var.input
}
