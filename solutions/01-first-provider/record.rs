//! The recordings of chapter 1.

use harness::Scene;

const CONFIG: &str = r#"
    data "practice_regions" "all" {}

    output "regions" {
      value = data.practice_regions.all.names
    }
"#;

fn main() {
    no_regions();
    the_processes_of_a_plan();
    a_greeting_before_the_handshake();
    an_outage_taken_for_no_regions();
}

fn no_regions() {
    let scene = Scene::new("starter");
    scene.config(CONFIG);
    scene.record_config("regions");
    scene.plan().success().record_whole("no-regions");
}

fn the_processes_of_a_plan() {
    let scene = Scene::new("solution");
    scene.config(CONFIG);
    let plan = scene.plan();
    plan.success().record("regions");
    scene.record_calls("plan", &[&plan]);
}

fn a_greeting_before_the_handshake() {
    let scene = Scene::new("wrong/prints-first");
    scene.config(CONFIG);
    let text = scene.plan().failure().text();
    // The rest describes the program's file, which differs from one machine to the next.
    let (start, end) = (
        text.find("Error:").unwrap(),
        text.find("This usually means").unwrap(),
    );
    scene.record_text("greeting.log", &text[start..end]);
}

fn an_outage_taken_for_no_regions() {
    let scene = Scene::new("wrong/empty-on-error");
    scene.given(
        r#"
        data "practice_regions" "all" {}

        resource "terraform_data" "server" {
          for_each = setintersection(data.practice_regions.all.names, ["north"])
        }
        "#,
    );
    scene.cloud().refuse("GET /v1/regions", 503);
    let plan = scene.plan();
    let text = plan.destroys(r#"terraform_data.server["north"]"#).text();
    // The other lines have terraform_data's random ID.
    let verdict = text
        .lines()
        .filter(|line| line.starts_with("  # ") || line.starts_with("Plan:"));
    scene.record_text("outage.log", &verdict.collect::<Vec<_>>().join("\n"));
}
