mod regions;

use std::process::ExitCode;

use practice_provider::Practice;
use provider_kit::Server;

// ANCHOR: main
fn main() -> ExitCode {
    Server::<Practice>::new()
        .data_source(|provider| regions::RegionList {
            cloud: provider.cloud(),
        })
        .serve()
}
// ANCHOR_END: main
