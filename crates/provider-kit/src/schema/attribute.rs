use std::sync::Arc;

use serde::Serialize;

use super::hooks::shared_methods;
use super::{Field, Nesting, Schema, Shape};
use crate::value::{from_any, to_any};
use crate::{Error, Model, Type, Value};

/// A value that users write as `name = value`, or that the provider computes.
///
/// It must be [`required`](Self::required), [`optional`](Self::optional),
/// [`computed`](Self::computed), or both of the last two.
#[derive(Clone)]
#[must_use]
pub struct Attribute(pub(super) Field);

impl Attribute {
    /// An attribute of any type. Nothing inside it has flags, defaults or modifiers of its own.
    pub fn of_type(ty: Type) -> Self {
        Self(Field::new(ty, Shape::Plain))
    }

    /// A `Value<String>`.
    pub fn string() -> Self {
        Self::of_type(Type::String)
    }

    /// A `Value<Number>`, or a `Value` of one of Rust's number types.
    pub fn number() -> Self {
        Self::of_type(Type::Number)
    }

    /// A `Value<bool>`.
    pub fn bool() -> Self {
        Self::of_type(Type::Bool)
    }

    /// A [`List`](crate::List).
    pub fn list(element: Type) -> Self {
        Self::of_type(Type::list(element))
    }

    /// A [`Set`](crate::Set).
    pub fn set(element: Type) -> Self {
        Self::of_type(Type::set(element))
    }

    /// A [`Map`](crate::Map).
    pub fn map(element: Type) -> Self {
        Self::of_type(Type::map(element))
    }

    /// One object whose attributes have their own flags. It needs protocol 6.
    pub fn nested_single(schema: Schema) -> Self {
        Self::nested(Nesting::Single, schema)
    }

    /// A list of objects whose attributes have their own flags. It needs protocol 6.
    pub fn nested_list(schema: Schema) -> Self {
        Self::nested(Nesting::List, schema)
    }

    /// A set of objects whose attributes have their own flags. It needs protocol 6.
    pub fn nested_set(schema: Schema) -> Self {
        Self::nested(Nesting::Set, schema)
    }

    /// A map of objects whose attributes have their own flags. It needs protocol 6.
    pub fn nested_map(schema: Schema) -> Self {
        Self::nested(Nesting::Map, schema)
    }

    fn nested(nesting: Nesting, schema: Schema) -> Self {
        Self(Field::new(
            nesting.type_of(&schema),
            Shape::NestedAttribute(nesting, schema),
        ))
    }

    /// The user must set it.
    pub fn required(mut self) -> Self {
        self.0.required = true;
        self
    }

    /// The user may set it.
    pub fn optional(mut self) -> Self {
        self.0.optional = true;
        self
    }

    /// The provider chooses the value wherever the configuration is null.
    pub fn computed(mut self) -> Self {
        self.0.computed = true;
        self
    }

    /// Terraform hides the value in its output, and the call trace masks it. State still has it.
    pub fn sensitive(mut self) -> Self {
        self.0.sensitive = true;
        self
    }

    /// The value is in the configuration alone, and null in plan and state.
    ///
    /// Read it with [`Call::config`](crate::Call::config). A client that cannot honour this, such
    /// as Terraform before 1.11, is refused when the attribute is set.
    pub fn write_only(mut self) -> Self {
        self.0.write_only = true;
        self
    }

    /// Plans this value wherever the configuration is null.
    ///
    /// Terraform accepts that only if the attribute is [`computed`](Self::computed).
    ///
    /// # Panics
    /// If Terraform has no type for the value.
    #[track_caller]
    pub fn default(mut self, value: impl Serialize) -> Self {
        match to_any(&value) {
            Ok(value) => self.0.default = Some(value),
            Err(error) => panic!("invalid default: {error}"),
        }
        self
    }

    /// Adds a validator that accepts only these strings, null and unknown.
    pub fn one_of(self, allowed: &'static [&'static str]) -> Self {
        self.validate(move |value: &Value<String>| match value {
            Value::Known(text) if !allowed.contains(&text.as_str()) => {
                Err(Error::new("Invalid value")
                    .detail(format!("Use one of: {}.", allowed.join(", "))))
            }
            _ => Ok(()),
        })
    }

    /// Adds a modifier that plans the prior value where the plan has an unknown.
    ///
    /// That promises Terraform that an update will not change the value. It copies a null too,
    /// which is the prior value of everything in a new element of a collection.
    pub fn use_state_for_unknown(mut self) -> Self {
        self.0.add_modifier(|plan| plan.use_state_for_unknown());
        self
    }

    /// Like [`use_state_for_unknown`](Self::use_state_for_unknown), but a null is not copied.
    pub fn use_non_null_state_for_unknown(mut self) -> Self {
        self.0.add_modifier(|plan| {
            if !plan.prior.is_null() {
                plan.use_state_for_unknown();
            }
        });
        self
    }

    /// Keeps Terraform's value when the provider returns one that means the same.
    ///
    /// `same` gets the value that Terraform has, from the plan or the prior state, and then the
    /// one that Create, Update or Read returned. It is called when both are known and they
    /// differ. Planning never calls it.
    pub fn semantic_equality<T: Model>(
        mut self,
        same: impl Fn(&T, &T) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.0.semantic_equality = Some(Arc::new(move |held, returned| {
            Ok(match (from_any(held)?, from_any(returned)?) {
                (Value::Known(held), Value::Known(returned)) => same(&held, &returned),
                _ => false,
            })
        }));
        self
    }

    shared_methods!();
}
