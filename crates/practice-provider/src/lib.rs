//! The `provider "practice"` block that the chapters share, so that each holds only its lesson.

#![warn(missing_docs)]

use practice_cloud::{Client, ENDPOINT_VARIABLE, TOKEN_VARIABLE};
use provider_kit::{Attribute, Error, Provider, Result, Schema, Value};
use serde::{Deserialize, Serialize};

/// The configured provider.
pub struct Practice {
    cloud: Client,
}

impl Practice {
    /// A client for the configured cloud.
    pub fn cloud(&self) -> Client {
        self.cloud.clone()
    }
}

/// The arguments of the provider block.
#[derive(Deserialize, Serialize)]
pub struct Config {
    endpoint: Value<String>,
    token: Value<String>,
}

impl Provider for Practice {
    type Config = Config;

    fn schema() -> Schema {
        Schema::new()
            .attribute("endpoint", Attribute::string().optional())
            .attribute("token", Attribute::string().optional().sensitive())
    }

    async fn configure(config: Config) -> Result<Self> {
        // Planning a new object needs no cloud, so only a call that does need it fails.
        let cloud = if config.endpoint.is_unknown() || config.token.is_unknown() {
            Client::unavailable("the provider's endpoint or token is not known until apply")
        } else {
            Client::new(
                &setting(config.endpoint, "endpoint", ENDPOINT_VARIABLE)?,
                &setting(config.token, "token", TOKEN_VARIABLE)?,
            )
        };
        Ok(Self { cloud })
    }
}

fn setting(configured: Value<String>, argument: &str, variable: &str) -> Result<String> {
    let from_environment = || std::env::var(variable).ok().filter(|it| !it.is_empty());
    configured
        .as_known()
        .cloned()
        .or_else(from_environment)
        .ok_or_else(|| {
            Error::new(format!("Missing {argument}")).detail(format!(
                "Set `{argument}` in the provider block, or {variable} in the environment. \
             `cargo xtask cloud` starts a cloud and prints both."
            ))
        })
}
