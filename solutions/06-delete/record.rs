//! The recordings of chapter 6.

use harness::{Scene, json, resource};

const BUCKET: &str = "practice_bucket.logs";

fn main() {
    gone_after_the_plan();
    gone_before_the_plan();
    a_refusal();
}

fn with_a_bucket(provider: &str) -> Scene {
    let scene = Scene::new(provider);
    scene.given(resource(BUCKET, json!({"name": "logs", "region": "north"})));
    scene
}

fn gone_after_the_plan() {
    let scene = with_a_bucket("starter");
    let plan = scene.plan_with(&["-destroy"]);
    scene.cloud().delete("bucket", &scene.state(BUCKET).id());
    let apply = scene.apply_saved();
    apply.failure().record("gone-as-error");
    scene.record_calls("gone-as-error", &[&plan, &apply]);
}

fn gone_before_the_plan() {
    let scene = with_a_bucket("starter");
    scene.cloud().delete("bucket", &scene.state(BUCKET).id());
    scene
        .destroy()
        .success()
        .never_sent("DELETE /**")
        .record("gone-early");
}

fn a_refusal() {
    let scene = with_a_bucket("wrong/swallows-every-error");
    scene.cloud().refuse("DELETE /v1/buckets/*", 403);
    scene.destroy().success().record("swallowed");
    scene.cloud().holds(1, "bucket");

    let scene = with_a_bucket("solution");
    scene.cloud().refuse("DELETE /v1/buckets/*", 403);
    scene.destroy().failure().record("refused");
}
