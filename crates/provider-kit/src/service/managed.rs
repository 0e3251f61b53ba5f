//! The calls that carry a managed resource through its life.

use super::{Registry, report};
use crate::lifecycle::{plan, semantic, upgrade};
use crate::protocol::tfplugin6::{
    AttributePath, DynamicValue, apply_resource_change, import_resource_state,
    plan_resource_change, read_resource, upgrade_resource_state,
};
use crate::{AnyValue, Call, Error, Path, Result};

impl Registry {
    pub(super) fn upgrade(&self, request: upgrade_resource_state::Request) -> Result<DynamicValue> {
        let entry = self.resources.get(&request.type_name)?;
        let stored = request.raw_state.unwrap_or_default().json;
        if stored.is_empty() {
            return Err(Error::new(
                "State from Terraform 0.11 or earlier is not supported",
            ));
        }
        let state = upgrade::upgrade(
            &entry.signature.schema,
            &entry.upgraders,
            request.version,
            &stored,
        )?;
        entry.signature.encode_result(&state)
    }

    pub(super) async fn read(&self, request: read_resource::Request) -> Result<DynamicValue> {
        Call::current().data().private = request.private;
        let entry = self.resources.get(&request.type_name)?;
        let prior = entry.signature.decode("prior", request.current_state)?;
        let mut state = entry.instance()?.read(&prior).await?;
        semantic::keep_equivalent(&entry.signature.schema, &prior, &mut state)?;
        entry.signature.encode_result(&state)
    }

    pub(super) async fn plan(
        &self,
        request: plan_resource_change::Request,
    ) -> Result<(DynamicValue, Vec<AttributePath>)> {
        Call::current().data().private = request.prior_private;
        let entry = self.resources.get(&request.type_name)?;
        let signature = &entry.signature;
        let config = signature.decode_config(request.config)?;
        let prior = signature.decode("prior", request.prior_state)?;
        let proposed = signature.decode("proposed", request.proposed_new_state)?;
        if proposed.is_null() {
            return Ok((signature.encode_result(&proposed)?, Vec::new()));
        }
        let mut draft = plan::draft(&signature.schema, config, prior, proposed)?;
        entry.instance()?.modify_plan(&mut draft).await?;
        draft.requires_replace.sort();
        let mut requires_replace: Vec<_> =
            draft.requires_replace.iter().map(Path::to_wire).collect();
        requires_replace.dedup();
        Ok((signature.encode_result(&draft.planned)?, requires_replace))
    }

    pub(super) async fn apply(
        &self,
        request: apply_resource_change::Request,
    ) -> Result<DynamicValue> {
        Call::current().data().private = request.planned_private;
        let entry = self.resources.get(&request.type_name)?;
        let (signature, resource) = (&entry.signature, entry.instance()?);
        signature.decode_config(request.config)?;
        let prior = signature.decode("prior", request.prior_state)?;
        let planned = signature.decode("planned", request.planned_state)?;
        let applied = if planned.is_null() {
            resource.delete(&prior).await.map(|()| AnyValue::Null)
        } else if prior.is_null() {
            resource.create(&planned).await
        } else {
            resource.update(&prior, &planned).await
        };
        let mut state = match applied {
            Ok(state) => state,
            Err(mut error) => {
                let Some(state) = error.state.take() else {
                    return Err(error);
                };
                report(error);
                *state
            }
        };
        // The object exists by now, so its state goes back even if this step fails.
        semantic::keep_equivalent(&signature.schema, &planned, &mut state).unwrap_or_else(report);
        signature.encode_result(&state)
    }

    pub(super) async fn import(
        &self,
        request: import_resource_state::Request,
    ) -> Result<DynamicValue> {
        let entry = self.resources.get(&request.type_name)?;
        let state = entry.instance()?.import(request.id).await?;
        entry.signature.encode_result(&state)
    }
}
