use practice_cloud::Client;
use provider_kit::{Attribute, Error, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

// TODO: make this the whole of `practice_queue`, as the chapter's table describes it.
#[derive(Deserialize, Serialize)]
pub struct Queue {
    id: Value<String>,
    name: Value<String>,
}

pub struct Queues {
    #[allow(dead_code, reason = "nothing calls the cloud yet")]
    pub cloud: Client,
}

impl Resource for Queues {
    const NAME: &str = "practice_queue";
    type Model = Queue;

    fn schema() -> Schema {
        Schema::new()
            .attribute("id", Attribute::string().computed())
            .attribute("name", Attribute::string().required())
    }

    async fn create(&self, _plan: Queue) -> Result<Queue> {
        Err(Error::new("Create is not written yet"))
    }

    async fn read(&self, _prior: Queue) -> Result<Read<Queue>> {
        Err(Error::new("Read is not written yet"))
    }

    async fn update(&self, _prior: Queue, _plan: Queue) -> Result<Queue> {
        Err(Error::new("Update is not written yet"))
    }

    async fn delete(&self, _prior: Queue) -> Result<()> {
        Err(Error::new("Delete is not written yet"))
    }
}
