use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Block, List, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Balancer {
    id: Value<String>,
    name: Value<String>,
    listener: List<Listener>,
    health_check: List<HealthCheck>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Listener {
    port: Value<u16>,
    target: Value<String>,
}

#[derive(Clone, Deserialize, Serialize)]
struct HealthCheck {
    path: Value<String>,
}

impl Balancer {
    fn spec(&self) -> Result<api::BalancerSpec> {
        let mut listeners = Vec::new();
        for block in self.listener.items()? {
            listeners.push(api::Listener {
                port: *block.port.known()?,
                target: block.target.known()?.clone(),
            });
        }
        let health_check = match self.health_check.items()?.first() {
            Some(block) => Some(api::HealthCheck {
                path: block.path.known()?.clone(),
            }),
            None => None,
        };
        Ok(api::BalancerSpec {
            name: self.name.known()?.clone(),
            listeners: Some(listeners),
            health_check: health_check.map(Some),
            alerts: None,
        })
    }
}

impl From<api::Balancer> for Balancer {
    fn from(remote: api::Balancer) -> Self {
        let listeners = remote.listeners.into_iter().map(|it| Listener {
            port: it.port.into(),
            target: it.target.into(),
        });
        let health_check = remote.health_check.map(|it| HealthCheck {
            path: it.path.into(),
        });
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            listener: match listeners.len() {
                0 => Value::Null,
                _ => listeners.collect(),
            },
            health_check: health_check.into_iter().collect(),
        }
    }
}

pub struct Balancers {
    pub cloud: Client,
}

impl Resource for Balancers {
    const NAME: &str = "practice_balancer";
    type Model = Balancer;

    // TODO: handle every number of blocks: none, too many, and not known yet.
    fn schema() -> Schema {
        let listener = Schema::new()
            .attribute("port", Attribute::number().required())
            .attribute("target", Attribute::string().required());
        let health_check = Schema::new().attribute("path", Attribute::string().required());
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .block("listener", Block::list(listener))
            .block("health_check", Block::list(health_check))
    }

    async fn create(&self, plan: Balancer) -> Result<Balancer> {
        let created = self.cloud.create_balancer(&plan.spec()?).await?;
        Ok(created.into())
    }

    async fn read(&self, prior: Balancer) -> Result<Read<Balancer>> {
        match self.cloud.balancer(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(remote.into())),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Balancer, plan: Balancer) -> Result<Balancer> {
        let (id, spec) = (prior.id.known()?, plan.spec()?);
        let updated = self.cloud.update_balancer(id, &spec).await?;
        Ok(updated.into())
    }

    async fn delete(&self, prior: Balancer) -> Result<()> {
        match self.cloud.delete_balancer(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
