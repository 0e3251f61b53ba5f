//! Fetches Terraform from conda-forge.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Failure, LICENCE, binary_name, write_binary};
use crate::{PINNED, bounded};

const TIME_LIMIT: Duration = Duration::from_secs(600);

pub(super) fn fetch(micromamba: &Path, scratch: &Path, staged: &Path) -> Result<(), Failure> {
    let prefix = scratch.join("environment");
    let mut command = Command::new(micromamba);
    command
        .args(["create", "-y", "-p"])
        .arg(&prefix)
        .args(["-c", "conda-forge", "--override-channels", "--quiet"])
        .arg(format!("terraform=={PINNED}"));

    let _spinner = spinner();
    bounded::run(command, TIME_LIMIT)
        .map_err(|failure| Failure::Source(format!("it {failure}")))?;

    let kept = keep_binary_and_licence(&prefix, staged);

    // Takes the environment off the user's list in ~/.conda, where a stale line does no harm.
    let mut remove = Command::new(micromamba);
    remove.args(["env", "remove", "-y", "-p"]).arg(&prefix);
    let _ = bounded::run(remove, TIME_LIMIT);
    kept
}

fn keep_binary_and_licence(prefix: &Path, staged: &Path) -> Result<(), Failure> {
    let binary = ["bin", "Library/bin"]
        .iter()
        .find_map(|folder| File::open(prefix.join(folder).join(binary_name())).ok())
        .ok_or_else(|| Failure::Source("its package holds no terraform".to_owned()))?;
    // A copy, because the file is a link into micromamba's own cache.
    write_binary(binary, staged)?;
    if let Some(licence) = licence(prefix) {
        fs::copy(licence, staged.join(LICENCE))?;
    }
    Ok(())
}

/// The licence stays in micromamba's cache, to which the package's record points.
fn licence(prefix: &Path) -> Option<PathBuf> {
    let record = fs::read_dir(prefix.join("conda-meta"))
        .ok()?
        .flatten()
        .find(|entry| {
            entry
                .file_name()
                .to_string_lossy()
                .starts_with("terraform-")
        })?;
    let record: serde_json::Value = serde_json::from_slice(&fs::read(record.path()).ok()?).ok()?;
    let package = Path::new(record["extracted_package_dir"].as_str()?);
    Some(package.join("info/licenses/LICENSE")).filter(|path| path.is_file())
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} Fetching from conda-forge ({elapsed})")
        .expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
