use practice_cloud::{Client, ENDPOINT_VARIABLE, TOKEN_VARIABLE};
use provider_kit::{Attribute, Block, Error, List, Provider, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Config {
    endpoint: Value<String>,
    token: Value<String>,
    peer: List<Peer>,
}

#[derive(Deserialize, Serialize)]
struct Peer {
    name: Value<String>,
    endpoint: Value<String>,
    token: Value<String>,
}

#[derive(Clone)]
pub struct Practice {
    own: Client,
}

impl Practice {
    /// The client for the peer with this name, or for the provider's own cloud.
    pub fn cloud(&self, peer: Option<&String>) -> Result<Client> {
        let Some(name) = peer else {
            return Ok(self.own.clone());
        };
        Err(Error::new("Peers are not supported").detail(format!("Cannot reach {name:?}.")))
    }
}

impl Provider for Practice {
    type Config = Config;

    fn schema() -> Schema {
        let peer = Schema::new()
            .attribute("name", Attribute::string().required())
            .attribute("endpoint", Attribute::string().required())
            .attribute("token", Attribute::string().required().sensitive());
        Schema::new()
            .attribute("endpoint", Attribute::string().optional())
            .attribute("token", Attribute::string().optional().sensitive())
            .block("peer", Block::list(peer))
    }

    async fn configure(config: Config) -> Result<Self> {
        // TODO: reach every cloud that the block describes, and never one that it does not.
        let endpoint = or_environment(config.endpoint, "endpoint", ENDPOINT_VARIABLE)?;
        let token = or_environment(config.token, "token", TOKEN_VARIABLE)?;
        Ok(Self {
            own: connect(&endpoint, &token),
        })
    }
}

fn connect(endpoint: &Value<String>, token: &Value<String>) -> Client {
    match (endpoint, token) {
        (Value::Known(endpoint), Value::Known(token)) => Client::new(endpoint, token),
        _ => not_known_yet(),
    }
}

/// Planning a new object needs no cloud, so only a call that does need it fails.
fn not_known_yet() -> Client {
    Client::unavailable(
        "this cloud's settings are not known until apply; \
         apply what they depend on first, with -target",
    )
}

fn or_environment(value: Value<String>, argument: &str, variable: &str) -> Result<Value<String>> {
    if value.as_known().is_some() {
        return Ok(value);
    }
    match std::env::var(variable) {
        Ok(text) if !text.is_empty() => Ok(text.into()),
        _ => Err(Error::new(format!("Missing {argument}")).detail(format!(
            "Set `{argument}` in the provider block, or {variable} in the environment."
        ))),
    }
}
