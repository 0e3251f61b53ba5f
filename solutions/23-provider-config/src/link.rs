use practice_cloud::{ApiError, Client};
use provider_kit::{Attribute, Plan, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

use crate::provider::Practice;

#[derive(Deserialize, Serialize)]
pub struct Link {
    id: Value<String>,
    name: Value<String>,
    peer: Value<String>,
}

pub struct Links {
    pub provider: Practice,
}

impl Links {
    fn cloud(&self, link: &Link) -> Result<Client> {
        self.provider.cloud(link.peer.optional()?)
    }
}

impl Resource for Links {
    const NAME: &str = "practice_link";
    type Model = Link;

    fn schema() -> Schema {
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("peer", Attribute::string().optional().requires_replace())
    }

    /// Validation cannot see the provider block, so this is the first chance to check the peer.
    async fn modify_plan(&self, plan: &mut Plan<Link>) -> Result<()> {
        if !plan.planned.peer.is_unknown() {
            self.cloud(&plan.planned)?;
        }
        Ok(())
    }

    async fn create(&self, plan: Link) -> Result<Link> {
        let created = self.cloud(&plan)?.create_link(plan.name.known()?).await?;
        Ok(Link {
            id: created.id.into(),
            ..plan
        })
    }

    async fn read(&self, prior: Link) -> Result<Read<Link>> {
        match self.cloud(&prior)?.link(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(Link {
                name: remote.name.into(),
                ..prior
            })),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Link, plan: Link) -> Result<Link> {
        let cloud = self.cloud(&plan)?;
        cloud
            .rename_link(prior.id.known()?, plan.name.known()?)
            .await?;
        Ok(plan)
    }

    async fn delete(&self, prior: Link) -> Result<()> {
        match self.cloud(&prior)?.delete_link(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
