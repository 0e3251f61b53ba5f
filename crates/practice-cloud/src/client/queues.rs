use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A message queue as the cloud reports it. No reply has the signing key.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Queue {
    /// Chosen by the cloud.
    pub id: String,
    /// Unique, and it can change.
    pub name: String,
    /// It cannot change.
    pub region: String,
    /// In lower case, and empty when there is none.
    pub owner: String,
    /// How long a message is kept.
    pub retention_hours: i64,
    /// In an order of the cloud's choosing.
    pub subscriptions: Vec<Subscription>,
    /// 1 in a new queue, and one more after every write.
    pub revision: u64,
}

/// Delivers a queue's messages to an address.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
pub struct Subscription {
    /// Where messages go.
    pub url: String,
    /// Whether they go without their envelope.
    pub raw: bool,
}

/// What [`Client::create_queue`] and [`Client::update_queue`] take.
///
/// It is not `Debug`, which keeps the key out of logs.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct QueueSpec {
    /// No other queue may have it.
    pub name: String,
    /// The name of an open region. An update must repeat it.
    pub region: String,
    /// An email address, or empty for none.
    #[serde(default)]
    pub owner: String,
    /// From 1 to 336.
    pub retention_hours: i64,
    /// A new key. `None` keeps the present one, and an empty key removes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signing_key: Option<String>,
}

impl Client {
    /// `POST /v1/queues`. A name that is taken gives [`ApiError::Conflict`].
    pub async fn create_queue(&self, spec: &QueueSpec) -> Result<Queue, ApiError> {
        self.send("POST", "/v1/queues".to_owned(), spec).await
    }

    /// `GET /v1/queues/ID`.
    pub async fn queue(&self, id: &str) -> Result<Queue, ApiError> {
        self.get(path_of("queues", id)).await
    }

    /// `PUT /v1/queues/ID`, which leaves the subscriptions alone.
    pub async fn update_queue(&self, id: &str, spec: &QueueSpec) -> Result<Queue, ApiError> {
        self.send("PUT", path_of("queues", id), spec).await
    }

    /// `PUT /v1/queues/ID/subscriptions`, which replaces them all.
    pub async fn set_queue_subscriptions(
        &self,
        id: &str,
        subscriptions: &[Subscription],
    ) -> Result<Queue, ApiError> {
        self.send(
            "PUT",
            path_of("queues", id) + "/subscriptions",
            subscriptions,
        )
        .await
    }

    /// `DELETE /v1/queues/ID`.
    pub async fn delete_queue(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("queues", id)).await
    }
}
