use std::collections::BTreeMap;

use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, AttributePlan, Map, Read, Resource, Result, Schema, Type, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Database {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    bootstrap: Map<String>,
    host: Value<String>,
}

/// Plans the value that the state has, whatever the configuration says by now.
fn create_only(plan: &mut AttributePlan<BTreeMap<String, Value<String>>>) -> Result<()> {
    // A new object has no prior value, and neither has one that was imported.
    if !plan.prior.is_null() {
        plan.planned = plan.prior.clone();
    }
    Ok(())
}

pub struct Databases {
    pub cloud: Client,
}

impl Resource for Databases {
    const NAME: &str = "practice_database";
    type Model = Database;

    fn schema() -> Schema {
        let bootstrap = Attribute::map(Type::String)
            .required()
            .sensitive()
            .modify_plan(create_only);
        // An edit to `bootstrap` makes this unknown before any modifier runs.
        let host = Attribute::string().computed().use_state_for_unknown();
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("region", Attribute::string().required().requires_replace())
            .attribute("bootstrap", bootstrap)
            .attribute("host", host)
    }

    // This chapter's cloud has a database ready at once, which spares it chapter 8's waiting.
    async fn create(&self, plan: Database) -> Result<Database> {
        let request = api::NewDatabase {
            name: plan.name.known()?.clone(),
            region: Some(plan.region.known()?.clone()),
            bootstrap: plan.bootstrap.entries()?,
            ..Default::default()
        };
        let created = self.cloud.create_database(&request).await?;
        Ok(Database {
            id: created.id.into(),
            host: created.host.into(),
            ..plan
        })
    }

    async fn read(&self, prior: Database) -> Result<Read<Database>> {
        match self.cloud.database(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(Database {
                id: remote.id.into(),
                name: remote.name.into(),
                region: remote.region.into(),
                // The cloud never returns it, so the state has the only copy.
                bootstrap: prior.bootstrap,
                host: remote.host.into(),
            })),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Database, plan: Database) -> Result<Database> {
        let change = api::DatabaseChange {
            name: Some(plan.name.known()?.clone()),
            ..Default::default()
        };
        let id = prior.id.known()?;
        let updated = self.cloud.update_database(id, &change).await?;
        Ok(Database {
            host: updated.host.into(),
            ..plan
        })
    }

    async fn delete(&self, prior: Database) -> Result<()> {
        match self.cloud.delete_database(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Database> {
        Ok(Database {
            id: id.into(),
            ..Default::default()
        })
    }
}
