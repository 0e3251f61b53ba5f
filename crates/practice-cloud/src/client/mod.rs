//! The client. Each kind of object has a file with its types and its calls.

mod error;
mod http;

mod balancers;
mod buckets;
mod leases;
mod links;
mod peers;
mod queues;
mod quotas;
mod regions;

pub use error::ApiError;
pub use http::{Client, Page};

pub use balancers::{Alert, Balancer, BalancerSpec, HealthCheck, Listener};
pub use buckets::{Bucket, BucketChange, NewBucket};
pub use leases::{Lease, OpenedLease};
pub use links::Link;
pub use peers::Peer;
pub use queues::{Queue, QueueSpec, Subscription};
pub use quotas::{Quota, QuotaSpec};
pub use regions::Region;
