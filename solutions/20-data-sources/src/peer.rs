use std::collections::BTreeMap;

use practice_cloud::{self as api, Client};
use provider_kit::{Attribute, DataSource, Error, Map, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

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
        let wanted = config.labels.entries()?;
        let mut page = self.cloud.peers(None).await?;
        let mut peers = page.items;
        // A match proves nothing until the last page has shown that it is the only one.
        while let Some(next) = page.next {
            page = self.cloud.peers(Some(&next)).await?;
            peers.extend(page.items);
        }
        peers.retain(|peer| has_labels(peer, &wanted));
        let peer = only_one(peers)?;
        Ok(Peer {
            name: peer.name.into(),
            endpoint: peer.endpoint.into(),
            token: peer.token.into(),
            ..config
        })
    }
}

fn only_one(mut peers: Vec<api::Peer>) -> Result<api::Peer> {
    let error = match peers.len() {
        1 => return Ok(peers.remove(0)),
        0 => Error::new("No peer matches").detail("No peer has all of these labels."),
        _ => {
            let names: Vec<_> = peers.into_iter().map(|peer| peer.name).collect();
            let advice = format!(
                "Add a label that only one of these has: {}.",
                names.join(", ")
            );
            Error::new("Several peers match").detail(advice)
        }
    };
    Err(error.at("labels"))
}

fn has_labels(peer: &api::Peer, wanted: &BTreeMap<String, String>) -> bool {
    wanted
        .iter()
        .all(|(key, value)| peer.labels.get(key) == Some(value))
}

/// A client for a peer. `practice_link` calls this with its own `endpoint` and `token`.
pub fn connect(endpoint: &Value<String>, token: &Value<String>) -> Result<Client> {
    Ok(Client::new(endpoint.known()?, token.known()?))
}
