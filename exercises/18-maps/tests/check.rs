use harness::{Json, Lab, UNKNOWN, json, lab, resource};

const METRIC: &str = "practice_metric.requests";

fn metric(name: &str, fields: Json) -> String {
    resource(METRIC, json!({"name": name, "fields": fields}))
}

fn cast(lab: &Lab) -> [String; 3] {
    ["requests", "bytes", "latency"].map(|prefix| lab.name(prefix))
}

fn cloud_has_only(lab: &Lab, names: &[&str]) {
    let stored = lab.cloud().get("metric", &lab.state(METRIC).id());
    let fields = stored.json()["fields"].as_array().into_iter().flatten();
    let mut found: Vec<_> = fields.filter_map(|it| it["name"].as_str()).collect();
    found.sort_unstable();
    lab.expect(
        found == names,
        format!("the metric in the cloud to have only the fields {names:?}"),
        format!("{found:?}"),
    );
}

#[test]
fn a_new_key_gets_its_names_from_the_cloud() {
    let lab = lab!("key-new-unknown");
    let [name, bytes, latency] = &cast(&lab);
    lab.given(metric(name, json!({latency: {"unit": "ms"}})));

    let both = json!({bytes: {"unit": "B"}, latency: {"unit": "ms"}});
    lab.config(metric(name, both));

    lab.apply().success().updates(METRIC);
    cloud_has_only(&lab, &[bytes, latency]);
}

#[test]
fn toggling_one_flag_changes_one_leaf() {
    let lab = lab!("key-diff-minimal");
    // What would keep the plan from settling shows in this check's own plan.
    lab.waive("plan-settles");
    let [name, bytes, latency] = &cast(&lab);
    let mut fields = json!({bytes: {"unit": "B"}, latency: {"unit": "ms"}});
    lab.given(metric(name, fields.clone()));

    fields[latency]["aggregations"] = json!({"max": true});
    lab.config(metric(name, fields));

    let flag = format!("fields.{latency}.aggregations.max");
    lab.plan().changes_only(METRIC, &[&flag]);
    lab.apply_saved().success();
}

#[test]
fn a_removed_key_leaves_the_cloud() {
    let lab = lab!("key-removed");
    let [name, bytes, latency] = &cast(&lab);
    let both = json!({bytes: {"unit": "B"}, latency: {"unit": "ms"}});
    lab.given(metric(name, both));

    lab.config(metric(name, json!({latency: {"unit": "ms"}})));
    lab.apply().success();
    cloud_has_only(&lab, &[latency]);

    lab.config(metric(name, json!({})));
    lab.apply().success();
    cloud_has_only(&lab, &[]);
}

#[test]
fn a_renamed_key_is_a_new_field() {
    let lab = lab!("key-new-unknown");
    let [name, _, latency] = &cast(&lab);
    lab.given(metric(name, json!({latency: {"unit": "ms"}})));

    let duration = &lab.name("duration");
    lab.config(metric(name, json!({duration: {"unit": "ms"}})));

    let planned = lab.plan().updates(METRIC).planned(METRIC);
    let field = planned.at(&format!("fields.{duration}"));
    field
        .has("column", UNKNOWN)
        .has("aggregations.table", UNKNOWN);
    lab.apply_saved().success();
    cloud_has_only(&lab, &[duration]);
}

#[test]
fn a_field_added_by_hand_is_seen_and_removed() {
    let lab = lab!("read-drift");
    let [name, bytes, latency] = &cast(&lab);
    lab.given(metric(name, json!({latency: {"unit": "ms"}})));

    let added = json!({"fields": [{"name": bytes, "unit": "B", "max": false, "sum": true}]});
    lab.cloud().update("metric", &lab.state(METRIC).id(), added);

    lab.apply().success().updates(METRIC);
    cloud_has_only(&lab, &[latency]);
}

#[test]
fn only_a_changed_unit_replaces_the_metric() {
    let lab = lab!("element-replace");
    let [name, bytes, latency] = &cast(&lab);
    lab.given(metric(name, json!({latency: {"unit": "ms"}})));

    let both = json!({bytes: {"unit": "B"}, latency: {"unit": "ms"}});
    lab.config(metric(name, both));
    lab.plan().updates(METRIC);

    lab.config(metric(name, json!({latency: {"unit": "s"}})));
    lab.plan().replaces(METRIC);
}
