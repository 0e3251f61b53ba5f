mod link;
mod peer;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

fn main() -> ExitCode {
    Server::<Practice>::new()
        .data_source(|provider| peer::Peers {
            cloud: provider.cloud(),
        })
        .resource(|_| link::Links)
        .serve()
}
