//! The release before chapter 19's: a metric's `fields` are a set, and its schema has version 0.
//!
//! It stands for a program that users have installed, so the state that it writes must never
//! change. That is why it shares no code with a chapter.

#![warn(missing_docs)]

mod fields;
mod metric;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

/// Runs the provider.
pub fn serve() -> ExitCode {
    Server::<Practice>::new()
        .resource(|provider| metric::Metrics {
            cloud: provider.cloud(),
        })
        .serve()
}
