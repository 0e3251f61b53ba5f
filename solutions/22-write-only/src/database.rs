use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Call, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Database {
    id: Value<String>,
    name: Value<String>,
    password_wo: Value<String>,
    password_wo_version: Value<i64>,
}

/// The plan has null in its place, so it comes from the configuration of this very call.
fn configured_password() -> Result<Option<String>> {
    let config: Database = Call::current().config()?;
    Ok(config.password_wo.optional()?.cloned())
}

/// The cloud quotes a password that it refuses.
fn without_secret(error: ApiError, secret: Option<&str>) -> Error {
    let mut message = error.to_string();
    if let Some(secret) = secret.filter(|secret| !secret.is_empty()) {
        message = message.replace(secret, "(hidden)");
    }
    Error::new("Cannot write the database").detail(message)
}

pub struct Databases {
    pub cloud: Client,
}

impl Resource for Databases {
    const NAME: &str = "practice_database";
    type Model = Database;

    fn schema() -> Schema {
        let password = Attribute::string().optional().sensitive().write_only();
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("password_wo", password)
            .attribute("password_wo_version", Attribute::number().optional())
    }

    fn validate(config: &Database) -> Result<()> {
        match (&config.password_wo, &config.password_wo_version) {
            (Value::Known(_), Value::Null) | (Value::Null, Value::Known(_)) => {
                Err(Error::new("A password and its version go together")
                    .detail("Set both password_wo and password_wo_version, or neither."))
            }
            _ => Ok(()),
        }
    }

    // This chapter's cloud has a database ready at once, which spares it chapter 8's waiting.
    async fn create(&self, plan: Database) -> Result<Database> {
        let request = api::NewDatabase {
            name: plan.name.known()?.clone(),
            password: configured_password()?,
            ..Default::default()
        };
        match self.cloud.create_database(&request).await {
            Ok(created) => Ok(Database {
                id: created.id.into(),
                ..plan
            }),
            Err(error) => Err(without_secret(error, request.password.as_deref())),
        }
    }

    async fn read(&self, prior: Database) -> Result<Read<Database>> {
        match self.cloud.database(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(Database {
                name: remote.name.into(),
                ..prior
            })),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Database, plan: Database) -> Result<Database> {
        // The value may differ in every run, so only the version says that the user wants it sent.
        let rotates = plan.password_wo_version != prior.password_wo_version;
        let change = api::DatabaseChange {
            name: Some(plan.name.known()?.clone()),
            password: configured_password()?.filter(|_| rotates),
            ..Default::default()
        };
        match self.cloud.update_database(prior.id.known()?, &change).await {
            Ok(_) => Ok(plan),
            Err(error) => Err(without_secret(error, change.password.as_deref())),
        }
    }

    async fn delete(&self, prior: Database) -> Result<()> {
        match self.cloud.delete_database(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
