use std::os::unix::fs::symlink;

use super::machine::{Machine, assert_mentions, at_least, said};
use crate::Need;

#[test]
fn the_order_is_terraform_then_tofu_then_the_cache() {
    let machine = Machine::new();
    let old = machine.script("first/terraform", "echo Terraform v1.5.7");
    let newer = machine.script("second/terraform", "echo Terraform v1.9.0");
    let tofu = machine.script("first/tofu", "echo OpenTofu v1.11.5");
    let cached = machine.script("cache/terraform/1.15.5/terraform", "echo Terraform v1.15.5");

    for (need, expected) in [
        (at_least("1.5.0"), &old),
        (at_least("1.8.0"), &newer),
        (at_least("1.10.0"), &tofu),
        (at_least("1.12.0"), &cached),
        (Need::Pinned, &cached),
    ] {
        assert_eq!(&machine.finder().find(&need).unwrap().path, expected);
    }
    assert_eq!(said(), "");
}

#[test]
fn a_link_keeps_its_name_and_the_output_names_the_product() {
    let machine = Machine::new();
    let target = machine.script(
        "first/manager",
        "echo notice >&2; echo OpenTofu v1.12.0-beta1",
    );
    let link = machine.path("first/terraform");
    symlink(target, &link).unwrap();

    let found = machine.finder().find(&at_least("1.11.0")).unwrap();

    assert_eq!(found.to_string(), "OpenTofu 1.12.0");
    assert_eq!(found.path, link);
}

#[test]
fn a_shim_that_needs_the_home_folder_is_passed_over_aloud() {
    let machine = Machine::new();
    let shim = r#"[ "$HOME" -ef . ] && [ "$(ls -A)" = empty.tfrc ] && echo no version set && exit 1
        echo Terraform v1.15.5"#;
    machine.script("first/terraform", shim);
    let real = machine.script("second/terraform", "echo Terraform v1.15.5");

    assert_eq!(machine.finder().find(&Need::Pinned).unwrap().path, real);
    assert_mentions(
        said(),
        &["Passing over", "first/terraform", "no version set", "shim"],
    );
}

#[test]
fn a_need_beyond_the_pinned_version_installs_nothing() {
    let machine = Machine::new();
    machine.script("first/terraform", "echo Terraform v1.5.7");

    let error = machine.finder().find(&at_least("1.16.0")).unwrap_err();

    assert_mentions(
        error,
        &["1.16.0 or newer", "Terraform 1.5.7", "Install a newer one"],
    );
    assert!(!machine.path("cache").exists());
}
