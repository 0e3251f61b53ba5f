use practice_cloud::{self as api, ApiError, Client};
use provider_kit::{Attribute, Read, Resource, Result, Schema, Value};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Policy {
    id: Value<String>,
    name: Value<String>,
    owner: Value<String>,
    document: Value<String>,
}

impl Policy {
    fn spec(&self) -> Result<api::PolicySpec> {
        Ok(api::PolicySpec {
            name: self.name.known()?.clone(),
            owner: self.owner.known()?.clone(),
            document: self.document.known()?.clone(),
        })
    }
}

impl From<api::Policy> for Policy {
    fn from(remote: api::Policy) -> Self {
        Self {
            id: remote.id.into(),
            name: remote.name.into(),
            owner: remote.owner.into(),
            document: remote.document.into(),
        }
    }
}

/// Layout, escapes and the order of keys mean nothing. All else in a document does.
fn same_json(ours: &str, theirs: &str) -> bool {
    let parse = serde_json::from_str::<serde_json::Value>;
    match (parse(ours), parse(theirs)) {
        (Ok(ours), Ok(theirs)) => ours == theirs,
        _ => false,
    }
}

pub struct Policies {
    pub cloud: Client,
}

impl Resource for Policies {
    const NAME: &str = "practice_policy";
    type Model = Policy;

    fn schema() -> Schema {
        let owner = Attribute::string()
            .required()
            .semantic_equality(|ours: &String, theirs| ours.eq_ignore_ascii_case(theirs));
        let document = Attribute::string()
            .required()
            .semantic_equality(|ours: &String, theirs| same_json(ours, theirs));
        Schema::new()
            .attribute("id", Attribute::string().computed().use_state_for_unknown())
            .attribute("name", Attribute::string().required())
            .attribute("owner", owner)
            .attribute("document", document)
    }

    async fn create(&self, plan: Policy) -> Result<Policy> {
        Ok(self.cloud.create_policy(&plan.spec()?).await?.into())
    }

    async fn read(&self, prior: Policy) -> Result<Read<Policy>> {
        match self.cloud.policy(prior.id.known()?).await {
            Ok(remote) => Ok(Read::Found(remote.into())),
            Err(ApiError::NotFound) => Ok(Read::Gone),
            Err(error) => Err(error.into()),
        }
    }

    async fn update(&self, prior: Policy, plan: Policy) -> Result<Policy> {
        let id = prior.id.known()?;
        Ok(self.cloud.update_policy(id, &plan.spec()?).await?.into())
    }

    async fn delete(&self, prior: Policy) -> Result<()> {
        match self.cloud.delete_policy(prior.id.known()?).await {
            Ok(()) | Err(ApiError::NotFound) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}
