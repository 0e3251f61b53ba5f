use std::env;
use std::ffi::{OsStr, OsString};
use std::process::Command;

const PREFIXES: [&str; 4] = ["TF_", "TOFU_", "OTEL_", "CHECKPOINT_"];

/// Keeps the user's settings from reaching a Terraform, and turns off its check for updates.
///
/// The command no longer inherits `TF_*`, `TOFU_*`, `OTEL_*`, `CHECKPOINT_*` or `*_PROXY`, in
/// any letter case. Variables set on the command itself stay, whether set before or after.
pub fn isolate(command: &mut Command) {
    isolate_from(command, env::vars_os().map(|(name, _)| name));
}

fn isolate_from(command: &mut Command, inherited: impl Iterator<Item = OsString>) {
    for name in inherited.filter(|name| steers_terraform(name)) {
        if !command.get_envs().any(|(own, _)| own == name) {
            command.env_remove(name);
        }
    }
    command.env("CHECKPOINT_DISABLE", "1");
}

fn steers_terraform(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || name.ends_with("_PROXY")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_inherited_settings_are_removed() {
        let mut command = Command::new("terraform");
        command.env("TF_LOG", "debug");
        let inherited = "CHECKPOINT_URL OTEL_X PATH TFENV_ROOT TF_LOG TOFU_X no_proxy tf_var_a";

        isolate_from(&mut command, inherited.split(' ').map(OsString::from));

        let mut changes: Vec<_> = command
            .get_envs()
            .map(|(name, value)| match value {
                Some(value) => format!("{}={}", name.display(), value.display()),
                None => format!("-{}", name.display()),
            })
            .collect();
        changes.sort();
        assert_eq!(
            changes.join(" "),
            "-CHECKPOINT_URL -OTEL_X -TOFU_X -no_proxy -tf_var_a CHECKPOINT_DISABLE=1 TF_LOG=debug"
        );
    }
}
