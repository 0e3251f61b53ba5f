use serde::{Deserialize, Serialize};

use super::http::path_of;
use super::{ApiError, Client};

/// A metric as the cloud reports it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Metric {
    /// Chosen by the cloud, and never used again.
    pub id: String,
    /// Unique at any moment. It can change.
    pub name: String,
    /// Not in the order in which they were sent.
    pub fields: Vec<MetricField>,
}

/// One number that a metric collects.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct MetricField {
    /// Unique within the metric. Another name is another field.
    pub name: String,
    /// It cannot change.
    pub unit: String,
    /// Where the samples are stored. The cloud chooses it, and it lasts as long as the field.
    pub column: String,
    /// What the cloud works out from the samples.
    pub aggregations: Aggregations,
}

/// What the cloud works out from a field's samples.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Aggregations {
    /// Whether it keeps the largest.
    pub max: bool,
    /// Whether it keeps the total.
    pub sum: bool,
    /// Where the results are stored. The cloud chooses it, and it lasts as long as the field.
    pub table: String,
}

/// A field as a request describes it.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FieldSpec {
    /// A field that has this name is changed. Otherwise one is added.
    pub name: String,
    /// Any text, such as `ms`.
    pub unit: String,
    /// Becomes [`Aggregations::max`].
    pub max: bool,
    /// Becomes [`Aggregations::sum`].
    pub sum: bool,
}

/// What [`Client::create_metric`] takes.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NewMetric {
    /// No other metric may have it.
    pub name: String,
    /// May be empty.
    #[serde(default)]
    pub fields: Vec<FieldSpec>,
}

/// What [`Client::update_metric`] takes. A field that it does not mention stays as it is.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct MetricChange {
    /// The new name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The fields to add or change.
    pub fields: Vec<FieldSpec>,
    /// The columns of the fields to delete, with their samples. One that is gone is ignored.
    pub drop_columns: Vec<String>,
}

impl Client {
    /// `POST /v1/metrics`. A name that is taken gives [`ApiError::Conflict`].
    pub async fn create_metric(&self, metric: &NewMetric) -> Result<Metric, ApiError> {
        self.send("POST", "/v1/metrics".to_owned(), metric).await
    }

    /// `GET /v1/metrics/ID`.
    pub async fn metric(&self, id: &str) -> Result<Metric, ApiError> {
        self.get(path_of("metrics", id)).await
    }

    /// `PUT /v1/metrics/ID`.
    pub async fn update_metric(&self, id: &str, change: &MetricChange) -> Result<Metric, ApiError> {
        self.send("PUT", path_of("metrics", id), change).await
    }

    /// `DELETE /v1/metrics/ID`. A metric that is already gone gives [`ApiError::NotFound`].
    pub async fn delete_metric(&self, id: &str) -> Result<(), ApiError> {
        self.delete(path_of("metrics", id)).await
    }
}
