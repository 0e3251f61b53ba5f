use practice_cloud as api;
use provider_kit::{Attribute, AttributePlan, Result, Schema, Set, Value};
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
    let flag = Attribute::bool().optional().computed();
    let lasting_name = Attribute::string()
        .computed()
        .use_non_null_state_for_unknown();
    let aggregations = Schema::new()
        .attribute("max", flag.clone().default(DEFAULTS.max))
        .attribute("sum", flag.default(DEFAULTS.sum))
        .attribute("table", lasting_name.clone());
    let aggregations = Attribute::nested_single(aggregations).optional().computed();
    let field = Schema::new()
        .attribute("name", Attribute::string().required())
        .attribute("unit", Attribute::string().required())
        .attribute("column", lasting_name)
        .attribute("aggregations", aggregations.default(DEFAULTS));
    Attribute::nested_set(field)
        .required()
        .keyed_by("name")
        .keyed_by("unit")
        .modify_plan(replace_if_a_unit_changes)
}

fn replace_if_a_unit_changes(fields: &mut AttributePlan<Vec<Value<Field>>>) -> Result<()> {
    let changes_unit = |new: &Field| {
        let mut prior = fields.prior.known_items();
        prior.any(|old| old.name == new.name) && !has(&fields.prior, new)
    };
    fields.requires_replace = fields.planned.known_items().any(changes_unit);
    Ok(())
}

/// Fields could share a name when this release was made, so the unit is part of the key.
fn has(fields: &Fields, field: &Field) -> bool {
    fields
        .known_items()
        .any(|it| it.name == field.name && it.unit == field.unit)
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
    let removed = prior.known_items().filter(|old| !has(plan, old));
    removed.map(|old| old.column.known().cloned()).collect()
}
