//! Going from one chapter to another, or from xtask to `cargo test`, must rebuild no dependency.

use std::collections::BTreeSet;
use std::process::Command;

use course::Course;

/// Each dependency that these packages build, with its features.
fn dependencies(packages: &[String], edges: &str) -> BTreeSet<String> {
    let output = Command::new(env!("CARGO"))
        .args([
            "tree",
            "--offline",
            "--prefix=none",
            "--format={p} [{f}]",
            "--edges",
            edges,
        ])
        .args(
            packages
                .iter()
                .map(|package| format!("--package={package}")),
        )
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    lines
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| line.trim_end_matches(" (*)").to_owned())
        .collect()
}

#[test]
fn every_package_gets_the_same_features() {
    let course = Course::here().unwrap();
    let mut packages = vec!["xtask".to_owned()];
    packages.extend(
        course
            .chapters()
            .iter()
            .map(|chapter| chapter.solution_package()),
    );
    let together = dependencies(&packages, "normal,build,dev");
    for package in &packages {
        for edges in ["normal,build", "normal,build,dev"] {
            let alone = dependencies(std::slice::from_ref(package), edges);
            let differing: Vec<_> = alone.difference(&together).collect();
            let name = |line: &str| line.split(" [").next().unwrap().to_owned();
            let wanted: Vec<_> = together
                .iter()
                .filter(|it| differing.iter().any(|d| name(d) == name(it)))
                .collect();
            assert!(
                differing.is_empty(),
                "{package} alone builds {differing:#?}\nAsk in crates/feature-pins for {wanted:#?}"
            );
        }
    }
}
