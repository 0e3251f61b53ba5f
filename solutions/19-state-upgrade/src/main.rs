mod fields;
mod metric;
mod upgrade;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

fn main() -> ExitCode {
    Server::<Practice>::new()
        .resource(|provider| metric::Metrics {
            cloud: provider.cloud(),
        })
        .serve()
}
