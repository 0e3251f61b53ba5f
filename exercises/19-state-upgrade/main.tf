# To try by hand; the book's "Setting up" page shows how. The checks do not read this file.

terraform {
  required_providers {
    practice = { source = "example.com/course/practice" }
  }
}

resource "practice_metric" "requests" {
  name = "requests"
  fields = {
    bytes   = { unit = "B" }
    latency = { unit = "ms", aggregations = { max = true } }
  }
}
