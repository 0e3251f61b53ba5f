//! Protocol 6's calls, each from its request to its response.

use tonic::{Request, Response, Status, async_trait};

use super::{Purpose, Service};
use crate::Result;
use crate::lifecycle::semantic;
use crate::protocol::tfplugin6::provider_server::Provider;
use crate::protocol::tfplugin6::*;

type Reply<T> = Result<Response<T>, Status>;

/// MessagePack's null.
const NIL: [u8; 1] = [0xc0];

fn purpose(rpc: &'static str, verb: &'static str, type_name: &str) -> Purpose {
    Purpose {
        rpc,
        verb,
        type_name: type_name.to_owned(),
    }
}

fn null() -> DynamicValue {
    DynamicValue {
        msgpack: NIL.to_vec(),
        json: Vec::new(),
    }
}

fn is_null(value: Option<&DynamicValue>) -> bool {
    value.is_none_or(|value| value.msgpack == NIL)
}

#[async_trait]
impl Provider for Service {
    async fn get_provider_schema(
        &self,
        _: Request<get_provider_schema::Request>,
    ) -> Reply<get_provider_schema::Response> {
        let answer = self
            .answer(
                purpose("GetProviderSchema", "describe", ""),
                |registry| async move {
                    Ok(get_provider_schema::Response {
                        provider: Some(registry.provider.schema.to_wire()),
                        resource_schemas: registry.resources.schemas(),
                        data_source_schemas: registry.data_sources.schemas(),
                        ephemeral_resource_schemas: registry.ephemeral_resources.schemas(),
                        diagnostics: Vec::new(),
                        server_capabilities: Some(ServerCapabilities {
                            plan_destroy: false,
                            get_provider_schema_optional: true,
                        }),
                    })
                },
            )
            .await;
        Ok(Response::new(get_provider_schema::Response {
            diagnostics: answer.diagnostics,
            ..answer.value.unwrap_or_default()
        }))
    }

    async fn validate_provider_config(
        &self,
        request: Request<validate_provider_config::Request>,
    ) -> Reply<validate_provider_config::Response> {
        let config = request.into_inner().config;
        let diagnostics = self
            .answer(
                purpose("ValidateProviderConfig", "validate", ""),
                |registry| async move { registry.provider.validate(config, true) },
            )
            .await
            .diagnostics;
        Ok(Response::new(validate_provider_config::Response {
            diagnostics,
        }))
    }

    async fn configure_provider(
        &self,
        request: Request<configure_provider::Request>,
    ) -> Reply<configure_provider::Response> {
        let config = request.into_inner().config;
        let diagnostics = self
            .answer(
                purpose("ConfigureProvider", "configure", ""),
                |registry| async move {
                    registry
                        .configure(registry.provider.decode_config(config)?)
                        .await
                },
            )
            .await
            .diagnostics;
        Ok(Response::new(configure_provider::Response { diagnostics }))
    }

    async fn stop_provider(
        &self,
        _: Request<stop_provider::Request>,
    ) -> Reply<stop_provider::Response> {
        self.answer(purpose("StopProvider", "stop", ""), |_| async { Ok(()) })
            .await;
        self.stop.cancel();
        Ok(Response::new(stop_provider::Response::default()))
    }

    async fn validate_resource_config(
        &self,
        request: Request<validate_resource_config::Request>,
    ) -> Reply<validate_resource_config::Response> {
        let request = request.into_inner();
        let purpose = purpose("ValidateResourceConfig", "validate", &request.type_name);
        let capabilities = request.client_capabilities.unwrap_or_default();
        let diagnostics = self
            .answer(purpose, |registry| async move {
                let signature = &registry.resources.get(&request.type_name)?.signature;
                signature.validate(request.config, capabilities.write_only_attributes_allowed)
            })
            .await
            .diagnostics;
        Ok(Response::new(validate_resource_config::Response {
            diagnostics,
        }))
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<upgrade_resource_state::Request>,
    ) -> Reply<upgrade_resource_state::Response> {
        let request = request.into_inner();
        let purpose = purpose(
            "UpgradeResourceState",
            "upgrade the state of",
            &request.type_name,
        );
        let answer = self
            .answer(purpose, |registry| async move { registry.upgrade(request) })
            .await;
        Ok(Response::new(upgrade_resource_state::Response {
            upgraded_state: answer.value,
            diagnostics: answer.diagnostics,
        }))
    }

    async fn read_resource(
        &self,
        request: Request<read_resource::Request>,
    ) -> Reply<read_resource::Response> {
        let request = request.into_inner();
        let purpose = purpose("ReadResource", "read", &request.type_name);
        let answer = self
            .answer(
                purpose,
                |registry| async move { registry.read(request).await },
            )
            .await;
        Ok(Response::new(read_resource::Response {
            new_state: answer.value,
            diagnostics: answer.diagnostics,
            private: answer.private,
        }))
    }

    async fn plan_resource_change(
        &self,
        request: Request<plan_resource_change::Request>,
    ) -> Reply<plan_resource_change::Response> {
        let request = request.into_inner();
        let purpose = purpose("PlanResourceChange", "plan", &request.type_name);
        let answer = self
            .answer(
                purpose,
                |registry| async move { registry.plan(request).await },
            )
            .await;
        let (planned_state, requires_replace) = answer.value.unzip();
        Ok(Response::new(plan_resource_change::Response {
            planned_state,
            requires_replace: requires_replace.unwrap_or_default(),
            planned_private: answer.private,
            diagnostics: answer.diagnostics,
            legacy_type_system: self.legacy_type_system,
        }))
    }

