use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, World, parse};
use crate::Link;

pub(super) struct Links;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
}

impl Kind for Links {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name"],
            ..KindInfo::new("link", "links", "ln")
        }
    }

    fn create(&self, _: &mut World, id: String, body: Json) -> Outcome<Json> {
        let Named { name } = parse(body)?;
        Ok(json!(Link { id, name }))
    }

    fn update(&self, _: &mut World, link: &mut Json, body: Json) -> Outcome<()> {
        let Named { name } = parse(body)?;
        link["name"] = name.into();
        Ok(())
    }
}
