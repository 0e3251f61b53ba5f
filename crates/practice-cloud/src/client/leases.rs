use serde::Deserialize;
use serde_json::json;

use super::http::path_of;
use super::{ApiError, Client};

/// Permission to use the cloud for a short time.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Lease {
    /// Chosen by the cloud. It is no secret.
    pub id: String,
    /// Who asked for it. One holder may have many leases.
    pub holder: String,
    /// How long it lasts, from when it was opened or last renewed.
    pub seconds: u64,
}

/// What [`Client::open_lease`] returns. It has no `Debug`, which would print the token.
#[derive(Clone, Deserialize)]
#[non_exhaustive]
pub struct OpenedLease {
    /// The lease.
    #[serde(flatten)]
    pub lease: Lease,
    /// Works as the cloud's own token does, while the lease lasts. It is never shown again.
    pub token: String,
}

impl Client {
    /// `POST /v1/leases`.
    pub async fn open_lease(&self, holder: &str) -> Result<OpenedLease, ApiError> {
        self.send("POST", "/v1/leases".to_owned(), json!({"holder": holder}))
            .await
    }

    /// Every page of `GET /v1/leases?holder=HOLDER`.
    pub async fn leases_of(&self, holder: &str) -> Result<Vec<Lease>, ApiError> {
        self.all_pages("leases", &[("holder", holder)]).await
    }

    /// `POST /v1/leases/ID/renew`. A lease that has expired gives [`ApiError::Conflict`].
    pub async fn renew_lease(&self, id: &str) -> Result<Lease, ApiError> {
        self.send("POST", path_of("leases", id) + "/renew", ())
            .await
    }

    /// `DELETE /v1/leases/ID`. A lease that is already revoked gives [`ApiError::NotFound`].
    pub async fn revoke_lease(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("leases", id)).await
    }
}
