//! The recordings of chapter 19.

use harness::{Scene, json, resource};

const METRIC: &str = "practice_metric.requests";

const AS_SET: &str = r#"
    resource "practice_metric" "requests" {
      name   = "requests"
      fields = [{ name = "latency", unit = "ms" }]
    }
"#;

const AS_MAP: &str = r#"
    resource "practice_metric" "requests" {
      name   = "requests"
      fields = { latency = { unit = "ms" } }
    }
"#;

fn main() {
    without_an_upgrader();
    upgraded();
    shared_name();
}

fn with_the_older_release(scene: &Scene, steps: impl FnOnce()) {
    scene.with_provider(Scene::provider("demo/older-release"), steps);
}

fn without_an_upgrader() {
    let scene = Scene::new("starter");
    with_the_older_release(&scene, || scene.given(AS_SET));
    scene.config(AS_MAP);
    scene.plan().failure().record("no-upgrade");
    scene.plan_with(&["-refresh=false"]).says("does not fit");
    scene.destroy().failure().says("does not fit");
}

fn upgraded() {
    let scene = Scene::new("solution");
    with_the_older_release(&scene, || scene.given(AS_SET));
    scene.record_config("as-set");
    let before = scene.state_record(METRIC);
    scene.record_value("state-before", &before);
    scene.plan().failure().record("old-configuration");

    scene.config(AS_MAP);
    scene.record_config("as-map");
    let plan = scene.plan();
    plan.is_empty().record("upgraded");
    scene.record_calls("upgraded", &[&plan]);
    scene.state_record(METRIC).is(before.json());

    scene.apply_saved().success();
    let after = scene.state_record(METRIC);
    scene.record_value("state-after", &after);
    after.has("private", before.at("private").text());

    scene.config(AS_SET);
    with_the_older_release(&scene, || {
        scene.plan().failure().record("downgrade");
    });
}

fn shared_name() {
    let metric = |fields| resource(METRIC, json!({"name": "requests", "fields": fields}));
    let twins = json!([{"name": "size", "unit": "B"}, {"name": "size", "unit": "rows"}]);
    let scene = Scene::new("solution");
    scene.cloud().set("shared_field_names", 1);
    with_the_older_release(&scene, || scene.given(metric(twins)));
    scene.config(metric(json!({"size": {"unit": "B"}})));
    scene.plan().failure().record("shared-name");
}
