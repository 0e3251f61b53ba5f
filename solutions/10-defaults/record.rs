//! The recordings of chapter 10.

use harness::{Scene, json, resource};

const CACHE: &str = "practice_cache.sessions";

fn main() {
    argument_removed();
    argument_never_set();
    port_guessed();
}

fn bare() -> String {
    resource(CACHE, json!({"name": "sessions"}))
}

fn argument_removed() {
    for (provider, name) in [("starter", "sticks"), ("solution", "returns")] {
        let scene = Scene::new(provider);
        scene.given(resource(
            CACHE,
            json!({"name": "sessions", "persistent": false}),
        ));
        scene.config(bare());
        let plan = scene.plan();
        plan.success().record(name);
        if provider == "starter" {
            scene.record_calls(name, &[&plan]);
        }
    }
}

fn argument_never_set() {
    let scene = Scene::new("solution");
    scene.config(bare());
    scene.plan().creates(CACHE).record("new");

    for (provider, name) in [
        ("wrong/not-computed", "not-computed"),
        ("wrong/only-in-create", "only-in-create"),
    ] {
        let scene = Scene::new(provider);
        scene.config(bare());
        scene.apply().failure().record(name);
    }
}

fn port_guessed() {
    let scene = Scene::new("wrong/port-guessed");
    let id = scene.cloud().create("cache", json!({"name": "sessions"}));
    scene.config(bare());
    scene.terraform(&["import", CACHE, &id]).success();
    scene.plan().updates(CACHE).record("port-guessed");
}