    async fn apply_resource_change(
        &self,
        request: Request<apply_resource_change::Request>,
    ) -> Reply<apply_resource_change::Response> {
        let request = request.into_inner();
        let verb = if is_null(request.planned_state.as_ref()) {
            "delete"
        } else if is_null(request.prior_state.as_ref()) {
            "create"
        } else {
            "update"
        };
        let purpose = purpose("ApplyResourceChange", verb, &request.type_name);
        let answer = self
            .answer(
                purpose,
                |registry| async move { registry.apply(request).await },
            )
            .await;
        Ok(Response::new(apply_resource_change::Response {
            // Beside an error, null makes Terraform keep the prior state.
            new_state: Some(answer.value.unwrap_or_else(null)),
            private: answer.private,
            diagnostics: answer.diagnostics,
            legacy_type_system: self.legacy_type_system,
        }))
    }

    async fn import_resource_state(
        &self,
        request: Request<import_resource_state::Request>,
    ) -> Reply<import_resource_state::Response> {
        let request = request.into_inner();
        let type_name = request.type_name.clone();
        let purpose = purpose("ImportResourceState", "import", &type_name);
        let answer = self
            .answer(
                purpose,
                |registry| async move { registry.import(request).await },
            )
            .await;
        let imported = answer
            .value
            .map(|state| import_resource_state::ImportedResource {
                type_name,
                state: Some(state),
                private: answer.private,
            });
        Ok(Response::new(import_resource_state::Response {
            imported_resources: imported.into_iter().collect(),
            diagnostics: answer.diagnostics,
        }))
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<validate_data_resource_config::Request>,
    ) -> Reply<validate_data_resource_config::Response> {
        let request = request.into_inner();
        let purpose = purpose("ValidateDataResourceConfig", "validate", &request.type_name);
        let diagnostics = self
            .answer(purpose, |registry| async move {
                let entry = registry.data_sources.get(&request.type_name)?;
                entry.signature.validate(request.config, true)
            })
            .await
            .diagnostics;
        Ok(Response::new(validate_data_resource_config::Response {
            diagnostics,
        }))
    }

    async fn read_data_source(
        &self,
        request: Request<read_data_source::Request>,
    ) -> Reply<read_data_source::Response> {
        let request = request.into_inner();
        let purpose = purpose("ReadDataSource", "read", &request.type_name);
        let answer = self
            .answer(purpose, |registry| async move {
                let entry = registry.data_sources.get(&request.type_name)?;
                let config = entry.signature.decode_config(request.config)?;
                let mut state = entry.instance()?.read(&config).await?;
                semantic::keep_equivalent(&entry.signature.schema, &config, &mut state)?;
                entry.signature.encode_result(&state)
            })
            .await;
        Ok(Response::new(read_data_source::Response {
            state: answer.value,
            diagnostics: answer.diagnostics,
        }))
    }

    async fn validate_ephemeral_resource_config(
        &self,
        request: Request<validate_ephemeral_resource_config::Request>,
    ) -> Reply<validate_ephemeral_resource_config::Response> {
        let request = request.into_inner();
        let purpose = purpose(
            "ValidateEphemeralResourceConfig",
            "validate",
            &request.type_name,
        );
        let diagnostics = self
            .answer(purpose, |registry| async move {
                let entry = registry.ephemeral_resources.get(&request.type_name)?;
                entry.signature.validate(request.config, true)
            })
            .await
            .diagnostics;
        Ok(Response::new(
            validate_ephemeral_resource_config::Response { diagnostics },
        ))
    }

    async fn open_ephemeral_resource(
        &self,
        request: Request<open_ephemeral_resource::Request>,
    ) -> Reply<open_ephemeral_resource::Response> {
        let request = request.into_inner();
        let purpose = purpose("OpenEphemeralResource", "open", &request.type_name);
        let answer = self
            .answer(purpose, |registry| async move {
                let entry = registry.ephemeral_resources.get(&request.type_name)?;
                let config = entry.signature.decode_config(request.config)?;
                let opened = entry.instance()?.open(&config).await?;
                Ok(open_ephemeral_resource::Response {
                    diagnostics: Vec::new(),
                    renew_at: opened.renew_at.map(Into::into),
                    result: Some(entry.signature.encode_result(&opened.result)?),
                    private: Some(opened.private),
                })
            })
            .await;
        Ok(Response::new(open_ephemeral_resource::Response {
            diagnostics: answer.diagnostics,
            ..answer.value.unwrap_or_default()
        }))
    }

    async fn renew_ephemeral_resource(
        &self,
        request: Request<renew_ephemeral_resource::Request>,
    ) -> Reply<renew_ephemeral_resource::Response> {
        let request = request.into_inner();
        let purpose = purpose("RenewEphemeralResource", "renew", &request.type_name);
        let answer = self
            .answer(purpose, |registry| async move {
                let entry = registry.ephemeral_resources.get(&request.type_name)?;
                entry.instance()?.renew(request.private()).await
            })
            .await;
        let (renew_at, private) = answer.value.unzip();
        Ok(Response::new(renew_ephemeral_resource::Response {
            diagnostics: answer.diagnostics,
            renew_at: renew_at.flatten().map(Into::into),
            private,
        }))
    }

    async fn close_ephemeral_resource(
        &self,
        request: Request<close_ephemeral_resource::Request>,
    ) -> Reply<close_ephemeral_resource::Response> {
        let request = request.into_inner();
        let purpose = purpose("CloseEphemeralResource", "close", &request.type_name);
        let diagnostics = self
            .answer(purpose, |registry| async move {
                let entry = registry.ephemeral_resources.get(&request.type_name)?;
                entry.instance()?.close(request.private()).await
            })
            .await
            .diagnostics;
        Ok(Response::new(close_ephemeral_resource::Response {
            diagnostics,
        }))
    }
}
