//! The recordings of chapter 17.

use harness::Scene;

const METRIC: &str = "practice_metric.requests";

const CONFIG: &str = r#"
    resource "practice_metric" "requests" {
      name = "requests"
      fields = [
        { name = "bytes", unit = "B" },
        { name = "latency", unit = "ms", aggregations = { max = true } },
      ]
    }
"#;

fn main() {
    untouched();
    paired_by_position();
    one_flag_edited();
}

fn applied(provider: &str, config: &str) -> Scene {
    let scene = Scene::new(provider);
    scene.given(config);
    scene
}

fn untouched() {
    let scene = applied("starter", CONFIG);
    scene.record_config("metric");
    let plan = scene.plan();
    plan.replaces(METRIC).record("untouched");
    scene.record_calls("untouched", &[&plan]);
}

fn paired_by_position() {
    let scene = applied("wrong/by-position", CONFIG);
    scene.plan().updates(METRIC).record("by-position");

    // The page says that the modifiers alone are enough while no element moves.
    let one_field = CONFIG.replace(r#"{ name = "bytes", unit = "B" },"#, "");
    applied("wrong/by-position", &one_field).plan().is_empty();
}

fn one_flag_edited() {
    let scene = applied("solution", CONFIG);
    scene.plan().is_empty();
    scene.config(CONFIG.replace("max = true", "max = true, sum = false"));
    scene.plan().updates(METRIC).record("one-flag");
}
