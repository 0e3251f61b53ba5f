use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Error, Map, Read, Resource, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Bucket {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    labels: Map<String>,
}

impl Bucket {
    fn refreshed(self, remote: api::Bucket) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            // It never changes, but after an import the prior state does not have it.
            region: remote.region.into(),
            labels: if remote.labels.is_empty() && self.labels.is_null() {
                Value::Null
            } else {
                remote.labels.into_iter().collect()
            },
        }
    }
}

pub struct Buckets {
    pub cloud: Client,
}

impl Buckets {
    async fn id_of(&self, region: &str, name: &str) -> Result<String> {
        match self.cloud.bucket_named(name).await {
            Ok(bucket) if bucket.region == region => Ok(bucket.id),
            Ok(_) | Err(ApiError::NotFound) => Err(Error::new("No such bucket")
                .detail(format!("There is no bucket {name:?} in region {region:?}."))),
            Err(error) => Err(error.into()),
        }
    }
}

impl Resource for Buckets {
    const NAME: &str = "practice_bucket";
    type Model = Bucket;

    fn schema() -> Schema {
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("region", Attribute::string().required().requires_replace())
            .attribute("labels", Attribute::map(Type::String).optional())
    }

    async fn import(&self, typed: String) -> Result<Bucket> {
        let typed = typed.trim();
        let id = match typed.split_once('/') {
            None if typed.starts_with("b-") => typed.to_owned(),
            Some((region, name)) if !region.is_empty() && !name.is_empty() => {
                self.id_of(region, name).await?
            }
            _ => return Err(invalid_import_id(typed)),
        };
        // Terraform calls Read next, which fills in the rest or finds the bucket gone.
        Ok(Bucket {
            id: id.into(),
            ..Bucket::default()
        })
    }

    async fn read(&self, prior: Bucket) -> Result<Read<Bucket>> {
        match self.cloud.bucket(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn create(&self, plan: Bucket) -> Result<Bucket> {
        let request = api::NewBucket {
            name: plan.name.known()?.clone(),
            region: plan.region.known()?.clone(),
            labels: plan.labels.entries()?,
        };
        match self.cloud.create_bucket(&request).await {
            Ok(created) => Ok(Bucket {
                id: created.id.into(),
                ..plan
            }),
            Err(ApiError::Conflict(_)) => Err(already_exists(&request.name)),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Bucket, plan: Bucket) -> Result<Bucket> {
        let change = api::BucketChange {
            name: Some(plan.name.known()?.clone()),
            labels: Some(plan.labels.entries()?),
        };
        self.cloud.update_bucket(prior.id.known()?, &change).await?;
        Ok(plan)
    }

    async fn delete(&self, prior: Bucket) -> Result<()> {
        match self.cloud.delete_bucket(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

fn invalid_import_id(typed: &str) -> Error {
    Error::new("Invalid import ID").detail(format!(
        "Expected an ID such as b-7f3a, or REGION/NAME such as north/logs, and got {typed:?}."
    ))
}

fn already_exists(name: &str) -> Error {
    Error::new("Bucket already exists")
        .detail(format!(
            "The name {name:?} is taken. Choose another, or import that bucket."
        ))
        .at("name")
}
