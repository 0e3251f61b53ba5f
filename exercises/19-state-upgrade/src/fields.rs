use practice_cloud as api;
use provider_kit::{Attribute, AttributePlan, Map, Result, Schema, Value};
use serde::{Deserialize, Serialize};

/// The key is the field's name.
pub type Fields = Map<Field>;

#[derive(Clone, Deserialize, Serialize)]
pub struct Field {
    pub unit: Value<String>,
    pub column: Value<String>,
    pub aggregations: Value<Aggregations>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Aggregations {
    pub max: Value<bool>,
    pub sum: Value<bool>,
    pub table: Value<String>,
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
    let unit = Attribute::string().required();
    let field = Schema::new()
        .attribute("unit", unit.modify_plan(replace_if_edited))
        .attribute("column", lasting_name)
        .attribute("aggregations", aggregations.default(DEFAULTS));
    Attribute::nested_map(field).required()
}

/// A new field has no prior unit, and the cloud can add it in place.
fn replace_if_edited(unit: &mut AttributePlan<String>) -> Result<()> {
    unit.requires_replace = !unit.prior.is_null() && unit.planned != unit.prior;
    Ok(())
}

pub fn to_api(fields: &Fields) -> Result<Vec<api::FieldSpec>> {
    let mut specs = Vec::new();
    for (name, field) in fields.entries()? {
        let aggregations = field.aggregations.known()?;
        specs.push(api::FieldSpec {
            name,
            unit: field.unit.known()?.clone(),
            max: *aggregations.max.known()?,
            sum: *aggregations.sum.known()?,
        });
    }
    Ok(specs)
}

pub fn from_api(remote: Vec<api::MetricField>) -> Fields {
    let entries = remote.into_iter().map(|remote| {
        let field = Field {
            unit: remote.unit.into(),
            column: remote.column.into(),
            aggregations: Value::Known(Aggregations {
                max: remote.aggregations.max.into(),
                sum: remote.aggregations.sum.into(),
                table: remote.aggregations.table.into(),
            }),
        };
        (remote.name, field)
    });
    entries.collect()
}

/// The cloud keeps a field until it is told to drop the field's column.
pub fn columns_to_drop(prior: &Fields, plan: &Fields) -> Result<Vec<String>> {
    let planned = plan.known()?;
    let mut columns = Vec::new();
    for (name, field) in prior.entries()? {
        if !planned.contains_key(&name) {
            columns.push(field.column.known()?.clone());
        }
    }
    Ok(columns)
}
