use harness::{Json, Lab, json, lab, resource};

const QUOTA: &str = "practice_quota.team";

/// Unknown while planning. During apply it turns out to be the `value` given to `later`.
const LATER: &str = "${terraform_data.later.output}";

fn later(value: Json) -> String {
    resource("terraform_data.later", json!({"input": value}))
}

fn quota(lab: &Lab, mut arguments: Json) -> String {
    arguments["name"] = lab.name("team").into();
    resource(QUOTA, arguments)
}

fn state_and_cloud_have(lab: &Lab, attribute: &str, value: Json) {
    let id = lab.state(QUOTA).has(attribute, &value).id();
    lab.cloud().get("quota", &id).has(attribute, value);
}

#[test]
fn an_omitted_argument_stays_null() {
    let lab = lab!("null-is-not-empty");
    lab.config(quota(&lab, json!({"limit": lab.number(1..=9999)})));

    lab.apply().success();

    state_and_cloud_have(&lab, "note", json!(null));
    state_and_cloud_have(&lab, "contacts", json!(null));
}

#[test]
fn an_empty_argument_stays_empty() {
    let lab = lab!("null-is-not-empty");
    lab.config(quota(&lab, json!({"limit": 0, "note": "", "contacts": []})));

    lab.apply().success();

    state_and_cloud_have(&lab, "note", json!(""));
    state_and_cloud_have(&lab, "contacts", json!([]));
}

#[test]
fn a_large_limit_keeps_every_digit() {
    let lab = lab!("numbers-exact");
    // No odd number of this size fits in a float.
    let limit = lab.number(1 << 53..=1 << 60) | 1;
    lab.config(quota(&lab, json!({"limit": limit})));

    lab.apply().success();

    state_and_cloud_have(&lab, "limit", json!(limit));
}

#[test]
fn an_impossible_limit_fails_validation() {
    let lab = lab!("validate-early");
    for limit in [json!(lab.number(-9999..=-1)), json!(2.5), json!(u64::MAX)] {
        lab.config(quota(&lab, json!({"limit": limit})));

        lab.validate()
            .fails_because("a limit is a whole number, zero or more, that fits an i64")
            .points_at("limit");
    }
}

#[test]
fn a_bad_contact_fails_validation_even_beside_an_unknown_one() {
    let lab = lab!("validate-early");
    for bad in [json!(lab.name("nobody")), json!(null)] {
        let arguments = json!({"limit": 1, "note": LATER, "contacts": [LATER, bad]});
        lab.config(later(json!("ops@example.com")) + &quota(&lab, arguments));

        lab.validate()
            .fails_because("the second contact is no email address")
            .points_at("contacts");
    }
}

#[test]
fn values_from_another_resource_are_accepted() {
    let lab = lab!("unknown-waits");
    let (limit, contact) = (lab.number(1..=9999), lab.name("ops") + "@example.com");
    let from_later = |name: &str| format!("${{terraform_data.later.output.{name}}}");

    for contacts in [from_later("list").into(), json!([from_later("contact")])] {
        let values = json!({"limit": limit, "contact": contact, "list": [contact]});
        let arguments = json!({"limit": from_later("limit"), "contacts": contacts});
        lab.config(later(values) + &quota(&lab, arguments));
        lab.plan().creates(QUOTA);
    }
    lab.apply_saved().success();

    state_and_cloud_have(&lab, "limit", json!(limit));
    state_and_cloud_have(&lab, "contacts", json!([contact]));
}

#[test]
fn a_value_that_turns_out_bad_never_reaches_the_cloud() {
    let lab = lab!("validate-early");
    lab.config(later(json!(lab.number(-9999..=-1))) + &quota(&lab, json!({"limit": LATER})));

    lab.apply()
        .fails_because("the limit turned out to be negative")
        .wrote_nothing()
        .points_at("limit");
}
