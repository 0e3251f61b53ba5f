use harness::{Json, Lab, json, lab, resource};

const BALANCER: &str = "practice_balancer.web";

fn omitted(name: &str) -> String {
    resource(BALANCER, json!({"name": name}))
}

fn configured(name: &str, alerts: Json) -> String {
    resource(BALANCER, json!({"name": name, "alert": alerts}))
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
fn an_omitted_alert_keeps_what_the_cloud_chose() {
    let lab = lab!("omitted-nested-settles");
    let added = clouds_choice(&lab);
    lab.waive("plan-settles");
    lab.given(omitted(&lab.name("web")));
    lab.state(BALANCER).has("alert", [added]);

    lab.plan().is_empty();

    lab.config(omitted(&lab.name("renamed")));
    lab.apply().success().changes_only(BALANCER, &["name"]);
}

#[test]
fn a_configured_alert_replaces_the_one_that_the_cloud_added() {
    let lab = lab!("configured-nested-wins");
    let (name, own) = (lab.name("web"), alert(lab.number(1..=49), true));
    lab.given(omitted(&name));

    lab.config(configured(&name, json!([own])));
    lab.apply().success().updates(BALANCER);

    lab.cloud()
        .get("balancer", &lab.state(BALANCER).id())
        .has("alerts", [own]);
}

#[test]
fn enabled_is_planned_as_false_where_it_is_left_out() {
    let lab = lab!("nested-default");
    let (name, low, high) = (lab.name("web"), lab.number(1..=49), lab.number(81..=99));
    lab.given(configured(
        &name,
        json!([alert(low, true), alert(high, true)]),
    ));

    lab.config(configured(
        &name,
        json!([{"threshold": low}, alert(high, true)]),
    ));

    let alerts = [alert(low, false), alert(high, true)];
    lab.apply()
        .planned(BALANCER)
        .at("alert")
        .is_in_any_order(alerts);
}

#[test]
fn removing_the_argument_hands_the_choice_back() {
    let lab = lab!("update-clears");
    let (name, added) = (lab.name("web"), clouds_choice(&lab));
    lab.given(configured(&name, json!([alert(lab.number(1..=49), true)])));

    lab.config(omitted(&name));
    lab.apply().success().updates(BALANCER);

    lab.cloud()
        .get("balancer", &lab.state(BALANCER).id())
        .has("alerts", [added]);
}

#[test]
fn an_empty_set_is_refused() {
    let lab = lab!("validate-early");
    lab.config(configured(&lab.name("web"), json!([])));

    lab.validate()
        .fails_because("the cloud never leaves a balancer without an alert")
        .points_at("alert");
}

#[test]
fn alerts_may_come_from_another_resource() {
    let lab = lab!("unknown-waits");
    let (name, own) = (lab.name("web"), alert(lab.number(1..=49), true));
    lab.given(omitted(&name));

    lab.config(
        resource("terraform_data.alerts", json!({"input": [own]}))
            + &configured(&name, json!("${terraform_data.alerts.output}")),
    );
    lab.apply().success();

    lab.cloud()
        .get("balancer", &lab.state(BALANCER).id())
        .has("alerts", [own]);
}
