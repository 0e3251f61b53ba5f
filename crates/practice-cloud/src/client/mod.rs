//! The client. Each kind of object has a file with its types and its calls.

mod error;
mod http;

mod buckets;
mod quotas;
mod regions;

pub use error::ApiError;
pub use http::{Client, Page};

pub use buckets::{Bucket, BucketChange, NewBucket};
pub use quotas::{Quota, QuotaSpec};
pub use regions::Region;
