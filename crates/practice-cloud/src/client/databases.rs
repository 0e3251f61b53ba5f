use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::http::path_of;
use super::{ApiError, Client};

/// A database as the cloud reports it. No reply has its bootstrap map or its password.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Database {
    /// Chosen by the cloud, and never used again.
    pub id: String,
    /// It can change, and other databases may have it too.
    pub name: String,
    /// It cannot change.
    pub region: String,
    /// `small` or `large`.
    pub size: String,
    /// [`Client::set_database_backups`] changes it.
    pub backups: bool,
    /// How far the cloud has come with it.
    pub status: DatabaseStatus,
    /// `None` until it is ready, and then fixed.
    pub host: Option<String>,
    /// Eight asterisks if it has a password.
    pub password: Option<String>,
}

/// The stage that a [`Database`] has reached.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum DatabaseStatus {
    /// It exists, and cannot be used yet.
    Creating,
    /// It can be used.
    Ready,
    /// It will never be ready, and exists until it is deleted.
    Failed,
}

/// What [`Client::create_database`] takes. It is not `Debug`, because it holds secrets.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NewDatabase {
    /// It need not be unique.
    pub name: String,
    /// The name of an open region, or `None` for `north`.
    pub region: Option<String>,
    /// `small` or `large`, or `None` for `small`.
    pub size: Option<String>,
    /// Whether the cloud backs it up.
    #[serde(default)]
    pub backups: bool,
    /// Values for its first start. They can be neither read back nor changed.
    #[serde(default)]
    pub bootstrap: BTreeMap<String, String>,
    /// At least 12 characters.
    pub password: Option<String>,
    /// Makes the request safe to repeat: see [`new_request_id`].
    pub request_id: Option<String>,
}

/// What [`Client::update_database`] takes. The cloud leaves a field alone where this has `None`.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct DatabaseChange {
    /// The new name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The new size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    /// The new password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
}

/// A random value for [`NewDatabase::request_id`].
///
/// The cloud answers a request that repeats one with the database that the first request made.
pub fn new_request_id() -> String {
    format!("{:032x}", fastrand::u128(..))
}

impl Client {
    /// `POST /v1/databases`. The database may not be ready, or even visible, when this returns.
    pub async fn create_database(&self, database: &NewDatabase) -> Result<Database, ApiError> {
        self.send("POST", "/v1/databases".to_owned(), database)
            .await
    }

    /// `GET /v1/databases/ID`. A very new database may give [`ApiError::NotFound`].
    pub async fn database(&self, id: &str) -> Result<Database, ApiError> {
        self.get(path_of("databases", id)).await
    }

    /// `PUT /v1/databases/ID`. A database that is not ready gives [`ApiError::Conflict`].
    pub async fn update_database(
        &self,
        id: &str,
        change: &DatabaseChange,
    ) -> Result<Database, ApiError> {
        self.send("PUT", path_of("databases", id), change).await
    }

    /// `PUT /v1/databases/ID/backups`.
    pub async fn set_database_backups(
        &self,
        id: &str,
        enabled: bool,
    ) -> Result<Database, ApiError> {
        let path = path_of("databases", id) + "/backups";
        self.send("PUT", path, json!({"enabled": enabled})).await
    }

    /// `DELETE /v1/databases/ID`, which works in any status.
    pub async fn delete_database(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("databases", id)).await
    }
}
