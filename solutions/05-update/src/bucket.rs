use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Error, Map, Read, Resource, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Bucket {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    labels: Map<String>,
    versioning: Value<bool>,
}

impl Bucket {
    /// Null means off.
    fn is_versioned(&self) -> bool {
        self.versioning == Value::Known(true)
    }

    fn refreshed(self, remote: api::Bucket) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            region: remote.region.into(),
            // The cloud has no null for labels, so only the prior state can tell null from `{}`.
            labels: if remote.labels.is_empty() && self.labels.is_null() {
                Value::Null
            } else {
                remote.labels.into_iter().collect()
            },
            versioning: if !remote.versioning && self.versioning.is_null() {
                Value::Null
            } else {
                remote.versioning.into()
            },
        }
    }
}

pub struct Buckets {
    pub cloud: Client,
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
            .attribute("versioning", Attribute::bool().optional())
    }

    async fn create(&self, plan: Bucket) -> Result<Bucket> {
        let request = api::NewBucket {
            name: plan.name.known()?.clone(),
            region: plan.region.known()?.clone(),
            labels: plan.labels.entries()?,
        };
        let created = match self.cloud.create_bucket(&request).await {
            Err(ApiError::Conflict(_)) => return Err(already_exists(&request.name)),
            created => created?,
        };
        if plan.is_versioned()
            && let Err(error) = self.cloud.set_bucket_versioning(&created.id, true).await
        {
            // The bucket exists by now, so Terraform must hear of it. Chapter 8 has more.
            return Err(Error::from(error).with_state(&plan.refreshed(created)));
        }
        Ok(Bucket {
            id: created.id.into(),
            ..plan
        })
    }

    async fn read(&self, prior: Bucket) -> Result<Read<Bucket>> {
        match self.cloud.bucket(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            // After any other failure the bucket may well exist, so the state must stay.
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Bucket, plan: Bucket) -> Result<Bucket> {
        let id = prior.id.known()?;
        // The cloud keeps what a request omits, so removed labels are sent as an empty map.
        let change = api::BucketChange {
            name: Some(plan.name.known()?.clone()),
            labels: Some(plan.labels.entries()?),
        };
        self.cloud.update_bucket(id, &change).await?;

        // This call needs its own permission, so only a change is worth it.
        let enabled = plan.is_versioned();
        if enabled != prior.is_versioned() {
            self.cloud.set_bucket_versioning(id, enabled).await?;
        }
        Ok(plan)
    }

    // Unfinished until chapter 6.
    async fn delete(&self, prior: Bucket) -> Result<()> {
        Ok(self.cloud.delete_bucket(prior.id.known()?).await?)
    }
}

fn already_exists(name: &str) -> Error {
    let advice = format!(
        "The name {name:?} is taken. Choose another, or, if that bucket is yours to manage, \
         import it by its ID."
    );
    Error::new("Bucket already exists")
        .detail(advice)
        .at("name")
}
