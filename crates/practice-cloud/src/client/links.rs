use serde::{Deserialize, Serialize};
use serde_json::json;

use super::http::path_of;
use super::{ApiError, Client};

/// A cloud's consent to traffic from another. It lives in the cloud that is linked to.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// Chosen by the cloud.
    pub id: String,
    /// No other link in that cloud has it.
    pub name: String,
}

impl Client {
    /// `POST /v1/links`.
    pub async fn create_link(&self, name: &str) -> Result<Link, ApiError> {
        self.send("POST", "/v1/links".to_owned(), json!({"name": name}))
            .await
    }

    /// `GET /v1/links/ID`.
    pub async fn link(&self, id: &str) -> Result<Link, ApiError> {
        self.get(path_of("links", id)).await
    }

    /// `PUT /v1/links/ID`.
    pub async fn rename_link(&self, id: &str, name: &str) -> Result<Link, ApiError> {
        self.send("PUT", path_of("links", id), json!({"name": name}))
            .await
    }

    /// `DELETE /v1/links/ID`.
    pub async fn delete_link(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("links", id)).await
    }
}
