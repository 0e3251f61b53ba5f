mod crud;
mod quota;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

fn main() -> ExitCode {
    Server::<Practice>::new()
        .resource(|provider| crud::Quotas {
            cloud: provider.cloud(),
        })
        .serve()
}
