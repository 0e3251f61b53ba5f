use practice_cloud as api;
use provider_kit::{Attribute, Result, Schema, Set, Value};
use serde::{Deserialize, Serialize};

pub type Fields = Set<Field>;

#[derive(Clone, Deserialize, Serialize)]
pub struct Field {
    name: Value<String>,
    unit: Value<String>,
    column: Value<String>,
    aggregations: Value<Aggregations>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Aggregations {
    max: Value<bool>,
    sum: Value<bool>,
    table: Value<String>,
}

const DEFAULTS: Aggregations = Aggregations {
    max: Value::Known(false),
    sum: Value::Known(true),
    table: Value::Unknown,
};

pub fn attribute() -> Attribute {
    // TODO: plan only what the user changed, and replace only when a field's unit changes.
    let flag = Attribute::bool().optional().computed();
    let aggregations = Schema::new()
        .attribute("max", flag.clone().default(DEFAULTS.max))
        .attribute("sum", flag.default(DEFAULTS.sum))
        .attribute("table", Attribute::string().computed());
    let aggregations = Attribute::nested_single(aggregations).optional().computed();
    let column = Attribute::string().computed();
    let unit = Attribute::string().required();
    let field = Schema::new()
        .attribute("name", Attribute::string().required())
        .attribute("unit", unit.requires_replace_if_configured())
        .attribute("column", column.use_state_for_unknown())
        .attribute("aggregations", aggregations.default(DEFAULTS));
    Attribute::nested_set(field).required()
}

pub fn to_api(fields: &Fields) -> Result<Vec<api::FieldSpec>> {
    let mut specs = Vec::new();
    for field in fields.items()? {
        let aggregations = field.aggregations.known()?;
        specs.push(api::FieldSpec {
            name: field.name.known()?.clone(),
            unit: field.unit.known()?.clone(),
            max: *aggregations.max.known()?,
            sum: *aggregations.sum.known()?,
        });
    }
    Ok(specs)
}

pub fn from_api(remote: Vec<api::MetricField>) -> Fields {
    let fields = remote.into_iter().map(|field| Field {
        name: field.name.into(),
        unit: field.unit.into(),
        column: field.column.into(),
        aggregations: Value::Known(Aggregations {
            max: field.aggregations.max.into(),
            sum: field.aggregations.sum.into(),
            table: field.aggregations.table.into(),
        }),
    });
    fields.collect()
}

/// The cloud keeps a field until it is told to drop the field's column.
pub fn columns_to_drop(prior: &Fields, plan: &Fields) -> Result<Vec<String>> {
    let stays = |old: &Field| plan.known_items().any(|new| new.name == old.name);
    let removed = prior.known_items().filter(|old| !stays(old));
    removed.map(|old| old.column.known().cloned()).collect()
}
