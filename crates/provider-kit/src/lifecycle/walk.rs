//! Reaching the objects that are nested in a field, and their counterparts in another value.

use std::collections::{BTreeMap, VecDeque};

use crate::schema::{Field, Nesting};
use crate::{AnyValue, Path};

impl Field {
    /// The nested objects in `value`, each with its path from the field.
    pub(crate) fn objects<'a>(&self, value: &'a AnyValue) -> Vec<(Path, &'a AnyValue)> {
        match (self.nested().map(|it| it.0), value) {
            (Some(Nesting::Single | Nesting::Group), object) => vec![(Path::default(), object)],
            (Some(_), AnyValue::List(all)) => all
                .iter()
                .enumerate()
                .map(|(i, it)| (self.ty.path_to_index(i), it))
                .collect(),
            (Some(_), AnyValue::Map(all)) => all
                .iter()
                .map(|(key, it)| (self.ty.path_to_key(key), it))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The same objects as [`objects`](Self::objects), in the same order.
    pub(crate) fn objects_mut<'a>(&self, value: &'a mut AnyValue) -> Vec<&'a mut AnyValue> {
        match (self.nested().map(|it| it.0), value) {
            (Some(Nesting::Single | Nesting::Group), object) => vec![object],
            (Some(_), AnyValue::List(all)) => all.iter_mut().collect(),
            (Some(_), AnyValue::Map(all)) => all.values_mut().collect(),
            _ => Vec::new(),
        }
    }

    /// For each object in `value`, the one at the same position or map key in `other`, or null.
    pub(crate) fn in_same_place<'a>(
        &self,
        value: &AnyValue,
        other: &'a AnyValue,
    ) -> Vec<&'a AnyValue> {
        match (self.nested().map(|it| it.0), value) {
            (Some(Nesting::Single | Nesting::Group), _) => vec![other],
            (Some(_), AnyValue::List(all)) => (0..all.len())
                .map(|i| other.elements().get(i).unwrap_or(&AnyValue::Null))
                .collect(),
            (Some(_), AnyValue::Map(all)) => all.keys().map(|key| other.get(key)).collect(),
            _ => Vec::new(),
        }
    }

    /// Like [`in_same_place`](Self::in_same_place), but by the author's key where there is one.
    pub(crate) fn counterparts<'a>(
        &self,
        value: &AnyValue,
        other: &'a AnyValue,
    ) -> Vec<&'a AnyValue> {
        let Some((_, schema)) = self.nested().filter(|_| !self.key.is_empty()) else {
            return self.in_same_place(value, other);
        };
        let key_of = |object: &AnyValue| -> Vec<AnyValue> {
            let parts = self.key.iter();
            parts
                .map(|name| object.get(name).canonical(&schema.fields[name].ty))
                .collect()
        };
        let mut by_key = BTreeMap::<_, VecDeque<_>>::new();
        for object in other.elements() {
            by_key.entry(key_of(object)).or_default().push_back(object);
        }
        let found = value
            .elements()
            .iter()
            .map(|object| by_key.get_mut(&key_of(object))?.pop_front());
        found
            .map(|object| object.unwrap_or(&AnyValue::Null))
            .collect()
    }
}
