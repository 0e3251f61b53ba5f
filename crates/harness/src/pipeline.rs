//! Running each command as if on a machine of its own.

use std::path::Path;
use std::{fs, io};

use crate::Lab;

const CARRIED_OVER: [&str; 6] = [
    ".tf",
    ".tf.json",
    ".tfvars",
    ".terraform.lock.hcl",
    "terraform.tfstate",
    ".tfplan",
];

impl Lab {
    /// From now on, each Terraform command starts with empty home and temporary folders. Its
    /// working folder has only the configuration, the state and the saved plans.
    pub fn like_a_pipeline(&self) {
        self.catch_up();
        self.tell("gave every command fresh folders as a pipeline does");
        self.is_pipeline.set(true);
    }

    pub(crate) fn freshen_folders(&self) {
        if !self.is_pipeline.get() {
            return;
        }
        let is_carried_over = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path.is_file() && CARRIED_OVER.iter().any(|end| name.ends_with(end))
        };
        let provider = self.sandbox.provider();
        for emptied in [
            empty(&self.sandbox.path("work"), is_carried_over),
            empty(&self.sandbox.path("plugins"), |path| path == provider),
            empty(&self.sandbox.path("home"), |_| false),
            empty(&self.sandbox.path("tmp"), |_| false),
        ] {
            self.must(emptied, "empty a folder");
        }
    }
}

fn empty(folder: &Path, keep: impl Fn(&Path) -> bool) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        match entry.path() {
            path if keep(&path) => {}
            path if entry.file_type()?.is_dir() => fs::remove_dir_all(path)?,
            path => fs::remove_file(path)?,
        }
    }
    Ok(())
}
