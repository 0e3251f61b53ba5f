//! The recordings of chapter 8.

use harness::{Effect, Fault, Scene, json, resource};

const DATABASE: &str = "practice_database.orders";

fn main() {
    failed_and_lost();
    failed_and_kept();
    lost_reply_and_slow_start();
    interrupted();
}

fn with_a_slow_cloud(provider: &str, creating_reads: u64) -> Scene {
    let scene = Scene::new(provider);
    scene.config(resource(
        DATABASE,
        json!({"name": "orders", "size": "small"}),
    ));
    scene.cloud().set("database_creating_reads", creating_reads);
    scene
}

fn failed_and_lost() {
    let scene = with_a_slow_cloud("starter", 1);
    scene.cloud().set("database_fails", 1);
    scene.apply().failure().record("failed");
    scene.destroy().success().record("nothing-to-destroy");
    scene.cloud().holds(1, "database");

    let scene = with_a_slow_cloud("wrong/state-with-unknowns", 1);
    scene.cloud().set("database_fails", 1);
    scene.apply().failure().record("unknown-in-state");
}

fn failed_and_kept() {
    let scene = with_a_slow_cloud("solution", 1);
    scene.cloud().set("database_fails", 1);
    scene.apply().failure();
    scene.plan().replaces(DATABASE).record("tainted");
}

fn lost_reply_and_slow_start() {
    let scene = with_a_slow_cloud("solution", 1);
    scene.cloud().set("database_hidden_reads", 2);
    scene
        .cloud()
        .inject(Fault::new("POST /v1/databases", Effect::Disconnect).times(1));
    let apply = scene.apply();
    scene.record_calls("slow", &[apply.success()]);
}

fn interrupted() {
    let scene = with_a_slow_cloud("solution", u64::MAX);
    scene.plan().creates(DATABASE);
    let apply = scene.apply_saved_while(|terraform| {
        terraform.wait_for_requests("GET /v1/databases/*", 2);
        terraform.interrupt();
    });
    apply.failure().record("interrupted");
    scene.state_record(DATABASE).has("status", "tainted");
}
