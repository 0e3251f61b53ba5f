use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A load balancer as the cloud reports it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Balancer {
    /// Chosen by the cloud.
    pub id: String,
    /// Unique, and it can change.
    pub name: String,
    /// In order of preference: of several on one port, the first healthy target gets the traffic.
    pub listeners: Vec<Listener>,
    /// Only a balancer with a listener can have one.
    pub health_check: Option<HealthCheck>,
    /// Never empty, and in an order of the cloud's choosing.
    pub alerts: Vec<Alert>,
}

/// Passes the traffic on a port to a target.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct Listener {
    /// The port on which the balancer listens.
    pub port: u16,
    /// The host that gets the traffic.
    pub target: String,
}

/// How a balancer tells whether a target is healthy.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct HealthCheck {
    /// What it requests from each target.
    pub path: String,
}

/// Pages someone when a balancer's load is high.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub struct Alert {
    /// The load, in percent.
    pub threshold: u64,
    /// An alert that is off pages nobody.
    pub enabled: bool,
}

/// What a create or an update takes. An update leaves a field alone where this has `None`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BalancerSpec {
    /// No other balancer may have it.
    pub name: String,
    /// Replaces all the listeners.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listeners: Option<Vec<Listener>>,
    /// `Some(None)` sends null, which removes the health check.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health_check: Option<Option<HealthCheck>>,
    /// Replaces all the alerts. A balancer left without any gets one of the cloud's choosing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alerts: Option<Vec<Alert>>,
}

impl Client {
    /// `POST /v1/balancers`.
    pub async fn create_balancer(&self, spec: &BalancerSpec) -> Result<Balancer, ApiError> {
        self.send("POST", "/v1/balancers".to_owned(), spec).await
    }

    /// `GET /v1/balancers/ID`.
    pub async fn balancer(&self, id: &str) -> Result<Balancer, ApiError> {
        self.get(path_of("balancers", id)).await
    }

    /// `PUT /v1/balancers/ID`.
    pub async fn update_balancer(
        &self,
        id: &str,
        spec: &BalancerSpec,
    ) -> Result<Balancer, ApiError> {
        self.send("PUT", path_of("balancers", id), spec).await
    }

    /// `DELETE /v1/balancers/ID`.
    pub async fn delete_balancer(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("balancers", id)).await
    }
}
