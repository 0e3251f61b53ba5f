# To try by hand; the book's "Setting up" page shows how. The checks do not read this file.

terraform {
  required_providers {
    practice = { source = "example.com/course/practice" }
  }
}

data "practice_regions" "all" {}

output "regions" {
  value = data.practice_regions.all.names
}
