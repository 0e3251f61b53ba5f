use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Database {
    id: Value<String>,
    name: Value<String>,
    password_wo: Value<String>,
    password_wo_version: Value<i64>,
}

pub struct Databases {
    pub cloud: Client,
}

// TODO: get the password to the cloud, on create and with each new version, and nowhere else.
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
            password: plan.password_wo.optional()?.cloned(),
            ..Default::default()
        };
        let created = self.cloud.create_database(&request).await?;
        Ok(Database {
            id: created.id.into(),
            ..plan
        })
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
        let change = api::DatabaseChange {
            name: Some(plan.name.known()?.clone()),
            password: plan.password_wo.optional()?.cloned(),
            ..Default::default()
        };
        let id = prior.id.known()?;
        self.cloud.update_database(id, &change).await?;
        Ok(plan)
    }

    async fn delete(&self, prior: Database) -> Result<()> {
        match self.cloud.delete_database(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
