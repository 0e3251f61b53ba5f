use std::process::ExitCode;

fn main() -> ExitCode {
    // Standard output carries the handshake, so nothing else may print there.
    provider::server().serve()
}
