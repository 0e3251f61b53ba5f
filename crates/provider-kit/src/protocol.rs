//! The messages and services of the plugin protocol, generated from this crate's `proto` folder.
//!
//! A provider that is built from [`Resource`](crate::Resource)s never touches them. They are for
//! answering Terraform's calls directly, through [`transport::serve`](crate::transport::serve).

#![allow(missing_docs)]

/// Protocol 6, which Terraform has spoken since 0.15.4.
pub mod tfplugin6 {
    tonic::include_proto!("tfplugin6");
}

pub(crate) mod tfplugin5 {
    #![allow(dead_code, reason = "messages that only hold other messages")]
    tonic::include_proto!("tfplugin5");
}

pub(crate) mod plugin {
    tonic::include_proto!("plugin");
}
