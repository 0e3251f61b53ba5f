use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Block, Read, Resource, Result, Schema, Set, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Balancer {
    id: Value<String>,
    name: Value<String>,
    alert: Set<Alert>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Alert {
    threshold: Value<u64>,
    enabled: Value<bool>,
}

impl From<api::Alert> for Alert {
    fn from(remote: api::Alert) -> Self {
        Self {
            threshold: remote.threshold.into(),
            enabled: remote.enabled.into(),
        }
    }
}

impl Balancer {
    fn spec(&self) -> Result<api::BalancerSpec> {
        let mut alerts = Vec::new();
        for alert in self.alert.items()? {
            alerts.push(api::Alert {
                threshold: *alert.threshold.known()?,
                enabled: *alert.enabled.known()?,
            });
        }
        Ok(api::BalancerSpec {
            name: self.name.known()?.clone(),
            alerts: Some(alerts),
            ..Default::default()
        })
    }

    /// The new state, given the plan or the prior state and the cloud's answer.
    fn refreshed(self, remote: api::Balancer) -> Self {
        // TODO: let users omit `alert`, and still see every alert in `effective_alerts`.
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            alert: remote.alerts.into_iter().map(Alert::from).collect(),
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
        let enabled = Attribute::bool().optional().computed().default(false);
        let alert = Schema::new()
            .attribute("threshold", Attribute::number().required())
            .attribute("enabled", enabled);
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .block("alert", Block::set(alert))
    }

    async fn create(&self, plan: Balancer) -> Result<Balancer> {
        let created = self.cloud.create_balancer(&plan.spec()?).await?;
        Ok(plan.refreshed(created))
    }

    async fn read(&self, prior: Balancer) -> Result<Read<Balancer>> {
        match self.cloud.balancer(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Balancer, plan: Balancer) -> Result<Balancer> {
        let (id, spec) = (prior.id.known()?, plan.spec()?);
        let updated = self.cloud.update_balancer(id, &spec).await?;
        Ok(plan.refreshed(updated))
    }

    async fn delete(&self, prior: Balancer) -> Result<()> {
        match self.cloud.delete_balancer(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
