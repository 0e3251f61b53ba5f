use practice_cloud::Client;
use provider_kit::{Attribute, DataSource, Result, Schema, Set, Type};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Regions {
    names: Set<String>,
}

pub struct RegionList {
    pub cloud: Client,
}

impl DataSource for RegionList {
    const NAME: &str = "practice_regions";
    type Model = Regions;

    fn schema() -> Schema {
        Schema::new().attribute("names", Attribute::set(Type::String).computed())
    }

    async fn read(&self, _config: Regions) -> Result<Regions> {
        // TODO: answer with the name of every region that the cloud has.
        let _ = &self.cloud;
        Ok(Regions {
            names: Set::Known(Vec::new()),
        })
    }
}
