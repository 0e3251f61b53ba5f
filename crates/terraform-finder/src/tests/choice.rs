use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::Duration;

use super::machine::{Machine, assert_mentions, at_least};
use crate::choice::{Choice, Origin};
use crate::{Finder, Need};

#[test]
fn a_choice_is_a_file_a_folder_or_a_name() {
    let machine = Machine::new();
    machine.script("first/terraform", "echo Terraform v1.15.5");
    let on_path = machine.script("second/tofu", "echo OpenTofu v1.11.5");
    let own = machine.script("tools/bin/terraform", "echo Terraform v1.9.0");

    for (typed, expected) in [
        (own.clone(), &own),
        (machine.path("tools/bin/"), &own),
        (machine.path("tools"), &own),
        ("~/tools/bin/terraform".into(), &own),
        ("tofu".into(), &on_path),
    ] {
        let found = machine
            .finder()
            .choice(Some(typed))
            .find(&at_least("1.5.0"));
        assert_eq!(&found.unwrap().path, expected);
    }
}

#[test]
fn the_flag_beats_the_variable_and_errors_name_which() {
    let machine = Machine::new();
    let good = machine.script("good", "echo Terraform v1.15.5");
    let finder = Finder {
        choice: Some(Choice {
            typed: "missing".into(),
            origin: Origin::Variable,
        }),
        ..machine.finder()
    };

    let error = finder.clone().choice(None).find(&Need::Pinned).unwrap_err();
    assert_mentions(error, &["unset COURSE_TERRAFORM"]);
    assert_eq!(
        finder
            .choice(Some(good.clone()))
            .find(&Need::Pinned)
            .unwrap()
            .path,
        good
    );
}

#[test]
fn a_bad_choice_is_never_replaced() {
    let machine = Machine::new();
    machine.script("first/terraform", "echo Terraform v1.15.5");
    fs::write(machine.path("plain"), "").unwrap();
    fs::create_dir(machine.path("empty")).unwrap();

    for (typed, phrase) in [
        (PathBuf::new(), "the path is empty"),
        ("terrafrom".into(), "no `terrafrom` on PATH"),
        (machine.path("missing"), "there is no program at"),
        (machine.path("empty"), "holds no terraform or tofu"),
        (machine.path("plain"), "chmod +x"),
        (
            machine.script("true", "true"),
            "neither Terraform nor OpenTofu",
        ),
        (machine.script("cat", r#"cat "$1""#), "exit status: 1"),
        (machine.script("reader", "cat"), "printed nothing"),
        (machine.script("yes", "yes"), "printed more than 256 KiB"),
        (
            machine.script("loud", "trap '' PIPE; while :; do yes >&2; done"),
            "printed more than",
        ),
        (
            machine.script("old", "echo OpenTofu v1.10.0"),
            "is OpenTofu 1.10.0, and this needs Terraform 1.10.0 or newer, or OpenTofu 1.11.0",
        ),
    ] {
        let error = machine
            .finder()
            .choice(Some(typed))
            .find(&at_least("1.10.0"));
        assert_mentions(error.unwrap_err(), &[phrase, "leave out --terraform"]);
    }
}

#[test]
fn a_choice_that_hangs_is_given_up() {
    let machine = Machine::new();
    let finder = Finder {
        probe_limit: Duration::from_millis(200),
        ..machine.finder()
    };
    for body in ["sleep 600", "exec >&- 2>&-; sleep 600"] {
        let finder = finder.clone().choice(Some(machine.script("hangs", body)));
        assert_mentions(finder.find(&Need::Pinned).unwrap_err(), &["did not finish"]);
    }
}

#[test]
fn no_child_outlives_the_probe() {
    for (ending, succeeds) in [("echo Terraform v1.15.5", true), ("yes", false)] {
        let machine = Machine::new();
        let fifo = machine.path("fifo");
        assert!(
            Command::new("mkfifo")
                .arg(&fifo)
                .status()
                .unwrap()
                .success()
        );
        // The child holds the FIFO open, so the reader returns when the child is gone.
        let body = format!(
            "exec 3>'{}'\n(sleep 30; echo alive >&3) &\n{ending}",
            fifo.display()
        );
        let reader = thread::spawn(move || File::open(fifo).unwrap().read(&mut [0; 8]).unwrap());

        let finder = machine
            .finder()
            .choice(Some(machine.script("parent", &body)));

        assert_eq!(finder.find(&Need::Pinned).is_ok(), succeeds);
        assert_eq!(reader.join().unwrap(), 0, "the child lived on");
    }
}
