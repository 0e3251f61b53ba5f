terraform {
  required_version = ">= 1.10"

  required_providers {
    {{name}} = { source = "example.com/local/{{name}}" }
  }
}

# The endpoint and the token come from {{NAME}}_ENDPOINT and {{NAME}}_TOKEN.
provider "{{name}}" {}

data "{{name}}_regions" "open" {}

# A short-lived token, which is stored in no plan and no state.
ephemeral "{{name}}_lease" "deploy" {
  holder = "example"
}

provider "{{name}}" {
  alias = "leased"
  token = ephemeral.{{name}}_lease.deploy.token
}

resource "{{name}}_bucket" "logs" {
  provider = {{name}}.leased

  name       = "logs"
  region     = "north"
  labels     = { team = "ops" }
  versioning = true
}

output "regions" {
  value = data.{{name}}_regions.open.names
}
