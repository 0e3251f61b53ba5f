use practice_cloud as api;
use provider_kit::{List, Number, Result, Value};
use serde::{Deserialize, Serialize};

// ANCHOR: model
#[derive(Deserialize, Serialize)]
pub struct Quota {
    pub id: Value<String>,
    name: Value<String>,
    limit: Value<Number>,
    note: Value<String>,
    contacts: List<String>,
}
// ANCHOR_END: model

// TODO: reject bad values early, and carry good ones to the cloud and back unchanged.
impl Quota {
    pub fn validate(&self) -> Result<()> {
        Ok(())
    }

    pub fn to_api(&self) -> Result<api::QuotaSpec> {
        Ok(api::QuotaSpec {
            name: self.name.known()?.clone(),
            limit: self.limit.known()?.to_f64() as i64,
            note: Some(self.note.optional()?.cloned().unwrap_or_default()),
            contacts: Some(self.contacts.items()?),
        })
    }

    pub fn from_api(remote: api::Quota) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.spec.name.into(),
            limit: Number::from(remote.spec.limit).into(),
            note: remote.spec.note.unwrap_or_default().into(),
            contacts: List::from_iter(remote.spec.contacts.unwrap_or_default()),
        }
    }
}
