use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, edit, parse};
use crate::{Aggregations, FieldSpec, Metric, MetricChange, MetricField, NewMetric};

/// At 1, fields may share a name if their units differ, as in the API's early days.
const SHARED_FIELD_NAMES: &str = "shared_field_names";

pub(super) struct Metrics;

impl Kind for Metrics {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name"],
            settings: &[(SHARED_FIELD_NAMES, 0)],
            ..KindInfo::new("metric", "metrics", "m")
        }
    }

    fn create(&self, world: &mut World, id: String, body: Json) -> Outcome<Json> {
        let NewMetric { name, fields } = parse(body)?;
        let mut metric = Metric {
            id,
            name,
            fields: Vec::new(),
        };
        write_fields(world, &mut metric, fields)?;
        Ok(json!(metric))
    }

    fn update(&self, world: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        let change: MetricChange = parse(body)?;
        edit(object, |metric: &mut Metric| {
            if let Some(name) = change.name {
                metric.name = name;
            }
            write_fields(world, metric, change.fields)?;
            let is_kept = |field: &MetricField| !change.drop_columns.contains(&field.column);
            metric.fields.retain(is_kept);
            Ok(())
        })
    }
}

/// The field that was written last comes first, so a reply never has the order of its request.
fn write_fields(world: &mut World, metric: &mut Metric, specs: Vec<FieldSpec>) -> Outcome<()> {
    let names_are_unique = world.setting(SHARED_FIELD_NAMES) == 0;
    let mut written = BTreeSet::new();
    for spec in specs {
        let FieldSpec { name, unit, .. } = &spec;
        if !written.insert((name.clone(), (!names_are_unique).then(|| unit.clone()))) {
            return Err(Reply::invalid(format!("two fields are named {name:?}")));
        }
        let fields = &mut metric.fields;
        let is_same = |field: &MetricField| field.name == *name && field.unit == *unit;
        let mut field = match fields.iter().position(is_same) {
            Some(position) => fields.remove(position),
            None if names_are_unique && fields.iter().any(|field| field.name == *name) => {
                let refusal = format!("the unit of the field {name:?} cannot change");
                return Err(Reply::invalid(refusal));
            }
            None => new_field(world, &spec),
        };
        (field.aggregations.max, field.aggregations.sum) = (spec.max, spec.sum);
        fields.insert(0, field);
    }
    Ok(())
}

fn new_field(world: &mut World, spec: &FieldSpec) -> MetricField {
    let column = world.new_id("col");
    MetricField {
        name: spec.name.clone(),
        unit: spec.unit.clone(),
        column,
        aggregations: Aggregations {
            max: spec.max,
            sum: spec.sum,
            table: world.new_id("tab"),
        },
    }
}
