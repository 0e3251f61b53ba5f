//! The previous release of the provider. The checks run it to write the state that yours upgrades.

fn main() -> std::process::ExitCode {
    older_provider::serve()
}
