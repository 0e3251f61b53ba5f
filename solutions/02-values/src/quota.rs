use practice_cloud as api;
use provider_kit::{Error, Errors, List, Number, Path, Result, Value};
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

impl Quota {
    pub fn validate(&self) -> Result<()> {
        let mut errors = Errors::default();
        if let Value::Known(limit) = &self.limit {
            errors.check(bytes(limit).map(drop));
        }
        for (index, contact) in self.contacts.as_known().into_iter().flatten().enumerate() {
            let is_valid = match contact {
                Value::Known(address) => address.contains('@'),
                // Terraform asks again when it knows.
                Value::Unknown => true,
                Value::Null => false,
            };
            if !is_valid {
                let error = Error::new("Invalid contact").detail("Give an email address.");
                errors.push(error.at(Path::from("contacts").index(index)));
            }
        }
        errors.into_result()
    }

    pub fn to_api(&self) -> Result<api::QuotaSpec> {
        Ok(api::QuotaSpec {
            name: self.name.known()?.clone(),
            limit: bytes(self.limit.known()?)?,
            note: self.note.optional()?.cloned(),
            contacts: match self.contacts {
                Value::Null => None,
                _ => Some(self.contacts.items()?),
            },
        })
    }

    pub fn from_api(remote: api::Quota) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.spec.name.into(),
            limit: Number::from(remote.spec.limit).into(),
            note: remote.spec.note.into(),
            contacts: remote.spec.contacts.map_or(Value::Null, List::from_iter),
        }
    }
}

fn bytes(limit: &Number) -> Result<i64> {
    limit.to_i64().filter(|bytes| *bytes >= 0).ok_or_else(|| {
        let range = format!("Give a whole number of bytes, from 0 to {}.", i64::MAX);
        Error::new("Invalid limit").detail(range).at("limit")
    })
}
