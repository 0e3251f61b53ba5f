use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A policy as the cloud reports it, in the cloud's own spelling.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Policy {
    /// Chosen by the cloud, and never used again.
    pub id: String,
    /// Unique at any moment.
    pub name: String,
    /// An email address, with its ASCII letters in lower case.
    pub owner: String,
    /// A JSON object as text, with sorted keys and no space between its tokens.
    pub document: String,
}

/// What [`Client::create_policy`] and [`Client::update_policy`] take.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PolicySpec {
    /// No other policy may have it.
    pub name: String,
    /// An email address, in any letter case.
    pub owner: String,
    /// A JSON object as text, in any layout.
    pub document: String,
}

impl Client {
    /// `POST /v1/policies`. A name that is taken gives [`ApiError::Conflict`].
    pub async fn create_policy(&self, policy: &PolicySpec) -> Result<Policy, ApiError> {
        self.send("POST", "/v1/policies".to_owned(), policy).await
    }

    /// `GET /v1/policies/ID`.
    pub async fn policy(&self, id: &str) -> Result<Policy, ApiError> {
        self.get(path_of("policies", id)).await
    }

    /// `PUT /v1/policies/ID`, which replaces every field.
    pub async fn update_policy(&self, id: &str, policy: &PolicySpec) -> Result<Policy, ApiError> {
        self.send("PUT", path_of("policies", id), policy).await
    }

    /// `DELETE /v1/policies/ID`.
    pub async fn delete_policy(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("policies", id)).await
    }
}
