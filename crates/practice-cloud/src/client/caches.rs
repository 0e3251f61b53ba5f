use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A cache as the cloud reports it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Cache {
    /// Chosen by the cloud.
    pub id: String,
    /// Unique. It can change.
    pub name: String,
    /// Whether the entries survive a restart.
    pub persistent: bool,
    /// Put in front of every key.
    pub prefix: String,
    /// No two caches share one.
    pub port: u16,
}

/// What a cache is created or updated with. An update leaves a field alone where this has `None`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CacheSpec {
    /// No other cache may have it.
    pub name: String,
    /// With `None`, a new cache is persistent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub persistent: Option<bool>,
    /// With `None`, a new cache's prefix is its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefix: Option<String>,
    /// With `None`, a new cache gets any port that is free.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub port: Option<u16>,
}

impl Client {
    /// `POST /v1/caches`. A name that is taken gives [`ApiError::Conflict`].
    pub async fn create_cache(&self, spec: &CacheSpec) -> Result<Cache, ApiError> {
        self.send("POST", "/v1/caches".to_owned(), spec).await
    }

    /// `GET /v1/caches/ID`.
    pub async fn cache(&self, id: &str) -> Result<Cache, ApiError> {
        self.get(path_of("caches", id)).await
    }

    /// `PUT /v1/caches/ID`.
    pub async fn update_cache(&self, id: &str, spec: &CacheSpec) -> Result<Cache, ApiError> {
        self.send("PUT", path_of("caches", id), spec).await
    }

    /// `DELETE /v1/caches/ID`.
    pub async fn delete_cache(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("caches", id)).await
    }
}
