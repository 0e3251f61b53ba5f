use practice_cloud::Client;
use provider_kit::protocol::tfplugin6::apply_resource_change as apply;
use provider_kit::protocol::tfplugin6::plan_resource_change as plan;
use rmpv::Value;
use tonic::Status;

use crate::{bucket, wire};

// TODO: answer both calls, for a create, a rename, a new region and a destroy.
pub fn plan(request: plan::Request) -> Result<plan::Response, Status> {
    let proposed = wire::decode(request.proposed_new_state)?;
    Ok(plan::Response {
        planned_state: wire::encode(&proposed),
        ..Default::default()
    })
}

pub async fn apply(cloud: &Client, request: apply::Request) -> Result<apply::Response, Status> {
    let planned: Value = wire::decode(request.planned_state)?;
    let name = wire::text(&planned, "name")?;
    let state = bucket::create(cloud, name, wire::text(&planned, "region")?)
        .await
        .map_err(|error| Status::internal(error.to_string()))?;
    Ok(apply::Response {
        new_state: wire::encode(&state),
        ..Default::default()
    })
}
