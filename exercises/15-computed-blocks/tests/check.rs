use harness::{Json, Lab, json, lab};

const BALANCER: &str = "practice_balancer.web";

fn balancer(name: &str, blocks: &str) -> String {
    format!("resource \"practice_balancer\" \"web\" {{\n  name = \"{name}\"\n{blocks}}}\n")
}

/// A block that leaves `enabled` to its default.
fn plain_block(threshold: i64) -> String {
    format!("  alert {{ threshold = {threshold} }}\n")
}

fn enabled_block(threshold: i64) -> String {
    format!("  alert {{\n    threshold = {threshold}\n    enabled   = true\n  }}\n")
}

fn alert(threshold: i64, enabled: bool) -> Json {
    json!({"threshold": threshold, "enabled": enabled})
}

/// Changes what the cloud adds to a balancer without alerts, and returns that alert.
fn clouds_choice(lab: &Lab) -> Json {
    let threshold = lab.number(51..=79);
    lab.cloud().set("alert_threshold", threshold.unsigned_abs());
    alert(threshold, true)
}

#[test]
fn a_balancer_without_alert_blocks_gets_none() {
    let lab = lab!("blocks-mirror-config");
    lab.config(balancer(&lab.name("web"), ""));

    lab.apply().success();
    lab.state(BALANCER).has("alert", json!([]));

    lab.plan().is_empty();
}

#[test]
fn the_alert_that_the_cloud_adds_is_reported() {
    let lab = lab!("server-blocks-reported");
    let added = clouds_choice(&lab);
    lab.given(balancer(&lab.name("web"), ""));
    lab.state(BALANCER).has("effective_alerts", [added]);

    let edited = [alert(lab.number(1..=49), false)];
    lab.cloud().update(
        "balancer",
        &lab.state(BALANCER).id(),
        json!({"alerts": edited}),
    );
    lab.apply_with(&["-refresh-only"]).success();

    lab.state(BALANCER).has("effective_alerts", edited);
}

#[test]
fn enabled_is_planned_as_false_where_it_is_left_out() {
    let lab = lab!("nested-default");
    let (low, high) = (lab.number(1..=49), lab.number(81..=99));
    lab.config(balancer(
        &lab.name("web"),
        &(plain_block(low) + &enabled_block(high)),
    ));
    let alerts = [alert(low, false), alert(high, true)];

    lab.apply()
        .planned(BALANCER)
        .at("alert")
        .is_in_any_order(&alerts);

    let made = lab.cloud().get("balancer", &lab.state(BALANCER).id());
    made.at("alerts").is_in_any_order(&alerts);
}

#[test]
fn a_configured_alert_that_is_switched_off_shows_as_drift() {
    let lab = lab!("read-drift");
    let threshold = lab.number(1..=49);
    lab.given(balancer(&lab.name("web"), &enabled_block(threshold)));

    let edit = json!({"alerts": [alert(threshold, false)]});
    lab.cloud()
        .update("balancer", &lab.state(BALANCER).id(), edit);

    lab.plan().updates(BALANCER);
}

#[test]
fn a_first_block_replaces_the_alert_that_the_cloud_added() {
    let lab = lab!("server-blocks-reported");
    let (name, threshold) = (lab.name("web"), lab.number(1..=49));
    lab.given(balancer(&name, ""));

    lab.config(balancer(&name, &plain_block(threshold)));
    lab.apply().success().updates(BALANCER);

    lab.state(BALANCER)
        .has("effective_alerts", [alert(threshold, false)]);
}

#[test]
fn removing_the_last_block_hands_the_choice_back() {
    let lab = lab!("update-clears");
    let (name, added) = (lab.name("web"), clouds_choice(&lab));
    lab.given(balancer(&name, &enabled_block(lab.number(1..=49))));

    lab.config(balancer(&name, ""));
    lab.apply().success().updates(BALANCER);

    lab.cloud()
        .get("balancer", &lab.state(BALANCER).id())
        .has("alerts", [added]);
}

#[test]
fn a_block_that_repeats_what_the_cloud_would_add_is_kept() {
    let lab = lab!("blocks-mirror-config");
    lab.config(balancer(&lab.name("web"), &enabled_block(80)));

    lab.apply().success();

    lab.state(BALANCER).has("alert", [alert(80, true)]);
}
