//! Replacing an exercise's source without losing what the learner wrote.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{Chapter, Course, Sources};

impl Course {
    /// Moves the exercise's whole `src` into a new backup folder, which it returns, and then
    /// writes `sources` in its place.
    pub fn replace_exercise(&self, chapter: &Chapter, sources: &Sources) -> Result<PathBuf> {
        let backups = self.local_dir().join("backups").join(chapter.slug());
        let cannot_back_up = || {
            format!(
                "cannot make a backup in {}, so nothing was changed",
                backups.display()
            )
        };
        fs::create_dir_all(&backups).with_context(cannot_back_up)?;
        let backup = backups.join(format!(
            "{:04}",
            crate::entries(&backups)?
                .iter()
                .filter_map(number_of)
                .max()
                .unwrap_or(0)
                + 1
        ));
        fs::create_dir(&backup).with_context(cannot_back_up)?;
        let current = chapter.exercise_dir().join("src");
        if current.exists() {
            fs::rename(current, backup.join("src")).with_context(cannot_back_up)?;
        }
        sources.write(&chapter.exercise_dir())?;
        Ok(backup)
    }
}

fn number_of(backup: impl AsRef<std::path::Path>) -> Option<u64> {
    backup.as_ref().file_name()?.to_str()?.parse().ok()
}
