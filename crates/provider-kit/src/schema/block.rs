use super::hooks::shared_methods;
use super::{Field, Nesting, Schema, Shape};

/// Nested objects that users write as `name { … }`.
///
/// A block has no flags: the configuration alone decides how many there are. A list, set or map
/// without blocks is empty, never null.
#[derive(Clone)]
#[must_use]
pub struct Block(pub(super) Field);

impl Block {
    /// At most one block: a `Value`, which is null when the block is absent.
    pub fn single(schema: Schema) -> Self {
        Self::new(Nesting::Single, schema)
    }

    /// At most one block: a `Value` whose attributes are null when the block is absent.
    pub fn group(schema: Schema) -> Self {
        Self::new(Nesting::Group, schema)
    }

    /// Blocks in the order written: a [`List`](crate::List).
    pub fn list(schema: Schema) -> Self {
        Self::new(Nesting::List, schema)
    }

    /// Distinct blocks in no order: a [`Set`](crate::Set).
    pub fn set(schema: Schema) -> Self {
        Self::new(Nesting::Set, schema)
    }

    /// Blocks with a label each, as in `name "label" { … }`: a [`Map`](crate::Map).
    pub fn map(schema: Schema) -> Self {
        Self::new(Nesting::Map, schema)
    }

    fn new(nesting: Nesting, schema: Schema) -> Self {
        Self(Field::new(
            nesting.type_of(&schema),
            Shape::Block(nesting, schema),
        ))
    }

    /// Tells Terraform the fewest blocks that a list or set may have.
    pub fn min_items(mut self, count: u32) -> Self {
        self.0.min_items = count;
        self
    }

    /// Tells Terraform the most blocks that a list or set may have.
    pub fn max_items(mut self, count: u32) -> Self {
        self.0.max_items = count;
        self
    }

    shared_methods!();
}
