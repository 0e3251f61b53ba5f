//! Runs the practice cloud, to try the provider by hand. Ctrl-C ends it, and all that is in it.

use practice_cloud::Cloud;
use provider::{ENDPOINT_VARIABLE, TOKEN_VARIABLE};

fn main() -> std::io::Result<()> {
    let cloud = Cloud::start(std::process::id().into())?;
    println!("export {ENDPOINT_VARIABLE}={}", cloud.endpoint());
    println!("export {TOKEN_VARIABLE}={}", cloud.token());
    loop {
        std::thread::park();
    }
}
