use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Error, Map, Plan, Read, Resource, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Bucket {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    labels: Map<String>,
    url: Value<String>,
    revision: Value<u64>,
}

impl Bucket {
    fn refreshed(self, remote: api::Bucket) -> Self {
        Self {
            url: url(&remote.name, &remote.region).into(),
            revision: remote.revision.into(),
            id: remote.id.into(),
            name: remote.name.into(),
            region: remote.region.into(),
            labels: if remote.labels.is_empty() && self.labels.is_null() {
                Value::Null
            } else {
                remote.labels.into_iter().collect()
            },
        }
    }
}

fn url(name: &str, region: &str) -> String {
    format!("https://{name}.{region}.storage.example")
}

pub struct Buckets {
    pub cloud: Client,
}

impl Resource for Buckets {
    const NAME: &str = "practice_bucket";
    type Model = Bucket;

    fn schema() -> Schema {
        Schema::new()
            .attribute("name", Attribute::string().required())
            .attribute("region", Attribute::string().required().requires_replace())
            .attribute("labels", Attribute::map(Type::String).optional())
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("url", Attribute::string().computed())
            // Anyone's write raises it, so only the reply to ours can tell the new value.
            .attribute("revision", Attribute::number().computed())
    }

    async fn modify_plan(&self, plan: &mut Plan<Bucket>) -> Result<()> {
        let bucket = &mut plan.planned;
        bucket.url = match (bucket.name.as_known(), bucket.region.as_known()) {
            (Some(name), Some(region)) => url(name, region).into(),
            _ => Value::Unknown,
        };
        Ok(())
    }

    async fn create(&self, plan: Bucket) -> Result<Bucket> {
        let request = api::NewBucket {
            name: plan.name.known()?.clone(),
            region: plan.region.known()?.clone(),
            labels: plan.labels.entries()?,
        };
        match self.cloud.create_bucket(&request).await {
            Ok(created) => Ok(plan.refreshed(created)),
            Err(ApiError::Conflict(_)) => Err(already_exists(&request.name)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, prior: Bucket) -> Result<Read<Bucket>> {
        match self.cloud.bucket(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Bucket, plan: Bucket) -> Result<Bucket> {
        let change = api::BucketChange {
            name: Some(plan.name.known()?.clone()),
            labels: Some(plan.labels.entries()?),
        };
        let updated = self.cloud.update_bucket(prior.id.known()?, &change).await?;
        Ok(plan.refreshed(updated))
    }

    async fn delete(&self, prior: Bucket) -> Result<()> {
        match self.cloud.delete_bucket(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Bucket> {
        Ok(Bucket {
            id: id.into(),
            ..Bucket::default()
        })
    }
}

fn already_exists(name: &str) -> Error {
    Error::new("Bucket already exists")
        .detail(format!(
            "The name {name:?} is taken. Choose another, or import that bucket."
        ))
        .at("name")
}
