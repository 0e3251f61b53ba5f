//! A learner's first hour, in a copy of the course that has no `.git` and a space in its path.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::prelude::*;
use course::{Course, entries};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value as Json;
use support::{report, some_failure_says};
use terraform_finder::{CHOICE_VARIABLE, Finder, Need};

struct Checkout {
    root: PathBuf,
    terraform: PathBuf,
}

impl Checkout {
    /// The copy keeps its own target folder between runs, so only the first builds dependencies.
    fn fresh() -> Self {
        let original = Course::here().unwrap();
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("my course");
        let _ = fs::remove_dir_all(root.join(".course"));
        for part in [
            ".cargo",
            "Cargo.lock",
            "Cargo.toml",
            "crates",
            "exercises",
            "solutions",
            "xtask",
        ] {
            let _ = fs::remove_dir_all(root.join(part));
            copy(&original.root().join(part), &root.join(part));
        }
        for chapter in Course::open(&root).unwrap().chapters() {
            let starter = chapter
                .starter()
                .unwrap()
                .sources(&chapter.solution().unwrap());
            starter.unwrap().write(&chapter.exercise_dir()).unwrap();
        }
        let need = Need::AtLeast(original.chapters()[0].oldest_terraform.clone());
        let terraform = Finder::new(original.local_dir()).find(&need).unwrap().path;
        Self { root, terraform }
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", self.root.join("target"))
            .env("CARGO_TERM_COLOR", "never")
            .env(CHOICE_VARIABLE, &self.terraform);
        command
    }

    fn passed(&self) -> Vec<String> {
        let output = self.cargo("xtask list --json").output().unwrap();
        let list: Vec<Json> = serde_json::from_slice(&output.stdout).unwrap();
        let passed = list.iter().filter(|chapter| chapter["status"] == "passed");
        passed
            .map(|chapter| chapter["id"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Chapter 1's solution, with `statement` at the start of `read`.
    fn write_chapter_1(&self, statement: &str) {
        let solution =
            fs::read_to_string(self.root.join("solutions/01-first-provider/src/regions.rs"));
        let edited = solution
            .unwrap()
            .replace("let regions =", &format!("{statement} let regions ="));
        fs::write(
            self.root.join("exercises/01-first-provider/src/regions.rs"),
            edited,
        )
        .unwrap();
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    for entry in entries(from).unwrap() {
        copy(&entry, &to.join(entry.file_name().unwrap()));
    }
}

#[test]
fn from_a_fresh_copy_to_a_passed_chapter() {
    let checkout = Checkout::fresh();
    the_solution_passes_and_earns_nothing(&checkout);
    the_starter_fails_as_the_readme_shows(&checkout);
    another_chapter_builds_only_itself(&checkout);
    broken_code_is_named_and_is_the_learners_alone(&checkout);
    own_code_earns_progress(&checkout);
}

fn the_solution_passes_and_earns_nothing(checkout: &Checkout) {
    checkout
        .cargo("xtask check 4 --solution")
        .assert()
        .success();
    assert!(checkout.passed().is_empty());
}

fn the_starter_fails_as_the_readme_shows(checkout: &Checkout) {
    let readme = course::read_text(&Course::here().unwrap().root().join("README.md")).unwrap();
    let shown = readme
        .split("```text\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    checkout
        .cargo("xtask check 4 --seed 1")
        .assert()
        .code(1)
        .stdout(contains(shown));
    checkout
        .cargo("test -p exercise-04-read")
        .assert()
        .failure()
        .stdout(contains(
            "a_bucket_deleted_by_hand_is_planned_again ... FAILED",
        ))
        .stdout(contains("a_new_bucket_is_read_back_unchanged ... ok"));
    checkout
        .cargo("xtask hint 4")
        .assert()
        .stdout(contains("Hint 1").and(contains("Hint 2").not()));
    checkout
        .cargo("xtask hint READ")
        .assert()
        .stdout(contains("Hint 2"));
}

fn another_chapter_builds_only_itself(checkout: &Checkout) {
    let output = checkout.cargo("xtask check").output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    let compiled = log
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Compiling ")?.split(' ').next());
    assert_eq!(compiled.collect::<Vec<_>>(), ["exercise-01-first-provider"]);
}

fn broken_code_is_named_and_is_the_learners_alone(checkout: &Checkout) {
    for (statement, cause) in [
        ("if true { todo!() }", "regions.rs:23: not yet implemented"),
        ("if true { panic!(\"oh no\") }", "regions.rs:23: oh no"),
        (
            "if true { std::process::exit(0) }",
            "process ended during a call",
        ),
        (
            "if true { loop { std::thread::park() } }",
            "Look for an endless loop",
        ),
        ("let _: u8 = \"text\";", "error[E0308]: mismatched types"),
    ] {
        checkout.write_chapter_1(statement);
        let deadline = if statement.contains("loop") { "5" } else { "" };
        let (code, chapter) = report(
            checkout
                .cargo("xtask check 1")
                .env("COURSE_DEADLINE", deadline),
        );
        assert!(some_failure_says(&chapter, cause), "{chapter:#}");
        assert_eq!(code, 1);
    }
    checkout
        .cargo("xtask test 1 --only starter")
        .assert()
        .success();
}

fn own_code_earns_progress(checkout: &Checkout) {
    checkout.write_chapter_1("");
    let mut inside = checkout.cargo("xtask check");
    inside.current_dir(checkout.root.join("exercises/01-first-provider/src"));
    inside
        .assert()
        .success()
        .stdout(contains("Next: read src/02-values.md"));
    assert_eq!(checkout.passed(), ["first-provider"]);
}
