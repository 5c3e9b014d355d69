package demo

import (
	"fmt"

	"stategraph/internal/sandbox"
)

const repoName = "acme/infra"

// The estate uses the engine's built-in resource, so the demo needs no provider and no cloud.
const shared = `resource "terraform_data" "network" {
  input = "10.0.0.0/16"
}

resource "terraform_data" "queue" {
  count = 200
  input = { name = "queue-${count.index}", network = terraform_data.network.id }
}
`

func service(name, image string, gate sandbox.Gate) string {
	return fmt.Sprintf(`resource "terraform_data" %[1]q {
  triggers_replace = "%[1]s:%[2]s"
  input            = terraform_data.network.output

  %[3]s
}
`, name, image, gate.Provisioner())
}

func dns(ttl int) string {
	return fmt.Sprintf(`resource "terraform_data" "dns" {
  input = {
    target = terraform_data.api.id
    ttl    = %d
  }
}
`, ttl)
}
