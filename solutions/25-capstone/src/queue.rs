use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Block, Call, Error, Read, Resource, Result, Schema, Set, Value};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Queue {
    id: Value<String>,
    name: Value<String>,
    region: Value<String>,
    owner: Value<String>,
    retention_hours: Value<i64>,
    signing_key: Value<String>,
    signing_key_version: Value<i64>,
    revision: Value<u64>,
    subscription: Set<Subscription>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Subscription {
    url: Value<String>,
    raw: Value<bool>,
}

impl Queue {
    fn spec(&self, signing_key: Option<String>) -> Result<api::QueueSpec> {
        Ok(api::QueueSpec {
            name: self.name.known()?.clone(),
            region: self.region.known()?.clone(),
            owner: self.owner.optional()?.cloned().unwrap_or_default(),
            retention_hours: *self.retention_hours.known()?,
            signing_key,
        })
    }

    /// Sorted, so that two of these can be compared.
    fn subscriptions(&self) -> Result<Vec<api::Subscription>> {
        let mut all = Vec::new();
        for block in self.subscription.items()? {
            all.push(api::Subscription {
                url: block.url.known()?.clone(),
                raw: *block.raw.known()?,
            });
        }
        all.sort();
        Ok(all)
    }

    /// The new state, given the plan or the prior state and the cloud's answer.
    fn refreshed(self, remote: api::Queue) -> Self {
        let subscriptions = remote.subscriptions.into_iter().map(|it| Subscription {
            url: it.url.into(),
            raw: it.raw.into(),
        });
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            region: remote.region.into(),
            // The cloud has no null for an owner, so only Terraform's value can tell null from "".
            owner: if remote.owner.is_empty() && self.owner.is_null() {
                Value::Null
            } else {
                remote.owner.into()
            },
            retention_hours: remote.retention_hours.into(),
            signing_key: Value::Null,
            signing_key_version: self.signing_key_version,
            revision: remote.revision.into(),
            subscription: subscriptions.collect(),
        }
    }
}

pub struct Queues {
    pub cloud: Client,
}

impl Queues {
    /// The second step of Create and Update. `written` is the queue after the first.
    async fn subscribe(&self, plan: Queue, mut written: api::Queue) -> Result<Queue> {
        let wanted = plan.subscriptions()?;
        written.subscriptions.sort();
        if written.subscriptions == wanted {
            return Ok(plan.refreshed(written));
        }
        match self
            .cloud
            .set_queue_subscriptions(&written.id, &wanted)
            .await
        {
            Ok(remote) => Ok(plan.refreshed(remote)),
            // The first step did happen, and Terraform must hear of it.
            Err(error) => Err(Error::from(error).with_state(&plan.refreshed(written))),
        }
    }
}

impl Resource for Queues {
    const NAME: &str = "practice_queue";
    type Model = Queue;

    fn schema() -> Schema {
        let same_address = |a: &String, b: &String| a.to_lowercase() == b.to_lowercase();
        let owner = Attribute::string().optional();
        let retention = Attribute::number().optional().computed().default(24);
        let signing_key = Attribute::string().optional().sensitive().write_only();
        let raw = Attribute::bool().optional().computed().default(false);
        let subscription = Schema::new()
            .attribute("url", Attribute::string().required())
            .attribute("raw", raw);
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("region", Attribute::string().required().requires_replace())
            .attribute("owner", owner.semantic_equality(same_address))
            .attribute("retention_hours", retention.validate(within_two_weeks))
            .attribute("signing_key", signing_key)
            .attribute("signing_key_version", Attribute::number().optional())
            .attribute("revision", Attribute::number().computed())
            .block("subscription", Block::set(subscription))
    }

    async fn create(&self, plan: Queue) -> Result<Queue> {
        let spec = plan.spec(Some(configured_key()?))?;
        match self.cloud.create_queue(&spec).await {
            Ok(created) => self.subscribe(plan, created).await,
            Err(ApiError::Conflict(_)) => Err(already_exists(&spec.name)),
            Err(error) => Err(error.into()),
        }
    }

    async fn read(&self, prior: Queue) -> Result<Read<Queue>> {
        match self.cloud.queue(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(prior.refreshed(remote))),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Queue, plan: Queue) -> Result<Queue> {
        let is_rotating = plan.signing_key_version != prior.signing_key_version;
        let spec = plan.spec(is_rotating.then(configured_key).transpose()?)?;
        let updated = self.cloud.update_queue(prior.id.known()?, &spec).await?;
        self.subscribe(plan, updated).await
    }

    async fn delete(&self, prior: Queue) -> Result<()> {
        match self.cloud.delete_queue(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    async fn import(&self, id: String) -> Result<Queue> {
        Ok(Queue {
            id: id.into(),
            ..Queue::default()
        })
    }
}

/// The key is null in every plan, so it comes from the configuration. Empty means none.
fn configured_key() -> Result<String> {
    let config: Queue = Call::current().config()?;
    Ok(config.signing_key.optional()?.cloned().unwrap_or_default())
}

fn within_two_weeks(hours: &Value<i64>) -> Result<()> {
    if hours.as_known().is_some_and(|it| !(1..=336).contains(it)) {
        return Err(Error::new("Invalid retention").detail("Use from 1 to 336 hours."));
    }
    Ok(())
}

fn already_exists(name: &str) -> Error {
    let advice = format!(
        "The name {name:?} is taken. Choose another, or, if that queue is yours to manage, \
         import it by its ID."
    );
    Error::new("Queue already exists").detail(advice).at("name")
}
