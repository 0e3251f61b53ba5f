use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, AttributePlan, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Disk {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    zone: Value<String>,
    size: Value<u32>,
}

impl From<api::Disk> for Disk {
    fn from(remote: api::Disk) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            region: remote.region.into(),
            zone: remote.zone.into(),
            size: remote.size.into(),
        }
    }
}

pub struct Disks {
    pub cloud: Client,
}

impl Resource for Disks {
    const NAME: &str = "practice_disk";
    type Model = Disk;

    fn schema() -> Schema {
        let name = Attribute::string().required();
        let region = Attribute::string().required().requires_replace();
        // Left unknown in an update, the zone would count as changed.
        let zone = Attribute::string()
            .optional()
            .computed()
            .use_state_for_unknown()
            .requires_replace();
        let size = Attribute::number()
            .required()
            .modify_plan(replace_if_smaller);
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", name)
            .attribute("region", region)
            .attribute("zone", zone)
            .attribute("size", size)
    }

    async fn create(&self, plan: Disk) -> Result<Disk> {
        let request = api::NewDisk {
            name: plan.name.known()?.clone(),
            region: plan.region.known()?.clone(),
            zone: plan.zone.as_known().cloned(),
            size: *plan.size.known()?,
        };
        match self.cloud.create_disk(&request).await {
            Ok(created) => Ok(created.into()),
            Err(ApiError::Conflict(_)) => Err(already_exists(&request.name)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, prior: Disk) -> Result<Read<Disk>> {
        match self.cloud.disk(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(remote.into())),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Disk, plan: Disk) -> Result<Disk> {
        let change = api::DiskChange {
            name: plan.name.known()?.clone(),
            size: *plan.size.known()?,
        };
        let updated = self.cloud.update_disk(prior.id.known()?, &change).await?;
        Ok(updated.into())
    }

    async fn delete(&self, prior: Disk) -> Result<()> {
        match self.cloud.delete_disk(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Disk> {
        Ok(Disk {
            id: id.into(),
            ..Disk::default()
        })
    }
}

fn replace_if_smaller(plan: &mut AttributePlan<u32>) -> Result<()> {
    plan.requires_replace |= match (&plan.prior, &plan.planned) {
        (Value::Known(prior), Value::Known(planned)) => planned < prior,
        // It may turn out smaller, and an update cannot become a replacement during apply.
        (Value::Known(_), Value::Unknown) => true,
        _ => false,
    };
    Ok(())
}

fn already_exists(name: &str) -> Error {
    let advice = format!(
        "The name {name:?} is taken. Choose another, or import that disk. \
         With create_before_destroy, a replacement needs a new name."
    );
    Error::new("Disk already exists").detail(advice).at("name")
}
