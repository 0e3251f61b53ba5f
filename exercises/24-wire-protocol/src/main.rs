#![allow(dead_code, reason = "some helpers wait for change.rs to call them")]

mod bucket;
mod change;
mod service;
mod wire;

use std::process::ExitCode;

use provider_kit::{Protocol, transport};

fn main() -> ExitCode {
    transport::serve(Protocol::V6, service::Practice::default())
}
