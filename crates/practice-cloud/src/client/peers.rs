use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ApiError, Client, Page};

/// Another cloud that this one knows of. It has no `Debug`, which would print the token.
#[derive(Clone, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Peer {
    /// Chosen by the cloud.
    pub id: String,
    /// No other peer has it.
    pub name: String,
    /// Several peers may have the same labels. The cloud cannot filter by them.
    pub labels: BTreeMap<String, String>,
    /// The other cloud's address.
    pub endpoint: String,
    /// The other cloud's token.
    pub token: String,
}

impl Client {
    /// One page of `GET /v1/peers`: the first for `None`, or the one that a [`Page::next`] names.
    pub async fn peers(&self, page: Option<&str>) -> Result<Page<Peer>, ApiError> {
        self.page("peers", &[], page).await
    }
}
