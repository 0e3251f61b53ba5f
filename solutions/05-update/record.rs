//! The recordings of chapter 5.

use harness::{Json, Scene, json, resource};

const BUCKET: &str = "practice_bucket.logs";

fn main() {
    nothing_is_sent();
    drift_is_put_back();
    no_difference();
    a_call_without_permission();
}

fn bucket(mut arguments: Json) -> String {
    arguments["name"] = "logs".into();
    arguments["region"] = "north".into();
    resource(BUCKET, arguments)
}

fn edited(provider: &str, before: Json, after: Json) -> Scene {
    let scene = Scene::new(provider);
    scene.given(bucket(before));
    scene.config(bucket(after));
    scene
}

fn nothing_is_sent() {
    let scene = edited("starter", json!({}), json!({"versioning": true}));
    scene.apply().success().record("claimed");
    scene.plan().updates(BUCKET).record("again");
}

fn drift_is_put_back() {
    let labels = json!({"labels": {"env": "prod"}});
    let scene = edited("solution", labels.clone(), labels);
    let edit = json!({"labels": {"env": "test"}});
    scene
        .cloud()
        .update("bucket", &scene.state(BUCKET).id(), edit);
    let (plan, apply) = (scene.plan(), scene.apply_saved());
    scene.record_calls("drift", &[&plan, apply.success()]);
}

fn no_difference() {
    let scene = edited(
        "wrong/demands-a-difference",
        json!({}),
        json!({"labels": {}}),
    );
    scene
        .terraform(&["apply", "-auto-approve"])
        .failure()
        .record("no-difference");
}

fn a_call_without_permission() {
    let scene = edited(
        "wrong/always-sets-versioning",
        json!({}),
        json!({"labels": {"env": "prod"}}),
    );
    scene.cloud().refuse("PUT /v1/buckets/*/versioning", 403);
    scene.record_calls("forbidden", &[scene.apply().failure()]);
}
