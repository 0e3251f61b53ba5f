//! The recordings of chapter 25.

use harness::Scene;

const QUEUE: &str = "practice_queue.jobs";

fn main() {
    let scene = Scene::new("solution");
    scene.env("TF_VAR_signing_key", Some("only-for-practice"));
    scene.config(
        r#"
        variable "signing_key" {
          type      = string
          ephemeral = true
        }

        resource "practice_queue" "jobs" {
          name   = "jobs"
          region = "north"
          owner  = "Ops@example.com"

          signing_key         = var.signing_key
          signing_key_version = 1

          subscription {
            url = "https://example.com/worker"
          }
        }"#,
    );
    scene.record_config("wanted");
    scene.plan().creates(QUEUE).record("wanted");
    scene.apply_saved().success();
    scene.record_value("state", &scene.state(QUEUE));
    let path = format!("/v1/queues/{}", scene.state(QUEUE).id());
    let reply = scene.cloud().call("GET", &path, harness::Json::Null);
    scene.record_text("reply.json", &format!("{reply:#}"));
}
