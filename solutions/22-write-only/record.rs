//! The recordings of chapter 22.

use harness::Scene;

const DATABASE: &str = "practice_database.orders";

const CONFIG: &str = r#"
    variable "password" {
      type      = string
      ephemeral = true
    }

    resource "practice_database" "orders" {
      name                = "orders"
      password_wo         = var.password
      password_wo_version = 1
    }
"#;

fn main() {
    merely_sensitive();
    created_and_rotated();
    returned_in_state();
    quoted_by_the_cloud();
}

fn with_password(provider: &str, password: &str) -> Scene {
    let scene = Scene::new(provider);
    scene.env("TF_VAR_password", Some(password));
    scene.config(CONFIG);
    scene
}

fn merely_sensitive() {
    let scene = with_password("demo/merely-sensitive", "correct-horse-battery");
    let ordinary = CONFIG
        .replace("ephemeral", "sensitive")
        .replace("_wo ", "    ");
    scene.config(ordinary.replace("password_wo_version = 1", ""));
    scene
        .terraform(&["apply", "-auto-approve"])
        .success()
        .record("sensitive");
    scene.record_value("sensitive-state", &scene.state(DATABASE));
}

fn created_and_rotated() {
    let scene = with_password("solution", "correct-horse-battery");
    scene.record_config("orders");
    let apply = scene.apply();
    scene.record_calls("created", &[apply.success()]);

    scene.env("TF_VAR_password", Some("another-long-password"));
    scene.plan().is_empty().record("unnoticed");
    scene.config(CONFIG.replace("= 1", "= 2"));
    scene.plan().updates(DATABASE).record("rotated");
}

fn returned_in_state() {
    let scene = with_password("wrong/returned-in-state", "correct-horse-battery");
    scene.apply().failure().record("returned");
    scene.state_lacks(DATABASE);
    scene.cloud().holds(1, "database");
}

fn quoted_by_the_cloud() {
    let scene = with_password("wrong/error-quotes-password", "hunter2");
    scene.config(CONFIG.replace(
        "ephemeral = true",
        "ephemeral = true\n      sensitive = true",
    ));
    scene.apply().failure().record("quoted");
}
