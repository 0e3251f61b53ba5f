use std::collections::{BTreeMap, BTreeSet};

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
    peers: BTreeMap<String, Client>,
    knows_every_peer: bool,
}

impl Practice {
    /// The client for the peer with this name, or for the provider's own cloud.
    pub fn cloud(&self, peer: Option<&String>) -> Result<Client> {
        let Some(name) = peer else {
            return Ok(self.own.clone());
        };
        match self.peers.get(name) {
            Some(client) => Ok(client.clone()),
            None if !self.knows_every_peer => Ok(not_known_yet()),
            None => Err(Error::new("Undefined peer")
                .detail(format!("Add a peer named {name:?} to the provider block."))
                .at("peer")),
        }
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

    fn validate(config: &Config) -> Result<()> {
        let mut seen = BTreeSet::new();
        for peer in config.peer.known_items() {
            if let Some(name) = peer.name.as_known().filter(|name| !seen.insert(*name)) {
                let advice = format!("Two peers are named {name:?}. Rename one.");
                return Err(Error::new("Duplicate peer").detail(advice));
            }
        }
        Ok(())
    }

    async fn configure(config: Config) -> Result<Self> {
        let endpoint = or_environment(config.endpoint, "endpoint", ENDPOINT_VARIABLE)?;
        let token = or_environment(config.token, "token", TOKEN_VARIABLE)?;
        let mut peers = BTreeMap::new();
        for peer in config.peer.known_items() {
            if let Some(name) = peer.name.as_known() {
                peers.insert(name.clone(), connect(&peer.endpoint, &peer.token));
            }
        }
        Ok(Self {
            own: connect(&endpoint, &token),
            // A `dynamic` block can leave the list unknown, and any block its name.
            knows_every_peer: config.peer.as_known().map(Vec::len) == Some(peers.len()),
            peers,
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
    if !value.is_null() {
        return Ok(value);
    }
    match std::env::var(variable) {
        Ok(text) if !text.is_empty() => Ok(text.into()),
        _ => Err(Error::new(format!("Missing {argument}")).detail(format!(
            "Set `{argument}` in the provider block, or {variable} in the environment."
        ))),
    }
}
