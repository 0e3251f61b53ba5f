//! The recordings of chapter 14.

use harness::{Scene, json};

const BALANCER: &str = "practice_balancer.web";

fn main() {
    two_health_checks();
    every_mode();
    no_blocks();
    unknown_blocks();
}

fn two_health_checks() {
    let config = r#"
        resource "practice_balancer" "web" {
          name = "web"

          listener {
            port   = 443
            target = "blue"
          }

          health_check { path = "/up" }
          health_check { path = "/ready" }
        }"#;
    let scene = Scene::new("starter");
    scene.config(config);
    scene.record_config("two-checks");
    scene
        .apply()
        .says("block count changed")
        .record("two-checks-applied");

    let scene = Scene::new("solution");
    scene.config(config);
    scene
        .validate()
        .says("Too many")
        .record("two-checks-refused");
}

fn every_mode() {
    let scene = Scene::new("demo/every-mode");
    scene.given(
        r#"
        resource "practice_balancer" "web" {
          single { port = 1 }
          group { port = 2 }

          list { port = 4 }
          list { port = 3 }

          set { port = 6 }
          set { port = 5 }
          set { port = 6 }

          map "admin" { port = 7 }
        }"#,
    );
    scene.record_config("modes");
    scene.record_value("modes-written", &scene.state(BALANCER));

    scene.given(r#"resource "practice_balancer" "web" {}"#);
    scene.record_value("modes-omitted", &scene.state(BALANCER));
}

fn no_blocks() {
    let config = r#"
        resource "practice_balancer" "web" {
          name = "web"
        }

        output "web" {
          value = {
            id        = practice_balancer.web.id
            listeners = length(practice_balancer.web.listener)
          }
        }"#;
    let scene = Scene::new("wrong/plans-null");
    scene.config(config);
    scene.plan().says("must be empty").record("null-planned");

    let scene = Scene::new("starter");
    scene.config(config);
    scene
        .apply()
        .says("must not be null")
        .record("null-returned");
    scene.state(BALANCER).has("listener", ());
    scene.apply_with(&["-refresh-only"]).success();
    scene.state(BALANCER).has("listener", json!([]));
}

fn unknown_blocks() {
    let scene = Scene::new("solution");
    scene.config(
        r#"
        resource "terraform_data" "targets" {
          input = ["blue", "green"]
        }

        resource "practice_balancer" "web" {
          name = "web"

          dynamic "listener" {
            for_each = terraform_data.targets.output
            content {
              port   = 443
              target = listener.value
            }
          }
        }"#,
    );
    scene.record_config("dynamic");
    scene.plan().creates(BALANCER).record("dynamic");
}
