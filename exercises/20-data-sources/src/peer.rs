use std::collections::BTreeMap;
use std::sync::Mutex;

use practice_cloud::{self as api, Client};
use provider_kit::{Attribute, DataSource, Error, Map, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

/// The token of the peer that was looked up. It is kept here so that it stays out of the state.
static TOKEN: Mutex<Option<String>> = Mutex::new(None);

#[derive(Deserialize, Serialize)]
pub struct Peer {
    labels: Map<String>,
    name: Value<String>,
    endpoint: Value<String>,
    token: Value<String>,
}

pub struct Peers {
    pub cloud: Client,
}

impl DataSource for Peers {
    const NAME: &str = "practice_peer";
    type Model = Peer;

    fn schema() -> Schema {
        Schema::new()
            .attribute("labels", Attribute::map(Type::String).required())
            .attribute("name", Attribute::string().computed())
            .attribute("endpoint", Attribute::string().computed())
            .attribute("token", Attribute::string().computed().sensitive())
    }

    async fn read(&self, config: Peer) -> Result<Peer> {
        // TODO: find the one peer with these labels, in a way that every later call can use.
        let wanted = config.labels.entries()?;
        let peers = self.cloud.peers(None).await?.items;
        let Some(peer) = peers.into_iter().find(|peer| has_labels(peer, &wanted)) else {
            return Ok(config);
        };
        *TOKEN.lock()? = Some(peer.token);
        Ok(Peer {
            name: peer.name.into(),
            endpoint: peer.endpoint.into(),
            token: "redacted".into(),
            ..config
        })
    }
}

fn has_labels(peer: &api::Peer, wanted: &BTreeMap<String, String>) -> bool {
    wanted
        .iter()
        .all(|(key, value)| peer.labels.get(key) == Some(value))
}

/// A client for a peer. `practice_link` calls this with its own `endpoint` and `token`.
pub fn connect(endpoint: &Value<String>, _token: &Value<String>) -> Result<Client> {
    match TOKEN.lock()?.as_ref() {
        Some(token) => Ok(Client::new(endpoint.known()?, token)),
        None => {
            Err(Error::new("No peer has been looked up")
                .detail("The provider has no token in memory."))
        }
    }
}
