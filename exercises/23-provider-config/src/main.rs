mod link;
mod provider;

use std::process::ExitCode;

use provider_kit::Server;

fn main() -> ExitCode {
    Server::<provider::Practice>::new()
        .resource(|provider| link::Links {
            provider: provider.clone(),
        })
        .serve()
}
