use std::time::Duration;

use practice_cloud::{self as api, ApiError, Client, DatabaseStatus};
use provider_kit::{Error, Read, Resource, Result, Schema};
use tokio::time::sleep;

use crate::model::{self, Database};

/// A real API needs seconds here, and a pause that grows.
const PAUSE: Duration = Duration::from_millis(100);

pub struct Databases {
    pub cloud: Client,
}

// TODO: wherever `create` or `update` is cut short, end in time, and leave Terraform
// knowing what exists.
impl Databases {
    async fn order(&self, plan: &Database) -> Result<api::Database> {
        let request = api::NewDatabase {
            name: plan.name.known()?.clone(),
            size: Some(plan.size.known()?.clone()),
            backups: *plan.backups.known()?,
            ..Default::default()
        };
        Ok(self.cloud.create_database(&request).await?)
    }

    async fn wait_until_ready(&self, id: &str) -> Result<api::Database> {
        loop {
            match self.cloud.database(id).await {
                Ok(remote) => match remote.status {
                    DatabaseStatus::Creating => {}
                    DatabaseStatus::Ready => return Ok(remote),
                    DatabaseStatus::Failed => return Err(Error::new("Database failed to start")),
                },
                Err(error) => return Err(error.into()),
            }
            sleep(PAUSE).await;
        }
    }
}

impl Resource for Databases {
    const NAME: &str = "practice_database";
    type Model = Database;

    fn schema() -> Schema {
        model::schema()
    }

    async fn create(&self, plan: Database) -> Result<Database> {
        let id = self.order(&plan).await?.id;
        let ready = self.wait_until_ready(&id).await?;
        let state = Database {
            id: id.into(),
            ..plan
        };
        Ok(state.refreshed(ready))
    }

    async fn read(&self, prior: Database) -> Result<Read<Database>> {
        match self.cloud.database(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Database, plan: Database) -> Result<Database> {
        let id = prior.id.known()?;
        let change = api::DatabaseChange {
            name: Some(plan.name.known()?.clone()),
            size: Some(plan.size.known()?.clone()),
            ..Default::default()
        };
        self.cloud.update_database(id, &change).await?;
        if plan.backups != prior.backups {
            let enabled = *plan.backups.known()?;
            if let Err(error) = self.cloud.set_database_backups(id, enabled).await {
                return Err(Error::from(error).with_state(&plan));
            }
        }
        Ok(plan)
    }

    async fn delete(&self, prior: Database) -> Result<()> {
        match self.cloud.delete_database(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
