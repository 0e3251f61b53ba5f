use practice_cloud::Client;
use provider_kit::{Attribute, EphemeralResource, Opened, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Lease {
    holder: Value<String>,
    token: Value<String>,
}

pub struct Leases {
    pub cloud: Client,
}

impl EphemeralResource for Leases {
    const NAME: &str = "practice_lease";
    type Model = Lease;
    /// The lease's ID.
    type Private = String;

    fn schema() -> Schema {
        Schema::new()
            .attribute("holder", Attribute::string().required())
            .attribute("token", Attribute::string().computed().sensitive())
    }

    async fn open(&self, config: Lease) -> Result<Opened<Lease, String>> {
        let opened = self.cloud.open_lease(config.holder.known()?).await?;
        let result = Lease {
            token: opened.token.into(),
            ..config
        };
        // TODO: keep the lease alive for as long as Terraform uses it, and no longer.
        Ok(Opened::new(result, opened.lease.id))
    }
}
