use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Cache {
    id: Value<String>,
    name: Value<String>,
    persistent: Value<bool>,
    prefix: Value<String>,
    port: Value<u16>,
}

impl Cache {
    /// What the plan leaves unknown is left out, for the cloud to choose.
    fn spec(&self) -> Result<api::CacheSpec> {
        Ok(api::CacheSpec {
            name: self.name.known()?.clone(),
            persistent: self.persistent.as_known().copied(),
            prefix: self.prefix.as_known().cloned(),
            port: self.port.as_known().copied(),
        })
    }
}

impl From<api::Cache> for Cache {
    fn from(remote: api::Cache) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            persistent: remote.persistent.into(),
            prefix: remote.prefix.into(),
            port: remote.port.into(),
        }
    }
}

pub struct Caches {
    pub cloud: Client,
}

impl Resource for Caches {
    const NAME: &str = "practice_cache";
    type Model = Cache;

    fn schema() -> Schema {
        // TODO: make the plan say what leaving out each of these three means.
        let persistent = Attribute::bool().optional().computed();
        let prefix = Attribute::string().optional().computed();
        let port = Attribute::number().optional().computed().default(6379);
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("persistent", persistent)
            .attribute("prefix", prefix)
            .attribute("port", port)
    }

    async fn create(&self, plan: Cache) -> Result<Cache> {
        let spec = plan.spec()?;
        match self.cloud.create_cache(&spec).await {
            Ok(created) => Ok(created.into()),
            Err(ApiError::Conflict(_)) => Err(already_exists(&spec.name)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, prior: Cache) -> Result<Read<Cache>> {
        match self.cloud.cache(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(remote.into())),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Cache, plan: Cache) -> Result<Cache> {
        let id = prior.id.known()?;
        Ok(self.cloud.update_cache(id, &plan.spec()?).await?.into())
    }

    async fn delete(&self, prior: Cache) -> Result<()> {
        match self.cloud.delete_cache(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Cache> {
        Ok(Cache {
            id: id.into(),
            ..Cache::default()
        })
    }
}

fn already_exists(name: &str) -> Error {
    Error::new("Cache already exists")
        .detail(format!(
            "The name {name:?} is taken. Choose another, or import that cache."
        ))
        .at("name")
}
