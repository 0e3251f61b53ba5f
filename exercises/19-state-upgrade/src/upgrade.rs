// Nothing uses the description of version 0 yet.
#![allow(dead_code)]

use provider_kit::{Attribute, Schema, Set, Upgrader, Value};
use serde::{Deserialize, Serialize};

use crate::metric::Metric;

/// The version of the current schema, which Terraform stores beside each object.
pub const VERSION: u32 = 0;

pub fn upgraders() -> Vec<Upgrader<Metric>> {
    // TODO: carry the state that the older release wrote over to the current schema.
    Vec::new()
}

// What version 0 stored. It shares nothing with the current schema, which will change again.

#[derive(Deserialize, Serialize)]
struct MetricV0 {
    id: Value<String>,
    name: Value<String>,
    fields: Set<FieldV0>,
}

#[derive(Clone, Deserialize, Serialize)]
struct FieldV0 {
    name: Value<String>,
    unit: Value<String>,
    column: Value<String>,
    aggregations: Value<AggregationsV0>,
}

#[derive(Clone, Deserialize, Serialize)]
struct AggregationsV0 {
    max: Value<bool>,
    sum: Value<bool>,
    table: Value<String>,
}

/// Only names and types matter for reading state, so the defaults and modifiers are left out.
fn schema_v0() -> Schema {
    let aggregations = Schema::new()
        .attribute("max", Attribute::bool().optional())
        .attribute("sum", Attribute::bool().optional())
        .attribute("table", Attribute::string().computed());
    let aggregations = Attribute::nested_single(aggregations).optional();
    let field = Schema::new()
        .attribute("name", Attribute::string().required())
        .attribute("unit", Attribute::string().required())
        .attribute("column", Attribute::string().computed())
        .attribute("aggregations", aggregations);
    Schema::new()
        .version(0)
        .attribute("id", Attribute::string().computed())
        .attribute("name", Attribute::string().required())
        .attribute("fields", Attribute::nested_set(field).required())
}
