//! Mistakes in a schema that are better named at start-up than met halfway through an apply.

use super::{Field, Nesting, Schema, Shape};
use crate::Path;
use crate::transport::Protocol;
use crate::value::msgpack;

impl Schema {
    /// The first mistake, with the attribute that has it.
    pub(crate) fn mistake(&self, protocol: Protocol, path: &Path) -> Option<String> {
        if let Some(name) = &self.repeated_name {
            return Some(format!(
                "`{}`: it is declared twice",
                path.clone().attribute(name)
            ));
        }
        self.fields.iter().find_map(|(name, field)| {
            let path = path.clone().attribute(name);
            match field.mistake(protocol) {
                Some(mistake) => Some(format!("`{path}`: {mistake}")),
                None => field.nested()?.1.mistake(protocol, &path),
            }
        })
    }
}

impl Field {
    fn mistake(&self, protocol: Protocol) -> Option<&'static str> {
        let has_no_flag = !(self.is_block() || self.required || self.optional || self.computed);
        let misfit = |default| msgpack::encode(default, &self.ty).is_err();
        let has_key = |key: &String| match self.nested() {
            Some((Nesting::List | Nesting::Set, schema)) => schema.fields.contains_key(key),
            _ => false,
        };
        Some(match &self.shape {
            _ if has_no_flag => "it must be required, optional or computed",
            _ if self.required && (self.optional || self.computed) => {
                "a required attribute cannot also be optional or computed"
            }
            _ if self.write_only && self.computed => "a write-only attribute cannot be computed",
            _ if self.default.as_ref().is_some_and(misfit) => {
                "the default does not have the attribute's type"
            }
            _ if !self.key.iter().all(has_key) => {
                "`keyed_by` must name an attribute of the objects in a nested list or set"
            }
            Shape::NestedAttribute(..) if protocol == Protocol::V5 => {
                "protocol 5 cannot carry a nested attribute; declare a block, or serve protocol 6"
            }
            Shape::NestedAttribute(_, schema) if schema.fields.values().any(Field::is_block) => {
                "a nested attribute cannot hold a block"
            }
            _ => return None,
        })
    }
}
