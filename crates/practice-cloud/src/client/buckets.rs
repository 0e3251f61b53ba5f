use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

use super::http::path_of;
use super::{ApiError, Client};

/// A bucket as the cloud reports it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Bucket {
    /// Chosen by the cloud, and never used again.
    pub id: String,
    /// Unique at any moment. It can change, and is free again once its bucket lets it go.
    pub name: String,
    /// It cannot change.
    pub region: String,
    /// Empty when there are none: the cloud has no null for labels.
    pub labels: BTreeMap<String, String>,
    /// Off in a new bucket. [`Client::set_bucket_versioning`] changes it.
    pub versioning: bool,
    /// 1 in a new bucket, and one more after every write.
    pub revision: u64,
}

/// What [`Client::create_bucket`] takes.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NewBucket {
    /// No other bucket may have it.
    pub name: String,
    /// The name of an open region.
    pub region: String,
    /// May be empty.
    #[serde(default, deserialize_with = "null_as_empty")]
    pub labels: BTreeMap<String, String>,
}

fn null_as_empty<'de, D: Deserializer<'de>>(
    labels: D,
) -> Result<BTreeMap<String, String>, D::Error> {
    Ok(Option::deserialize(labels)?.unwrap_or_default())
}

/// What [`Client::update_bucket`] takes. The cloud leaves a field alone where this has `None`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct BucketChange {
    /// The new name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Replaces all the labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels: Option<BTreeMap<String, String>>,
}

impl Client {
    /// `POST /v1/buckets`. A name that is taken gives [`ApiError::Conflict`].
    pub async fn create_bucket(&self, bucket: &NewBucket) -> Result<Bucket, ApiError> {
        self.send("POST", "/v1/buckets".to_owned(), bucket).await
    }

    /// `GET /v1/buckets/ID`.
    pub async fn bucket(&self, id: &str) -> Result<Bucket, ApiError> {
        self.get(path_of("buckets", id)).await
    }

    /// `GET /v1/buckets?name=NAME`: whichever bucket has this name now, or [`ApiError::NotFound`].
    pub async fn bucket_named(&self, name: &str) -> Result<Bucket, ApiError> {
        let mut found = self.all_pages("buckets", &[("name", name)]).await?;
        found.pop().ok_or(ApiError::NotFound)
    }

    /// `PUT /v1/buckets/ID`.
    pub async fn update_bucket(&self, id: &str, change: &BucketChange) -> Result<Bucket, ApiError> {
        self.send("PUT", path_of("buckets", id), change).await
    }

    /// `PUT /v1/buckets/ID/versioning`, which needs a permission that some tokens lack.
    pub async fn set_bucket_versioning(&self, id: &str, enabled: bool) -> Result<Bucket, ApiError> {
        self.send(
            "PUT",
            path_of("buckets", id) + "/versioning",
            json!({"enabled": enabled}),
        )
        .await
    }

    /// `DELETE /v1/buckets/ID`. A bucket that is already gone gives [`ApiError::NotFound`].
    pub async fn delete_bucket(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("buckets", id)).await
    }
}
