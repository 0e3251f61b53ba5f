//! Whether a model can hold every value that its schema allows.

use super::Schema;
use crate::value::ModelError;
use crate::{AnyValue, Type};

impl Schema {
    /// The first disagreement with the model that `read` reads, and the attribute that has it.
    pub(crate) fn disagreement(
        &self,
        read: fn(&AnyValue) -> Result<(), ModelError>,
    ) -> Option<String> {
        let errors = samples(&self.ty())
            .into_iter()
            .filter_map(|sample| read(&sample).err());
        // A model may refuse a sample's content, as an enum does, and still have the right shape.
        errors
            .filter(|error| error.is_mismatch)
            .map(|error| error.to_string())
            .next()
    }
}

/// Known values of this type, in which each place is unknown once and known once.
fn samples(ty: &Type) -> Vec<AnyValue> {
    let or_unknown = |ty| std::iter::once(AnyValue::Unknown).chain(samples(ty));
    match ty {
        Type::Bool => vec![AnyValue::Bool(true)],
        Type::Number => vec![AnyValue::Number(1.into())],
        Type::String => vec![AnyValue::String(String::new())],
        Type::Dynamic => vec![AnyValue::dynamic(Type::Bool, AnyValue::Bool(true))],
        Type::List(element) | Type::Set(element) => or_unknown(element)
            .map(|it| AnyValue::List(vec![it]))
            .collect(),
        Type::Map(element) => or_unknown(element)
            .map(|it| AnyValue::Map([("key".to_owned(), it)].into()))
            .collect(),
        Type::Tuple(elements) => one_at_a_time(elements.iter())
            .into_iter()
            .map(AnyValue::List)
            .collect(),
        Type::Object(attributes) => one_at_a_time(attributes.values())
            .into_iter()
            .map(|row| AnyValue::Map(attributes.keys().cloned().zip(row).collect()))
            .collect(),
    }
}

fn one_at_a_time<'a>(types: impl ExactSizeIterator<Item = &'a Type>) -> Vec<Vec<AnyValue>> {
    let unknowns = vec![AnyValue::Unknown; types.len()];
    let mut rows = vec![unknowns.clone()];
    for (position, ty) in types.enumerate() {
        for sample in samples(ty) {
            let mut row = unknowns.clone();
            row[position] = sample;
            rows.push(row);
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde::de::DeserializeOwned;

    use crate::value::read_model;
    use crate::{Attribute, Block, List, Schema, Value};

    #[derive(Deserialize)]
    #[expect(dead_code)]
    struct Listener<T> {
        port: T,
    }

    #[derive(Deserialize)]
    #[expect(dead_code)]
    struct Balancer<T> {
        listener: T,
    }

    fn disagreement<T: DeserializeOwned>(listener: Schema) -> Option<String> {
        let schema = Schema::new().block("listener", Block::list(listener));
        schema.disagreement(|value| read_model::<Balancer<T>>(value).map(drop))
    }

    fn with(name: &str) -> Schema {
        Schema::new().attribute(name, Attribute::number())
    }

    #[test]
    fn a_fitting_model_is_accepted() {
        assert_eq!(
            disagreement::<List<Listener<Value<u16>>>>(with("port")),
            None
        );
    }

    #[test]
    fn each_kind_of_disagreement_names_its_attribute() {
        type Fitting = List<Listener<Value<u16>>>;
        let both = with("port").attribute("tls", Attribute::bool());
        for (found, expected) in [
            (
                disagreement::<Fitting>(with("prot")),
                "`listener[0].port`: `Listener` has this field",
            ),
            (
                disagreement::<Fitting>(both),
                "`listener[0].tls`: the schema has this attribute",
            ),
            (
                disagreement::<List<Listener<Value<String>>>>(with("port")),
                "`listener[0].port`: the schema has a number",
            ),
            (
                disagreement::<List<Listener<Option<u16>>>>(with("port")),
                "`listener[0].port`: any attribute or element",
            ),
            (
                disagreement::<Value<Vec<Listener<Value<u16>>>>>(with("port")),
                "`listener[0]`: any attribute or element",
            ),
        ] {
            let found = found.unwrap();
            assert!(found.starts_with(expected), "{found}");
        }
    }
}
