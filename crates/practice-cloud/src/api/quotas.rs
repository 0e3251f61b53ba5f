use serde_json::{Value as Json, json};

use super::{Kind, KindInfo, Outcome, Reply, World, edit, parse};
use crate::{Quota, QuotaSpec};

pub(super) struct Quotas;

impl Kind for Quotas {
    fn info(&self) -> KindInfo {
        KindInfo {
            mirrored: &["name", "limit", "note", "contacts"],
            ..KindInfo::new("quota", "quotas", "q")
        }
    }

    fn create(&self, _: &mut World, id: String, body: Json) -> Outcome<Json> {
        Ok(json!(Quota {
            id,
            spec: valid(body)?
        }))
    }

    fn update(&self, _: &mut World, object: &mut Json, body: Json) -> Outcome<()> {
        edit(object, |quota: &mut Quota| {
            quota.spec = valid(body)?;
            Ok(())
        })
    }
}

fn valid(body: Json) -> Outcome<QuotaSpec> {
    let spec: QuotaSpec = parse(body)?;
    if spec.limit < 0 {
        return Err(Reply::invalid("a limit cannot be negative"));
    }
    if spec
        .contacts
        .iter()
        .flatten()
        .any(|contact| !contact.contains('@'))
    {
        return Err(Reply::invalid("every contact must be an email address"));
    }
    Ok(spec)
}
