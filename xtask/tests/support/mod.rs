//! What xtask's tests share. Each test file uses a part of it.
#![allow(dead_code)]

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value as Json;

pub fn xtask(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments);
    command
}

/// The exit code and the first chapter's report, from a command that is given `--json`.
pub fn report(command: &mut Command) -> (i32, Json) {
    let output = command.arg("--json").output().unwrap();
    let report: Json = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(report["version"], 1);
    (output.status.code().unwrap(), report["chapters"][0].clone())
}

/// The failed checks of a chapter's report.
pub fn failures(chapter: &Json) -> Vec<&Json> {
    let checks = chapter["checks"].as_array().unwrap();
    checks
        .iter()
        .filter(|check| check["passed"] == false)
        .collect()
}

pub fn some_failure_says(chapter: &Json, words: &str) -> bool {
    let mut messages = failures(chapter)
        .into_iter()
        .map(|check| check["message"].as_str().unwrap());
    messages.any(|message| message.contains(words))
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Nothing is left in `temporary`, and no process that was told to use it still runs.
pub fn assert_nothing_is_left(temporary: &Path) {
    let left: Vec<_> = temporary.read_dir().unwrap().collect();
    assert!(left.is_empty(), "{left:?}");
    let marker = format!("TMPDIR={}", temporary.display());
    // Only Linux has /proc.
    let processes = || {
        Path::new("/proc")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
    };
    eventually("every process ends", || {
        let mut environments =
            processes().filter_map(|it| std::fs::read(it.path().join("environ")).ok());
        !environments.any(|it| String::from_utf8_lossy(&it).contains(&marker))
    });
}
