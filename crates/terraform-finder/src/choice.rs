//! The Terraform that the user asked for by name.

use std::path::{Component, PathBuf};
use std::time::Duration;

use crate::locations::{Locations, PROGRAMS, program_at};
use crate::probe::{Unusable, probe};
use crate::{Error, Need, Terraform};

/// The environment variable that chooses a Terraform.
pub const CHOICE_VARIABLE: &str = "COURSE_TERRAFORM";

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) typed: PathBuf,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Flag,
    Variable,
}

impl Choice {
    pub(crate) fn verify(
        &self,
        need: &Need,
        locations: &Locations,
        limit: Duration,
    ) -> Result<Terraform, Error> {
        let path = self.locate(locations)?;
        let (problem, advice) = match probe(&path, limit) {
            Ok(found) if need.is_met_by(&found) => return Ok(found),
            Ok(found) => (
                format!("is {found}, and this needs {need}"),
                "Choose such a version",
            ),
            Err(problem) => {
                let advice = match problem {
                    Unusable::NotExecutable => "If it is Terraform, allow it with `chmod +x`",
                    Unusable::NoTemporaryFolder(_) => "Point TMPDIR to a writable folder",
                    Unusable::Run(_) | Unusable::OtherProgram(_) => {
                        "Choose the terraform or tofu binary itself, not a version manager's shim"
                    }
                };
                (problem.to_string(), advice)
            }
        };
        Err(self.refusal(&format!("{} {problem}", path.display()), advice))
    }

    fn locate(&self, locations: &Locations) -> Result<PathBuf, Error> {
        let is_bare_name = matches!(
            self.typed.components().collect::<Vec<_>>()[..],
            [Component::Normal(name)] if name == self.typed.as_os_str()
        );
        let on_path = is_bare_name.then(|| locations.on_path(&self.typed).next());
        let path = locations.absolute(&self.typed);
        let in_folder = || {
            [path.clone(), path.join("bin")]
                .iter()
                .flat_map(|folder| PROGRAMS.map(|name| folder.join(name)))
                .find_map(|candidate| program_at(&candidate))
        };
        if self.typed.as_os_str().is_empty() {
            return Err(self.refusal("the path is empty", "Give the path of a Terraform"));
        }
        on_path
            .flatten()
            .or_else(|| program_at(&path))
            .or_else(in_folder)
            .ok_or_else(|| {
                let problem = if path.is_dir() {
                    format!("the folder {} holds no terraform or tofu", path.display())
                } else if is_bare_name {
                    format!("there is no `{}` on PATH", self.typed.display())
                } else {
                    format!("there is no program at {}", path.display())
                };
                self.refusal(&problem, "Correct the path")
            })
    }

    fn refusal(&self, problem: &str, advice: &str) -> Error {
        let (undo, origin) = match self.origin {
            Origin::Flag => ("leave out", "--terraform"),
            Origin::Variable => ("unset", CHOICE_VARIABLE),
        };
        Error {
            cause: format!("Cannot use the Terraform chosen by {origin}: {problem}."),
            cure: format!("{advice}, or {undo} {origin} to have one found or installed."),
        }
    }
}
