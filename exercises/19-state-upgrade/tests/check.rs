use harness::{Json, Lab, json, lab, resource};

const METRIC: &str = "practice_metric.requests";

/// Built from `older.rs`, whichever provider is being checked.
const OLDER: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"), "-older"));

fn metric(name: &str, fields: Json) -> String {
    resource(METRIC, json!({"name": name, "fields": fields}))
}

fn apply_with_the_older_release(lab: &Lab, name: &str, fields: Json) {
    lab.tell("installed the older release");
    lab.with_provider(OLDER, || {
        lab.config(metric(name, fields));
        lab.apply_with(&[]).success();
    });
    lab.tell("installed yours");
}

/// Leaves state that holds a set, and the same fields configured as a map.
fn a_user_upgrades(lab: &Lab) {
    let [name, bytes, latency] = ["requests", "bytes", "latency"].map(|it| lab.name(it));
    let flags = json!({"max": true, "sum": false});
    let set = json!([
        {"name": bytes, "unit": "B"},
        {"name": latency, "unit": "ms", "aggregations": flags},
    ]);
    apply_with_the_older_release(lab, &name, set);

    let map = json!({bytes: {"unit": "B"}, latency: {"unit": "ms", "aggregations": flags}});
    lab.config(metric(&name, map));
}

#[test]
fn state_from_the_older_release_is_upgraded() {
    let lab = lab!("upgrade-versioned");
    a_user_upgrades(&lab);

    lab.apply().success().wrote_nothing();

    let version = lab.state_record(METRIC).at("schema_version");
    version.satisfies("to be above 0", |it| it.as_u64() > Some(0));
}

#[test]
fn every_value_survives_without_the_cloud() {
    let lab = lab!("upgrade-keeps-values");
    a_user_upgrades(&lab);
    let old = lab.state(METRIC);

    let plan = lab.plan_with(&["-refresh=false"]);

    let planned = plan.is_empty().never_sent("* **").planned(METRIC);
    planned.has("id", old.id());
    for field in old.json()["fields"].as_array().into_iter().flatten() {
        let name = field["name"].as_str().unwrap_or_default();
        planned
            .at(&format!("fields.{name}"))
            .has("column", &field["column"])
            .has("aggregations", &field["aggregations"]);
    }
    lab.apply_saved().success();
}

#[test]
fn a_metric_without_fields_gets_an_empty_map() {
    let lab = lab!("upgrade-keeps-values");
    let name = lab.name("requests");
    apply_with_the_older_release(&lab, &name, json!([]));

    lab.config(metric(&name, json!({})));

    lab.plan_with(&["-refresh=false"]).is_empty();
    lab.apply_saved().success();
}

#[test]
fn fields_that_share_a_name_stop_the_upgrade() {
    let lab = lab!("upgrade-refuses-loss");
    let [name, size] = &["requests", "size"].map(|it| lab.name(it));
    let (in_bytes, in_rows) = (
        json!({"name": size, "unit": "B"}),
        json!({"name": size, "unit": "rows"}),
    );
    lab.cloud().set("shared_field_names", 1);
    apply_with_the_older_release(&lab, name, json!([in_bytes, in_rows]));

    let map = metric(name, json!({size: {"unit": "B"}}));
    lab.config(&map);
    lab.plan_with(&["-refresh=false"])
        .fails_because("two fields in the state have the same name, and a map can hold only one")
        .says(size);

    apply_with_the_older_release(&lab, name, json!([in_bytes]));
    lab.config(&map);
    lab.apply().success().wrote_nothing();
}

#[test]
fn a_new_user_needs_no_upgrade() {
    let lab = lab!("upgrade-versioned");
    let fields = json!({lab.name("latency"): {"unit": "ms"}});
    lab.given(metric(&lab.name("requests"), fields));

    lab.plan().is_empty();
}
