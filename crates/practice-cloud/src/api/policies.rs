use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, parse};
use crate::{Policy, PolicySpec};

pub(super) struct Policies;

impl Kind for Policies {
    fn info(&self) -> KindInfo {
        KindInfo {
            // State has the user's spelling of the other fields.
            mirrored: &["name"],
            ..KindInfo::new("policy", "policies", "p")
        }
    }

    fn create(&self, _: &mut World, id: String, body: Json) -> Outcome<Json> {
        normalised(id, body)
    }

    fn update(&self, _: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        *object = normalised(parse(object["id"].take())?, body)?;
        Ok(())
    }
}

fn normalised(id: String, body: Json) -> Outcome<Json> {
    let spec: PolicySpec = parse(body)?;
    if !spec.owner.contains('@') {
        return Err(Reply::invalid("an owner must be an email address"));
    }
    let document: BTreeMap<String, Json> = serde_json::from_str(&spec.document)
        .map_err(|error| Reply::invalid(format!("a document must be a JSON object: {error}")))?;
    Ok(json!(Policy {
        id,
        name: spec.name,
        owner: spec.owner.to_ascii_lowercase(),
        document: json!(document).to_string(),
    }))
}
