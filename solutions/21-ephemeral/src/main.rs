mod bucket;
mod lease;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

fn main() -> ExitCode {
    Server::<Practice>::new()
        .ephemeral_resource(|provider| lease::Leases {
            cloud: provider.cloud(),
        })
        .resource(|provider| bucket::Buckets {
            cloud: provider.cloud(),
        })
        .serve()
}
