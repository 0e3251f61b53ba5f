use std::collections::BTreeMap;

use provider_kit::{Attribute, Error, Result, Schema, Set, Upgrader, Value};
use serde::{Deserialize, Serialize};

use crate::fields::{Aggregations, Field};
use crate::metric::Metric;

/// The version of the current schema, which Terraform stores beside each object.
pub const VERSION: u32 = 1;

pub fn upgraders() -> Vec<Upgrader<Metric>> {
    vec![Upgrader::new(schema_v0(), from_v0)]
}

fn from_v0(old: MetricV0) -> Result<Metric> {
    let mut fields = BTreeMap::new();
    for old in old.fields.items()? {
        let name = old.name.known()?;
        let field = Field {
            unit: old.unit,
            column: old.column,
            aggregations: old.aggregations.map(|old| Aggregations {
                max: old.max.clone(),
                sum: old.sum.clone(),
                table: old.table.clone(),
            }),
        };
        if fields.insert(name.clone(), field).is_some() {
            return Err(shared_name(name));
        }
    }
    Ok(Metric {
        id: old.id,
        name: old.name,
        fields: fields.into_iter().collect(),
    })
}

fn shared_name(name: &str) -> Error {
    Error::new("Two fields have the same name").detail(format!(
        "Fields are now a map by name, and this metric has more than one named {name:?}. \
         The state is unchanged. With the previous release of the provider, rename or \
         remove all but one and apply. Then upgrade again."
    ))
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
