use serde::{Deserialize, Serialize};

use super::{ApiError, Client};

/// A place where objects can live. Regions open and close over time.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Region {
    /// Chosen by the cloud.
    pub id: String,
    /// What other objects call it, such as `north`.
    pub name: String,
}

impl Client {
    /// The regions that are open now, from every page of `GET /v1/regions`.
    pub async fn regions(&self) -> Result<Vec<Region>, ApiError> {
        self.all_pages("regions", &[]).await
    }
}
