//! The recordings of chapter 7.

use harness::{Json, Scene, json, resource};

const BUCKET: &str = "practice_bucket.logs";

fn main() {
    with_a_block();
    with_generated_configuration();
    with_the_command();
}

fn arguments() -> Json {
    json!({"name": "logs", "region": "north", "labels": {"team": "ops"}})
}

fn import_block(id: &str) -> String {
    format!("import {{\n  to = {BUCKET}\n  id = {id:?}\n}}\n\n")
}

fn importing(provider: &str) -> Scene {
    let scene = Scene::new(provider);
    let id = scene.cloud().create("bucket", arguments());
    scene.config(import_block(&id) + &resource(BUCKET, arguments()));
    scene
}

fn with_a_block() {
    let scene = importing("starter");
    scene.record_config("block");
    let plan = scene.plan();
    plan.replaces(BUCKET).record("replaced");
    scene.record_calls("replaced", &[&plan]);

    importing("solution")
        .plan()
        .keeps(BUCKET)
        .record("imported");
}

fn with_generated_configuration() {
    let scene = Scene::new("solution");
    scene.cloud().create("bucket", arguments());
    scene.config(import_block("north/logs"));
    scene
        .plan_with(&["-generate-config-out=generated.tf"])
        .keeps(BUCKET);
    let generated = scene.read_file("generated.tf").expect("a generated file");
    scene.record_text("generated.tf", &generated);
}

fn with_the_command() {
    let scene = Scene::new("solution");
    scene.config(resource(BUCKET, arguments()));
    scene
        .terraform(&["import", BUCKET, "logs"])
        .failure()
        .record("malformed");
    scene
        .terraform(&["import", BUCKET, "b-0000"])
        .failure()
        .record("missing");
}
