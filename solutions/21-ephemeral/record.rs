//! The recordings of chapter 21.

use harness::{Json, Scene};

const LEASE: &str = r#"
ephemeral "practice_lease" "deploy" {
  holder = "ci"
}
"#;

const THROUGH_MEMORY: &str = r#"
resource "practice_bucket" "logs" {
  name       = "logs"
  depends_on = [ephemeral.practice_lease.deploy]
}
"#;

const THROUGH_AN_ALIAS: &str = r#"
provider "practice" {
  alias = "leased"
  token = ephemeral.practice_lease.deploy.token
}

resource "practice_bucket" "logs" {
  provider = practice.leased
  name     = "logs"
}
"#;

const INTO_AN_ARGUMENT: &str = r#"
resource "practice_bucket" "logs" {
  name = ephemeral.practice_lease.deploy.token
}
"#;

fn main() {
    through_memory();
    through_an_alias();
    into_an_argument();
    never_closed();
    not_closed_after_a_failure();
}

fn with_a_lease(provider: &str, rest: &str) -> Scene {
    let scene = Scene::new(provider);
    scene.config([LEASE, rest].concat());
    scene
}

fn through_memory() {
    let scene = with_a_lease("demo/memory", THROUGH_MEMORY);
    scene.record_config("memory");
    let apply = scene.terraform(&["apply", "-auto-approve"]);
    apply.success().record("memory-apply");
    scene.record_calls("memory-apply", &[&apply]);
    let destroy = scene.destroy();
    destroy.failure().record("memory-destroy");
    scene.record_calls("memory-destroy", &[&destroy]);
}

fn through_an_alias() {
    let scene = with_a_lease("solution", THROUGH_AN_ALIAS);
    scene.record_config("alias");
    scene.apply().success();
    scene.plan_with(&["-destroy"]).success();
    let apply = scene.apply_saved();
    scene.record_calls("alias-destroy", &[apply.success()]);
}

fn into_an_argument() {
    let scene = with_a_lease("solution", INTO_AN_ARGUMENT);
    scene.validate().failure().record("into-an-argument");
}

fn not_closed_after_a_failure() {
    let scene = with_a_lease("solution", THROUGH_AN_ALIAS);
    scene.plan().success();
    scene.cloud().refuse("POST /v1/buckets", 500);
    scene.apply_saved().failure().record("failed-apply");
    scene.cloud().holds(1, "lease");
}

fn never_closed() {
    let scene = with_a_lease("starter", THROUGH_AN_ALIAS);
    scene.apply().success();
    let leases = scene.cloud().call("GET", "/v1/leases", Json::Null);
    scene.record_text("left-behind.json", &format!("{:#}", leases["items"]));
}
