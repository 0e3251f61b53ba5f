use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Result, Schema, Value};

/// A type that holds a schema's values: a struct that derives `Serialize` and `Deserialize`, with
/// a [`Value`] for each attribute and block.
///
/// A model that disagrees with its schema is reported at start-up, with the attribute's name.
pub trait Model: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Model for T {}

/// The `provider` block, and what is made from it, such as an API client.
///
/// Terraform starts several processes for each command, and one for each alias. Each is
/// configured afresh, so nothing that a call stores here is sure to be seen by another.
/// `()` is a provider that takes no configuration.
pub trait Provider: Sized + Send + Sync + 'static {
    /// The model of the `provider` block.
    type Config: Model;

    /// The schema of the `provider` block.
    fn schema() -> Schema;

    /// Checks the block without using the network. Any value may be unknown.
    fn validate(_config: &Self::Config) -> Result<()> {
        Ok(())
    }

    /// Makes the provider. While planning, a value that comes from a resource may be unknown.
    fn configure(config: Self::Config) -> impl Future<Output = Result<Self>> + Send;
}

impl Provider for () {
    type Config = BTreeMap<String, Value<String>>;

    fn schema() -> Schema {
        Schema::new()
    }

    async fn configure(_: Self::Config) -> Result<Self> {
        Ok(())
    }
}
