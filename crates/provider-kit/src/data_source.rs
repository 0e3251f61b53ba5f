use crate::{Model, Result, Schema};

/// Something that Terraform looks up and does not manage. Implement `read` as an `async fn`.
pub trait DataSource: Send + Sync + 'static {
    /// The type's name in configurations, which starts with the provider's: `practice_regions`.
    const NAME: &str;

    /// The question and its answer.
    type Model: Model;

    /// The attributes and blocks of [`Self::Model`].
    fn schema() -> Schema;

    /// Checks a configuration, after the schema's validators have passed it.
    ///
    /// Any value may be unknown, and the provider may not be configured yet.
    fn validate(_config: &Self::Model) -> Result<()> {
        Ok(())
    }

    /// Returns the configuration with its computed attributes filled in, and changes nothing.
    ///
    /// Terraform calls it once, during plan if it can and otherwise during apply.
    fn read(&self, config: Self::Model) -> impl Future<Output = Result<Self::Model>> + Send;
}
