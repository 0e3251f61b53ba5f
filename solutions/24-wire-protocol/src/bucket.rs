//! `practice_bucket`: its schema, and its calls to the cloud.

use practice_cloud::{ApiError, Bucket, BucketChange, Client, NewBucket};
use provider_kit::protocol::tfplugin6::Schema;
use provider_kit::protocol::tfplugin6::schema::{Attribute, Block};
use rmpv::Value;

pub fn schema() -> Schema {
    let string = |name: &str, computed: bool| Attribute {
        name: name.to_owned(),
        // A type travels as JSON, so the quotes are part of it.
        r#type: br#""string""#.to_vec(),
        required: !computed,
        computed,
        ..Attribute::default()
    };
    let block = Block {
        attributes: vec![
            string("id", true),
            string("name", false),
            string("region", false),
            string("url", true),
        ],
        ..Block::default()
    };
    Schema {
        version: 0,
        block: Some(block),
    }
}

/// Terraform accepts an object only if it has every attribute of the schema.
pub fn object(id: Value, name: Value, region: Value, url: Value) -> Value {
    let attributes = [("id", id), ("name", name), ("region", region), ("url", url)];
    Value::Map(attributes.map(|(key, value)| (key.into(), value)).into())
}

pub fn url(name: &str, region: &str) -> Value {
    format!("practice://{region}/{name}").into()
}

pub async fn create(cloud: &Client, name: &str, region: &str) -> Result<Value, ApiError> {
    let bucket = NewBucket {
        name: name.to_owned(),
        region: region.to_owned(),
        ..NewBucket::default()
    };
    cloud.create_bucket(&bucket).await.map(state)
}

/// The bucket's state, which is nil if it is gone.
pub async fn read(cloud: &Client, id: &str) -> Result<Value, ApiError> {
    match cloud.bucket(id).await {
        Err(ApiError::NotFound) => Ok(Value::Nil),
        other => other.map(state),
    }
}

pub async fn rename(cloud: &Client, id: &str, name: &str) -> Result<Value, ApiError> {
    let change = BucketChange {
        name: Some(name.to_owned()),
        labels: None,
    };
    cloud.update_bucket(id, &change).await.map(state)
}

pub async fn delete(cloud: &Client, id: &str) -> Result<(), ApiError> {
    match cloud.delete_bucket(id).await {
        Err(ApiError::NotFound) => Ok(()),
        other => other,
    }
}

fn state(bucket: Bucket) -> Value {
    let url = url(&bucket.name, &bucket.region);
    object(
        bucket.id.into(),
        bucket.name.into(),
        bucket.region.into(),
        url,
    )
}
