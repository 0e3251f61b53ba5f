use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Block, Error, List, Read, Resource, Result, Schema, Value};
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
            // The cloud keeps what a request omits, so having none must be said aloud.
            health_check: Some(health_check),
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
            listener: listeners.collect(),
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

    fn schema() -> Schema {
        let listener = Schema::new()
            .attribute("port", Attribute::number().required())
            .attribute("target", Attribute::string().required());
        let health_check = Schema::new().attribute("path", Attribute::string().required());
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .block("listener", Block::list(listener))
            .block("health_check", Block::list(health_check).max_items(1))
    }

    fn validate(config: &Balancer) -> Result<()> {
        // A `dynamic` block can leave either list unknown, which is neither empty nor full.
        let has_health_check = config.health_check.known_items().count() > 0;
        let has_no_listener = config.listener.as_known().is_some_and(Vec::is_empty);
        if has_health_check && has_no_listener {
            return Err(Error::new("Health check without a listener")
                .detail("Add a `listener` block, or remove the `health_check` block.")
                .at("health_check"));
        }
        Ok(())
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
