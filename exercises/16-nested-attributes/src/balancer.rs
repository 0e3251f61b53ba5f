use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Call, Read, Resource, Result, Schema, Set, Value};
use serde::{Deserialize, Serialize};

/// The key in private state that says whether the last apply had `alert` in its configuration.
const CONFIGURED: &str = "alert_configured";

fn alert_attribute() -> Attribute {
    // TODO: plan `alert` truthfully, whether it is omitted, written, empty or removed.
    let enabled = Attribute::bool().optional().computed();
    let alert = Schema::new()
        .attribute("threshold", Attribute::number().required())
        .attribute("enabled", enabled);
    Attribute::nested_set(alert).optional().computed()
}

fn remember_who_chose() -> Result<()> {
    let config: Balancer = Call::current().config()?;
    Call::current().set_private(CONFIGURED, !config.alert.is_null())
}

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
        // An unknown set has no items, and sending none asks the cloud to choose.
        let mut alerts = Vec::new();
        for alert in self.alert.known_items() {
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
}

impl From<api::Balancer> for Balancer {
    fn from(remote: api::Balancer) -> Self {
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
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("alert", alert_attribute())
    }

    async fn create(&self, plan: Balancer) -> Result<Balancer> {
        let created = self.cloud.create_balancer(&plan.spec()?).await?;
        remember_who_chose()?;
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
        remember_who_chose()?;
        Ok(updated.into())
    }

    async fn delete(&self, prior: Balancer) -> Result<()> {
        match self.cloud.delete_balancer(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
