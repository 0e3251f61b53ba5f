//! Without a build script, cargo would ignore the build dependencies that are pinned here.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
