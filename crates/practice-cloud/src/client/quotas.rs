use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A quota as the cloud reports it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Quota {
    /// Chosen by the cloud.
    pub id: String,
    /// Exactly what was last written.
    #[serde(flatten)]
    pub spec: QuotaSpec,
}

/// What a client chooses about a quota.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct QuotaSpec {
    /// No other quota may have it.
    pub name: String,
    /// In bytes, zero or more.
    pub limit: i64,
    /// Added to the warning email. `None` is the standard text, and an empty string is no text.
    pub note: Option<String>,
    /// Who gets that email. `None` is the account's owner, and an empty list is nobody.
    pub contacts: Option<Vec<String>>,
}

impl Client {
    /// `POST /v1/quotas`.
    pub async fn create_quota(&self, spec: &QuotaSpec) -> Result<Quota, ApiError> {
        self.send("POST", "/v1/quotas".to_owned(), spec).await
    }

    /// `GET /v1/quotas/ID`.
    pub async fn quota(&self, id: &str) -> Result<Quota, ApiError> {
        self.get(path_of("quotas", id)).await
    }

    /// `PUT /v1/quotas/ID`, which replaces every field.
    pub async fn update_quota(&self, id: &str, spec: &QuotaSpec) -> Result<Quota, ApiError> {
        self.send("PUT", path_of("quotas", id), spec).await
    }

    /// `DELETE /v1/quotas/ID`.
    pub async fn delete_quota(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("quotas", id)).await
    }
}
