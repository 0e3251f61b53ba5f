//! The gRPC service. A call that is left out answers "unimplemented".

use std::collections::BTreeMap;
use std::env;
use std::sync::OnceLock;

use practice_cloud::{Client, ENDPOINT_VARIABLE, TOKEN_VARIABLE};
use provider_kit::protocol::tfplugin6::provider_server::Provider;
use provider_kit::protocol::tfplugin6::{
    Schema, ServerCapabilities, apply_resource_change, configure_provider, get_provider_schema,
    plan_resource_change, read_resource, schema, stop_provider, upgrade_resource_state,
    validate_provider_config, validate_resource_config,
};
use rmpv::Value;
use tonic::{Request, Response, Status};

use crate::{bucket, change, wire};

type Reply<T> = Result<Response<T>, Status>;

#[derive(Default)]
pub struct Practice {
    cloud: OnceLock<Client>,
}

impl Practice {
    fn cloud(&self) -> Result<&Client, Status> {
        let cloud = self.cloud.get();
        cloud.ok_or_else(|| Status::failed_precondition("the provider is not configured"))
    }
}

#[tonic::async_trait]
impl Provider for Practice {
    async fn get_provider_schema(
        &self,
        _: Request<get_provider_schema::Request>,
    ) -> Reply<get_provider_schema::Response> {
        Ok(Response::new(get_provider_schema::Response {
            provider: Some(Schema {
                version: 0,
                block: Some(schema::Block::default()),
            }),
            resource_schemas: [("practice_bucket".to_owned(), bucket::schema())].into(),
            server_capabilities: Some(ServerCapabilities {
                plan_destroy: true,
                ..Default::default()
            }),
            ..Default::default()
        }))
    }

    async fn validate_provider_config(
        &self,
        _: Request<validate_provider_config::Request>,
    ) -> Reply<validate_provider_config::Response> {
        Ok(Response::new(Default::default()))
    }

    async fn validate_resource_config(
        &self,
        _: Request<validate_resource_config::Request>,
    ) -> Reply<validate_resource_config::Response> {
        Ok(Response::new(Default::default()))
    }

    async fn configure_provider(
        &self,
        _: Request<configure_provider::Request>,
    ) -> Reply<configure_provider::Response> {
        let mut response = configure_provider::Response::default();
        if let (Ok(endpoint), Ok(token)) = (env::var(ENDPOINT_VARIABLE), env::var(TOKEN_VARIABLE)) {
            self.cloud.get_or_init(|| Client::new(&endpoint, &token));
        } else {
            let cure = format!("Set {ENDPOINT_VARIABLE} and {TOKEN_VARIABLE}.");
            response.diagnostics = vec![wire::diagnostic("No cloud to call", cure)];
        }
        Ok(Response::new(response))
    }

    /// The state file holds JSON, and Terraform asks for it as MessagePack before any other use.
    async fn upgrade_resource_state(
        &self,
        request: Request<upgrade_resource_state::Request>,
    ) -> Reply<upgrade_resource_state::Response> {
        let json = request.into_inner().raw_state.unwrap_or_default().json;
        let stored: BTreeMap<String, Option<String>> = serde_json::from_slice(&json)
            .map_err(|error| Status::invalid_argument(format!("not a bucket's state: {error}")))?;
        let [id, name, region, url] = ["id", "name", "region", "url"]
            .map(|key| stored.get(key).cloned().flatten())
            .map(|text| text.map_or(Value::Nil, Value::from));
        Ok(Response::new(upgrade_resource_state::Response {
            upgraded_state: wire::encode(&bucket::object(id, name, region, url)),
            ..Default::default()
        }))
    }

    async fn read_resource(
        &self,
        request: Request<read_resource::Request>,
    ) -> Reply<read_resource::Response> {
        let prior = wire::decode(request.into_inner().current_state)?;
        let mut response = read_resource::Response::default();
        match bucket::read(self.cloud()?, wire::text(&prior, "id")?).await {
            Ok(state) => response.new_state = wire::encode(&state),
            Err(error) => {
                response.diagnostics = vec![wire::diagnostic("Cannot read bucket", error)]
            }
        }
        Ok(Response::new(response))
    }

    // ANCHOR: plan
    async fn plan_resource_change(
        &self,
        request: Request<plan_resource_change::Request>,
    ) -> Reply<plan_resource_change::Response> {
        change::plan(request.into_inner()).map(Response::new)
    }
    // ANCHOR_END: plan

    async fn apply_resource_change(
        &self,
        request: Request<apply_resource_change::Request>,
    ) -> Reply<apply_resource_change::Response> {
        let response = change::apply(self.cloud()?, request.into_inner()).await;
        response.map(Response::new)
    }

    /// Each change is one short request, which is safest left to finish.
    async fn stop_provider(
        &self,
        _: Request<stop_provider::Request>,
    ) -> Reply<stop_provider::Response> {
        Ok(Response::new(Default::default()))
    }
}
