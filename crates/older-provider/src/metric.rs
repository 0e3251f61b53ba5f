use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Call, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

use crate::fields::{self, Fields};

#[derive(Deserialize, Serialize)]
pub struct Metric {
    id: Value<String>,
    name: Value<String>,
    fields: Fields,
}

impl From<api::Metric> for Metric {
    fn from(remote: api::Metric) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            fields: fields::from_api(remote.fields),
        }
    }
}

pub struct Metrics {
    pub cloud: Client,
}

impl Resource for Metrics {
    const NAME: &str = "practice_metric";
    type Model = Metric;

    fn schema() -> Schema {
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("fields", fields::attribute())
    }

    async fn create(&self, plan: Metric) -> Result<Metric> {
        // Chapter 19 shows that an upgrade leaves private state as it is.
        Call::current().set_private("created_by", "1.0")?;
        let request = api::NewMetric {
            name: plan.name.known()?.clone(),
            fields: fields::to_api(&plan.fields)?,
        };
        match self.cloud.create_metric(&request).await {
            Ok(created) => Ok(created.into()),
            Err(ApiError::Conflict(_)) => Err(Error::new("Metric already exists")
                .detail("Choose another name, or import that metric by its ID.")
                .at("name")),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, prior: Metric) -> Result<Read<Metric>> {
        match self.cloud.metric(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(remote.into())),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Metric, plan: Metric) -> Result<Metric> {
        let change = api::MetricChange {
            name: Some(plan.name.known()?.clone()),
            fields: fields::to_api(&plan.fields)?,
            drop_columns: fields::columns_to_drop(&prior.fields, &plan.fields)?,
        };
        let updated = self.cloud.update_metric(prior.id.known()?, &change).await?;
        Ok(updated.into())
    }

    async fn delete(&self, prior: Metric) -> Result<()> {
        match self.cloud.delete_metric(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Metric> {
        Ok(Metric {
            id: id.into(),
            name: Value::Null,
            fields: Value::Null,
        })
    }
}
