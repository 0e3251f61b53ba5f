use practice_cloud::{ApiError, Client};
use provider_kit::{Attribute, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Link {
    id: Value<String>,
    name: Value<String>,
    endpoint: Value<String>,
    token: Value<String>,
}

impl Link {
    fn cloud(&self) -> Result<Client> {
        crate::peer::connect(&self.endpoint, &self.token)
    }
}

pub struct Links;

impl Resource for Links {
    const NAME: &str = "practice_link";
    type Model = Link;

    fn schema() -> Schema {
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute(
                "endpoint",
                Attribute::string().required().requires_replace(),
            )
            .attribute("token", Attribute::string().required().sensitive())
    }

    async fn create(&self, plan: Link) -> Result<Link> {
        let created = plan.cloud()?.create_link(plan.name.known()?).await?;
        Ok(Link {
            id: created.id.into(),
            ..plan
        })
    }

    async fn read(&self, prior: Link) -> Result<Read<Link>> {
        match prior.cloud()?.link(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(Link {
                name: remote.name.into(),
                ..prior
            })),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Link, plan: Link) -> Result<Link> {
        let cloud = plan.cloud()?;
        cloud
            .rename_link(prior.id.known()?, plan.name.known()?)
            .await?;
        Ok(plan)
    }

    async fn delete(&self, prior: Link) -> Result<()> {
        match prior.cloud()?.delete_link(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
