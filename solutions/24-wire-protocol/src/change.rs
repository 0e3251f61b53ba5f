use practice_cloud::Client;
use provider_kit::protocol::tfplugin6::apply_resource_change as apply;
use provider_kit::protocol::tfplugin6::plan_resource_change as plan;
use rmpv::Value;
use tonic::Status;

use crate::{bucket, wire};

pub fn plan(request: plan::Request) -> Result<plan::Response, Status> {
    let prior = wire::decode(request.prior_state)?;
    let proposed = wire::decode(request.proposed_new_state)?;
    let mut response = plan::Response::default();
    if proposed.is_nil() {
        response.planned_state = wire::encode(&Value::Nil);
        return Ok(response);
    }

    let (name, region) = (proposed["name"].clone(), proposed["region"].clone());
    if !prior.is_nil() && region != prior["region"] {
        response.requires_replace = vec![wire::path("region")];
    }
    let id = if prior.is_nil() {
        unknown()
    } else {
        prior["id"].clone()
    };
    // Every extension is an unknown, whatever its code.
    let url = if name.is_ext() || region.is_ext() {
        unknown()
    } else {
        bucket::url(
            wire::text(&proposed, "name")?,
            wire::text(&proposed, "region")?,
        )
    };
    response.planned_state = wire::encode(&bucket::object(id, name, region, url));
    Ok(response)
}

pub async fn apply(cloud: &Client, request: apply::Request) -> Result<apply::Response, Status> {
    let prior = wire::decode(request.prior_state)?;
    let planned = wire::decode(request.planned_state)?;
    let (id, name) = (wire::text(&prior, "id"), wire::text(&planned, "name"));
    let outcome = if planned.is_nil() {
        bucket::delete(cloud, id?).await.map(|()| Value::Nil)
    } else if prior.is_nil() {
        bucket::create(cloud, name?, wire::text(&planned, "region")?).await
    } else {
        bucket::rename(cloud, id?, name?).await
    };

    let mut response = apply::Response::default();
    match outcome {
        Ok(state) => response.new_state = wire::encode(&state),
        Err(error) => {
            response.new_state = wire::encode(&prior);
            response.diagnostics = vec![wire::diagnostic("Cannot change bucket", error)];
        }
    }
    Ok(response)
}

fn unknown() -> Value {
    Value::Ext(0, vec![0])
}
