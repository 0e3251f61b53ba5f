use harness::{Json, Lab, json, lab};

const BALANCER: &str = "practice_balancer.web";

fn balancer(name: &str, blocks: &str) -> String {
    format!("resource \"practice_balancer\" \"web\" {{\n  name = \"{name}\"\n{blocks}}}\n")
}

fn listeners(all: &[&Json]) -> String {
    let block = |it: &&Json| {
        let (port, target) = (&it["port"], &it["target"]);
        format!("  listener {{\n    port   = {port}\n    target = {target}\n  }}\n")
    };
    all.iter().map(block).collect()
}

fn health_check(path: &str) -> String {
    format!("  health_check {{ path = \"{path}\" }}\n")
}

fn listener(lab: &Lab, target: &str) -> Json {
    json!({"port": 443, "target": lab.name(target)})
}

#[test]
fn a_second_health_check_is_refused() {
    let lab = lab!("block-limits");
    let blocks = listeners(&[&listener(&lab, "blue")])
        + &health_check(&lab.name("/up"))
        + &health_check(&lab.name("/ready"));
    lab.config(balancer(&lab.name("web"), &blocks));

    lab.validate()
        .fails_because("a balancer has at most one health check")
        .says("health_check");
}

#[test]
fn a_health_check_without_a_listener_is_refused() {
    let lab = lab!("block-limits");
    lab.config(balancer(&lab.name("web"), &health_check(&lab.name("/up"))));

    lab.validate()
        .fails_because("a health check needs a listener")
        .says("listener");
}

#[test]
fn no_listeners_can_be_counted() {
    let lab = lab!("no-blocks-is-empty");
    // The ID is unknown in the plan, so Terraform evaluates this again from the new state.
    let count = r#"
output "web" {
  value = { id = practice_balancer.web.id, listeners = length(practice_balancer.web.listener) }
}"#;
    lab.config(balancer(&lab.name("web"), "") + count);

    lab.apply().success();

    lab.output("web").has("listeners", 0);
}

#[test]
fn listeners_keep_the_order_in_which_they_are_written() {
    let lab = lab!("block-order");
    let (name, blue, green) = (
        lab.name("web"),
        listener(&lab, "blue"),
        listener(&lab, "green"),
    );
    lab.given(balancer(&name, &listeners(&[&blue, &green])));
    let id = lab.state(BALANCER).id();

    lab.config(balancer(&name, &listeners(&[&green, &blue])));
    lab.apply().success().updates(BALANCER);

    lab.cloud()
        .get("balancer", &id)
        .has("listeners", [green, blue]);
}

#[test]
fn removed_blocks_are_removed_from_the_cloud() {
    let lab = lab!("update-clears");
    let (name, blue) = (lab.name("web"), listeners(&[&listener(&lab, "blue")]));
    lab.given(balancer(&name, &(health_check(&lab.name("/up")) + &blue)));
    let id = lab.state(BALANCER).id();

    lab.config(balancer(&name, &blue));
    lab.apply().success();
    lab.cloud().get("balancer", &id).has("health_check", ());

    lab.config(balancer(&name, ""));
    lab.apply().success();
    lab.cloud().get("balancer", &id).has("listeners", json!([]));
}

#[test]
fn dynamic_blocks_may_be_unknown_until_apply() {
    let lab = lab!("unknown-waits");
    let (blue, path) = (listener(&lab, "blue"), lab.name("/up"));
    let targets = format!(
        "resource \"terraform_data\" \"targets\" {{ input = [{}] }}\n",
        blue["target"]
    );
    let dynamic = r#"
  dynamic "listener" {
    for_each = terraform_data.targets.output
    content {
      port   = 443
      target = listener.value
    }
  }
"#;
    lab.config(targets + &balancer(&lab.name("web"), &(health_check(&path) + dynamic)));

    lab.apply().success();

    let made = lab.cloud().get("balancer", &lab.state(BALANCER).id());
    made.has("listeners", [blue]).has("health_check.path", path);
}

#[test]
fn a_health_check_added_by_hand_shows_as_drift() {
    let lab = lab!("read-drift");
    lab.given(balancer(
        &lab.name("web"),
        &listeners(&[&listener(&lab, "blue")]),
    ));

    let edit = json!({"health_check": {"path": lab.name("/up")}});
    lab.cloud()
        .update("balancer", &lab.state(BALANCER).id(), edit);

    lab.plan().updates(BALANCER);
}
