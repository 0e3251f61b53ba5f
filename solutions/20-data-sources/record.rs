//! The recordings of chapter 20.

use harness::{Scene, json};

const PEER: &str = "data.practice_peer.backup";

const LOOKUP: &str = r#"
data "practice_peer" "backup" {
  labels = { role = "backup" }
}
"#;

const DEFERRED_LOOKUP: &str = r#"
resource "terraform_data" "first" {}

data "practice_peer" "backup" {
  labels     = { role = "backup" }
  depends_on = [terraform_data.first]
}
"#;

const LINK: &str = r#"
resource "practice_link" "logs" {
  name     = "logs"
  endpoint = data.practice_peer.backup.endpoint
  token    = data.practice_peer.backup.token
}
"#;

fn main() {
    memory_is_empty();
    a_deferred_read_hides_it();
    the_state_holds_the_token();
    the_token_is_rotated();
}

fn register(scene: &Scene, token: &str) -> String {
    let endpoint = scene.second_cloud().endpoint();
    let peer = json!({
        "name": "vault", "labels": {"role": "backup"}, "endpoint": endpoint, "token": token,
    });
    scene.cloud().create("peer", peer)
}

fn with_a_peer(provider: &str, lookup: &str) -> Scene {
    let scene = Scene::new(provider);
    register(&scene, scene.second_cloud().token());
    scene.config([lookup, LINK].concat());
    scene
}

fn memory_is_empty() {
    let scene = with_a_peer("starter", LOOKUP);
    scene.record_config("link");
    let apply = scene.terraform(&["apply", "-auto-approve"]);
    apply.failure().record("memory-is-empty");
    scene.record_calls("memory-is-empty", &[&apply]);
}

fn a_deferred_read_hides_it() {
    let scene = with_a_peer("starter", DEFERRED_LOOKUP);
    let apply = scene.terraform(&["apply", "-auto-approve"]);
    apply.success().record("deferred");
    scene.record_calls("deferred", &[&apply]);
    scene.destroy().failure().record("deferred-destroy");
}

fn the_state_holds_the_token() {
    let scene = with_a_peer("solution", LOOKUP);
    scene.apply().success();
    scene.record_value("state", &scene.state(PEER));
}

fn the_token_is_rotated() {
    let scene = Scene::new("solution");
    let second = scene.second_cloud();
    let [old, new] = [(); 2].map(|()| second.create("lease", json!({"holder": "ops"})));
    let token = |lease| second.get("lease", lease).at("token").text();
    let peer = register(&scene, &token(&old));
    scene.given([LOOKUP, LINK].concat());

    scene.cloud().delete("peer", &peer);
    register(&scene, &token(&new));
    second.delete("lease", &old);
    scene.plan().failure().record("rotated");
}
