//! Offering one implementation of protocol 6 under either protocol's names.

use std::collections::HashMap;
use std::sync::Arc;

use tonic::{Request, Response, Status, async_trait};

use crate::protocol::tfplugin6::provider_server::Provider;
use crate::protocol::{tfplugin5 as v5, tfplugin6 as v6};

type Reply<T> = Result<Response<T>, Status>;

pub(super) struct Version5(pub Arc<dyn Provider>);
pub(super) struct Version6(pub Arc<dyn Provider>);

/// Implements a service by passing calls on: those that have one name in both protocols, then
/// the listed ones under their names in protocol 6. Any other methods follow.
macro_rules! pass_on {
    ($service:path, $version:ty, [$($renamed:tt)*], $($methods:tt)*) => {
        pass_on!(@all $service, $version, [
            upgrade_resource_state => upgrade_resource_state,
            read_resource => read_resource,
            plan_resource_change => plan_resource_change,
            apply_resource_change => apply_resource_change,
            import_resource_state => import_resource_state,
            read_data_source => read_data_source,
            validate_ephemeral_resource_config => validate_ephemeral_resource_config,
            open_ephemeral_resource => open_ephemeral_resource,
            renew_ephemeral_resource => renew_ephemeral_resource,
            close_ephemeral_resource => close_ephemeral_resource,
            $($renamed)*
        ], $($methods)*);
    };
    (@all $service:path, $version:ty, [$($ours:ident => $theirs:ident,)*], $($methods:tt)*) => {
        #[async_trait]
        impl $service for $version {
            $(async fn $ours(&self, request: Request<v6::$theirs::Request>) -> Reply<v6::$theirs::Response> {
                self.0.$theirs(request).await
            })*
            $($methods)*
        }
    };
}

pass_on!(Provider, Version6, [
    get_provider_schema => get_provider_schema,
    validate_provider_config => validate_provider_config,
    validate_resource_config => validate_resource_config,
    validate_data_resource_config => validate_data_resource_config,
    configure_provider => configure_provider,
    stop_provider => stop_provider,
],);

pass_on!(v5::provider_server::Provider, Version5, [
    validate_resource_type_config => validate_resource_config,
    validate_data_source_config => validate_data_resource_config,
    configure => configure_provider,
    stop => stop_provider,
],
    async fn get_schema(
        &self,
        request: Request<v6::get_provider_schema::Request>,
    ) -> Reply<v5::get_provider_schema::Response> {
        Ok(self.0.get_provider_schema(request).await?.map(all_schemas))
    }

    async fn prepare_provider_config(
        &self,
        request: Request<v6::validate_provider_config::Request>,
    ) -> Reply<v5::prepare_provider_config::Response> {
        let prepared_config = request.get_ref().config.clone();
        let validated = self.0.validate_provider_config(request).await?;
        Ok(validated.map(|it| v5::prepare_provider_config::Response {
            prepared_config,
            diagnostics: it.diagnostics,
        }))
    }
);

fn all_schemas(response: v6::get_provider_schema::Response) -> v5::get_provider_schema::Response {
    let each = |all: HashMap<String, v6::Schema>| {
        all.into_iter()
            .map(|(name, it)| (name, schema(it)))
            .collect()
    };
    v5::get_provider_schema::Response {
        provider: response.provider.map(schema),
        resource_schemas: each(response.resource_schemas),
        data_source_schemas: each(response.data_source_schemas),
        ephemeral_resource_schemas: each(response.ephemeral_resource_schemas),
        diagnostics: response.diagnostics,
        server_capabilities: response.server_capabilities,
    }
}

fn schema(schema: v6::Schema) -> v5::Schema {
    v5::Schema {
        version: schema.version,
        block: schema.block.map(block),
    }
}

fn block(block: v6::schema::Block) -> v5::schema::Block {
    v5::schema::Block {
        version: block.version,
        attributes: block.attributes.into_iter().map(attribute).collect(),
        block_types: block.block_types.into_iter().map(nested_block).collect(),
        description: block.description,
        description_kind: block.description_kind,
        deprecated: block.deprecated,
        deprecation_message: block.deprecation_message,
    }
}

fn nested_block(nested: v6::schema::NestedBlock) -> v5::schema::NestedBlock {
    v5::schema::NestedBlock {
        type_name: nested.type_name,
        block: nested.block.map(block),
        nesting: nested.nesting,
        min_items: nested.min_items,
        max_items: nested.max_items,
    }
}

fn attribute(attribute: v6::schema::Attribute) -> v5::schema::Attribute {
    v5::schema::Attribute {
        name: attribute.name,
        r#type: attribute.r#type,
        description: attribute.description,
        required: attribute.required,
        optional: attribute.optional,
        computed: attribute.computed,
        sensitive: attribute.sensitive,
        description_kind: attribute.description_kind,
        deprecated: attribute.deprecated,
        write_only: attribute.write_only,
        deprecation_message: attribute.deprecation_message,
    }
}
