use harness::{Json, Lab, Seen, UNKNOWN, json, lab, resource};

const METRIC: &str = "practice_metric.requests";

fn metric(name: &str, fields: &[&Json]) -> String {
    resource(METRIC, json!({"name": name, "fields": fields}))
}

/// A metric's name, a field that leaves `aggregations` out, and a field that sets them.
fn cast(lab: &Lab) -> (String, Json, Json) {
    (
        lab.name("requests"),
        json!({"name": lab.name("bytes"), "unit": "B"}),
        json!({"name": lab.name("latency"), "unit": "ms", "aggregations": {"max": true}}),
    )
}

/// What `metric` holds at `path` in the field of that name, wherever in the set it is.
fn value_in(metric: &Seen<'_>, field: &Json, path: &str) -> Json {
    let mut fields = metric.json()["fields"].as_array().into_iter().flatten();
    let position = fields.position(|it| it["name"] == field["name"]);
    position.map_or(Json::Null, |position| {
        metric
            .at(&format!("fields.{position}.{path}"))
            .json()
            .clone()
    })
}

fn plans(lab: &Lab, planned: &Seen<'_>, field: &Json, path: &str, expected: Json) {
    let (name, got) = (&field["name"], value_in(planned, field, path));
    let claim = format!("a plan in which the field {name} has {path} = {expected}");
    lab.expect(got == expected, claim, format!("{path} = {got}"));
}

fn keeps_its_names(lab: &Lab, planned: &Seen<'_>, field: &Json) {
    for path in ["column", "aggregations.table"] {
        let prior = value_in(&lab.state(METRIC), field, path);
        plans(lab, planned, field, path, prior);
    }
}

#[test]
fn a_set_that_nobody_touched_plans_nothing() {
    let lab = lab!("element-keeps-computed");
    // This check makes that plan itself.
    lab.waive("plan-settles");
    let (name, bytes, latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes, &latency]));

    lab.plan().is_empty();
}

#[test]
fn editing_one_field_leaves_every_name_known() {
    let lab = lab!("element-keeps-computed");
    let (name, bytes, mut latency) = cast(&lab);
    lab.config(metric(&name, &[&bytes, &latency]));
    lab.apply_with(&[]).success();

    latency["aggregations"]["sum"] = json!(false);
    lab.config(metric(&name, &[&bytes, &latency]));

    let plan = lab.plan();
    let planned = plan.updates(METRIC).planned(METRIC);
    keeps_its_names(&lab, &planned, &bytes);
    keeps_its_names(&lab, &planned, &latency);
    lab.apply_saved().success();
}

#[test]
fn the_order_of_the_fields_means_nothing() {
    let lab = lab!("order-means-nothing");
    let (name, bytes, latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes, &latency]));

    lab.config(metric(&name, &[&latency, &bytes]));

    lab.plan().is_empty();
}

#[test]
fn defaults_fill_only_what_each_field_leaves_out() {
    let lab = lab!("element-defaults");
    let (name, bytes, latency) = cast(&lab);
    lab.config(metric(&name, &[&bytes, &latency]));

    let planned = lab.plan().planned(METRIC);
    plans(&lab, &planned, &latency, "aggregations.max", json!(true));
    plans(&lab, &planned, &latency, "aggregations.sum", json!(true));
    plans(&lab, &planned, &bytes, "aggregations.max", json!(false));
    plans(&lab, &planned, &bytes, "aggregations.sum", json!(true));
    lab.apply_saved().success();

    let plain = json!({"name": latency["name"], "unit": "ms"});
    lab.config(metric(&name, &[&bytes, &plain]));
    let planned = lab.plan().planned(METRIC);
    plans(&lab, &planned, &plain, "aggregations.max", json!(false));
}

#[test]
fn fields_come_and_go_without_a_replacement() {
    let lab = lab!("element-replace");
    let (name, bytes, latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes, &latency]));

    let errors = json!({"name": lab.name("errors"), "unit": "count"});
    lab.config(metric(&name, &[&errors, &latency]));

    lab.apply().success().updates(METRIC);
}

#[test]
fn a_new_field_borrows_no_names() {
    let lab = lab!("element-keeps-computed");
    let (name, bytes, latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes]));

    lab.config(metric(&name, &[&bytes, &latency]));

    let planned = lab.plan().planned(METRIC);
    plans(&lab, &planned, &latency, "column", json!(UNKNOWN));
    plans(
        &lab,
        &planned,
        &latency,
        "aggregations.table",
        json!(UNKNOWN),
    );
    keeps_its_names(&lab, &planned, &bytes);
}

#[test]
fn a_changed_unit_replaces_the_metric() {
    let lab = lab!("element-replace");
    let (name, bytes, mut latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes, &latency]));

    latency["unit"] = json!("s");
    lab.config(metric(&name, &[&bytes, &latency]));

    lab.plan().replaces(METRIC);
    lab.apply_saved().success();
}

#[test]
fn an_unknown_unit_may_turn_out_changed() {
    let lab = lab!("element-replace");
    let (name, bytes, mut latency) = cast(&lab);
    lab.given(metric(&name, &[&bytes, &latency]));

    latency["unit"] = json!("${terraform_data.unit.output}");
    let source = resource("terraform_data.unit", json!({"input": "s"}));
    lab.config(source + &metric(&name, &[&bytes, &latency]));

    lab.plan().replaces(METRIC);
    lab.apply_saved().success();
}
