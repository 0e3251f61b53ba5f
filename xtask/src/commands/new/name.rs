//! A name that can be a provider's type, its local name and the start of its resources' types.

use std::path::{self, Path};

use anyhow::{Context, Result, bail};

const PREFIX: &str = "terraform-provider-";
/// With a longer one, rustfmt would want the template's lines broken elsewhere.
const MAX_CHARS: usize = 40;

pub fn choose(typed: Option<&str>, folder: &Path) -> Result<String> {
    let whole = match typed {
        Some(name) => name.to_owned(),
        None => {
            let folder = folder.canonicalize().or_else(|_| path::absolute(folder))?;
            let name = folder
                .file_name()
                .context("that folder has no name; pass --name")?;
            name.to_string_lossy().into_owned()
        }
    };
    let name = whole.trim().strip_prefix(PREFIX).unwrap_or(whole.trim());
    let Some(fault) = fault(name) else {
        return Ok(name.to_owned());
    };
    let mut similar = name.to_ascii_lowercase();
    similar.retain(|c| c.is_ascii_alphanumeric());
    let example = if self::fault(&similar).is_none() {
        &similar
    } else {
        "acme"
    };
    bail!("{name:?} cannot name a provider: {fault}. Choose another, as in `--name {example}`")
}

/// Terraform's own rules are in `ParseProviderPart` and `ParseProviderSource`.
fn fault(name: &str) -> Option<String> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    let fault = if !name.chars().all(is_allowed) {
        "it may have only the letters a to z in lower case, digits and dashes"
    } else if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        "it must start with a letter, as the type of a resource does"
    } else if name.ends_with('-') || name.contains("--") {
        "Terraform allows no dash at the end, and no two in a row"
    } else if name == "terraform" || name.starts_with("terraform-") {
        "Terraform keeps `terraform` for itself, as a name and as a prefix"
    } else if name.len() > MAX_CHARS {
        return Some(format!("it may have at most {MAX_CHARS} characters"));
    } else {
        return None;
    };
    Some(fault.to_owned())
}
