//! The recordings of chapter 23.

use harness::Scene;

const PEER: &str = r#"
variable "vault_token" {
  sensitive = true
  ephemeral = true
}

provider "practice" {
  peer {
    name     = "vault"
    endpoint = "ENDPOINT"
    token    = var.vault_token
  }
}

resource "practice_link" "logs" {
  name = "logs"
  peer = "vault"
}
"#;

const LATE: &str = r#"
resource "terraform_data" "cluster" {
  input            = { endpoint = "ENDPOINT", token = "TOKEN" }
  triggers_replace = 1
}

provider "practice" {
  endpoint = terraform_data.cluster.output.endpoint
  token    = terraform_data.cluster.output.token
}

resource "practice_link" "logs" {
  name = "logs"
}
"#;

fn main() {
    every_phase();
    unknown_settings();
}

fn filled_in(scene: &Scene, config: &str) -> String {
    let second = scene.second_cloud();
    config
        .replace("ENDPOINT", second.endpoint())
        .replace("TOKEN", second.token())
}

fn every_phase() {
    let scene = Scene::new("solution");
    scene.env("TF_VAR_vault_token", Some(scene.second_cloud().token()));
    scene.config(filled_in(&scene, PEER));
    scene.record_config("peer");
    let apply = scene.terraform(&["apply", "-auto-approve"]);
    scene.record_value("state", &scene.state("practice_link.logs"));
    let destroy = scene.destroy();
    scene.record_calls("every-phase", &[apply.success(), destroy.success()]);
}

fn unknown_settings() {
    for (provider, name) in [
        ("starter", "unknown-falls-back"),
        ("solution", "unknown-fails"),
    ] {
        let scene = Scene::new(provider);
        let config = filled_in(&scene, LATE);
        scene.given(&config);
        scene.config(config.replace("triggers_replace = 1", "triggers_replace = 2"));
        let plan = scene.plan();
        if provider == "starter" {
            scene.record_calls(name, &[plan.creates("practice_link.logs")]);
        } else {
            plan.failure();
        }
        plan.record(name);
        if provider == "solution" {
            // The error's advice works.
            scene
                .apply_with(&["-target=terraform_data.cluster"])
                .success();
            scene.plan().is_empty();
        }
    }
}
