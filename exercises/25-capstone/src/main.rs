mod queue;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

fn main() -> ExitCode {
    Server::<Practice>::new()
        .resource(|provider| queue::Queues {
            cloud: provider.cloud(),
        })
        .serve()
}
