//! Puts the pinned Terraform into the cache, whole or not at all.

mod archive;
mod download;
mod micromamba;

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use archive::Archive;
#[cfg(all(test, unix))]
pub(crate) use {archive::Release, download::Client};

use crate::probe::{self, probe};
use crate::{CHOICE_VARIABLE, Error, Need, PINNED, Terraform};

const SCRATCH_PREFIX: &str = ".installing-";
const LICENCE: &str = "LICENSE.txt";

/// Why one source gave no Terraform.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Source(String),
    #[error("{0}")]
    Disk(#[from] io::Error),
}

pub(crate) struct Installer<'a> {
    /// Holds the lock, installs in progress and a folder named for the version.
    pub(crate) folder: PathBuf,
    pub(crate) micromamba: Option<PathBuf>,
    pub(crate) archive: &'a Archive,
    pub(crate) say: fn(&str),
}

impl Installer<'_> {
    pub(crate) fn cached(&self) -> Option<Terraform> {
        verify(&self.destination()).ok()
    }

    pub(crate) fn install(&self) -> Result<Terraform, Error> {
        self.try_install().map_err(|failure| match failure {
            Failure::Source(problem) => Error {
                cause: format!("Cannot install Terraform {PINNED}: {problem}."),
                cure: format!(
                    "Install Terraform yourself, and put it on PATH or in {CHOICE_VARIABLE}.{}",
                    self.archive.advice()
                ),
            },
            Failure::Disk(error) => Error {
                cause: format!(
                    "Cannot install Terraform {PINNED} into {}: {error}.",
                    self.folder.display()
                ),
                cure: "Set COURSE_CACHE to a writable folder with 300 MB free.".to_owned(),
            },
        })
    }

    fn try_install(&self) -> Result<Terraform, Failure> {
        fs::create_dir_all(&self.folder)?;
        let _lock = self.lock()?;
        self.sweep()?;
        // The lock's previous holder may have done the work.
        if let Some(cached) = self.cached() {
            return Ok(cached);
        }

        let destination = self.destination();
        if destination.exists() {
            (self.say)(&format!("The cached Terraform {PINNED} is damaged."));
        }
        (self.say)(&format!(
            "Installing Terraform {PINNED} into {}",
            destination.display()
        ));

        if let Some(program) = &self.micromamba {
            match self.install_from(|scratch, staged| micromamba::fetch(program, scratch, staged)) {
                Ok(installed) => return Ok(installed),
                Err(failure) => (self.say)(&format!(
                    "The install by micromamba failed: {failure}.\nTrying the release archive."
                )),
            }
        }
        self.install_from(|scratch, staged| self.archive.fetch(scratch, staged))
    }

    /// `fetch` gets a folder to work in, and one to fill with the files to keep.
    fn install_from(
        &self,
        fetch: impl FnOnce(&Path, &Path) -> Result<(), Failure>,
    ) -> Result<Terraform, Failure> {
        let scratch = tempfile::Builder::new()
            .prefix(SCRATCH_PREFIX)
            .tempdir_in(&self.folder)?;
        let staged = scratch.path().join("staged");
        fs::create_dir(&staged)?;
        fetch(scratch.path(), &staged)?;
        let verified = verify(&staged)?;

        let destination = self.destination();
        if destination.symlink_metadata().is_ok() {
            fs::rename(&destination, scratch.path().join("damaged"))?;
        }
        fs::rename(staged, &destination)?;
        (self.say)(&format!("Installed {verified}."));
        Ok(Terraform {
            path: destination.join(binary_name()),
            ..verified
        })
    }

    fn destination(&self) -> PathBuf {
        self.folder.join(PINNED.to_string())
    }

    /// The system releases the lock when its holder dies, so it cannot go stale.
    fn lock(&self) -> io::Result<File> {
        let file = File::create(self.folder.join(".lock"))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                (self.say)("Waiting for another install of Terraform to finish.");
                file.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(file)
    }

    /// Removes what interrupted installs left. Under the lock, none is in progress.
    fn sweep(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(SCRATCH_PREFIX)
            {
                // A leftover that cannot be removed is in nobody's way.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        Ok(())
    }
}

fn verify(folder: &Path) -> Result<Terraform, Failure> {
    let problem = match probe(&folder.join(binary_name()), probe::TIME_LIMIT) {
        Ok(found) if Need::Pinned.is_met_by(&found) => return Ok(found),
        Ok(found) => format!("is {found}"),
        Err(problem) => problem.to_string(),
    };
    Err(Failure::Source(format!("the downloaded program {problem}")))
}

fn binary_name() -> String {
    format!("terraform{EXE_SUFFIX}")
}

fn write_binary(mut content: impl Read, folder: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    let mut file = options
        .write(true)
        .create_new(true)
        .open(folder.join(binary_name()))?;
    io::copy(&mut content, &mut file)?;
    // Otherwise a power cut could keep the rename and lose the content.
    file.sync_all()
}
