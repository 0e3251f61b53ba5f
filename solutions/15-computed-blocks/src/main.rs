mod balancer;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::{Protocol, Server};

fn main() -> ExitCode {
    Server::<Practice>::new()
        .resource(|provider| balancer::Balancers {
            cloud: provider.cloud(),
        })
        .protocol(Protocol::V5)
        .serve()
}
