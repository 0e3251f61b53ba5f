use std::fmt;
use std::path::PathBuf;

use semver::Version;

/// A program that has been run and has named its version. Displays as `Terraform 1.15.5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terraform {
    /// Absolute. Symbolic links are not resolved, since shims dispatch on their own name.
    pub path: PathBuf,
    /// The release number, without a suffix such as `-beta1`.
    pub version: Version,
    /// What the program calls itself, whatever its file is named.
    pub product: Product,
}

/// Terraform or its fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// HashiCorp's Terraform.
    Terraform,
    /// OpenTofu.
    OpenTofu,
}

impl fmt::Display for Terraform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.product, self.version)
    }
}

impl fmt::Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Terraform => "Terraform",
            Self::OpenTofu => "OpenTofu",
        })
    }
}
