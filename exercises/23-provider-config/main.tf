# To try by hand; the book's "Setting up" page shows how. The checks do not read this file.

terraform {
  required_providers {
    practice = { source = "example.com/course/practice" }
  }
}

# Run `cargo xtask cloud` in another terminal, and pass what it prints in
# TF_VAR_vault_endpoint and TF_VAR_vault_token.
variable "vault_endpoint" {}

variable "vault_token" {
  sensitive = true
  ephemeral = true
}

provider "practice" {
  peer {
    name     = "vault"
    endpoint = var.vault_endpoint
    token    = var.vault_token
  }
}

resource "practice_link" "logs" {
  name = "logs"
  peer = "vault"
}
