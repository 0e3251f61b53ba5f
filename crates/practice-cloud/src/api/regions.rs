use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, parse};
use crate::Region;

pub(super) const AT_START: [&str; 3] = ["north", "south", "west"];

pub(super) struct Regions;

impl Kind for Regions {
    fn info(&self) -> KindInfo {
        KindInfo::new("region", "regions", "r")
    }

    fn create(&self, _: &mut World, id: String, body: Json) -> Outcome<Json> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct NewRegion {
            name: String,
        }
        let NewRegion { name } = parse(body)?;
        Ok(json!(Region { id, name }))
    }
}

pub(super) fn must_exist(world: &World, name: &str) -> Outcome<()> {
    if world.all("regions").any(|region| region["name"] == name) {
        return Ok(());
    }
    Err(Reply::invalid(format!("there is no region {name:?}")))
}
