use harness::{Json, Lab, UNKNOWN, json, lab, resource};

const QUEUE: &str = "practice_queue.jobs";
const KEY_VARIABLE: &str = "variable \"key\" { ephemeral = true }\n";

/// A queue in the north, unless `arguments` says otherwise, with a block for each URL.
fn queue(name: &str, mut arguments: Json, urls: &[&str]) -> String {
    arguments["name"] = name.into();
    if arguments["region"].is_null() {
        arguments["region"] = "north".into();
    }
    let mut hcl = resource(QUEUE, arguments).trim_end().to_owned();
    for url in urls {
        hcl.insert_str(
            hcl.len() - 1,
            &format!("  subscription {{ url = \"{url}\" }}\n"),
        );
    }
    hcl + "\n"
}

fn plain(name: &str) -> String {
    queue(name, json!({}), &[])
}

fn signed(name: &str, version: u8) -> String {
    let arguments = json!({"signing_key": "${var.key}", "signing_key_version": version});
    queue(name, arguments, &[]) + KEY_VARIABLE
}

fn url(lab: &Lab) -> String {
    format!("https://example.com/{}", lab.name("hook"))
}

fn owner(lab: &Lab) -> String {
    format!("{}@example.com", lab.name("ops"))
}

fn new_key(lab: &Lab) -> String {
    let key = lab.name("signing-key");
    lab.unstored_secret(&key);
    lab.env("TF_VAR_key", Some(&key));
    key
}

fn made_by_hand(lab: &Lab, name: &str, owner: &str) -> String {
    let body = json!({"name": name, "region": "north", "owner": owner, "retention_hours": 48});
    lab.cloud().create("queue", body)
}

#[test]
fn a_queue_is_made_as_configured() {
    let lab = lab!("state-matches-cloud");
    let (owner, hours) = (owner(&lab), lab.number(25..=336));
    let arguments = json!({"owner": owner, "retention_hours": hours});
    lab.config(queue(&lab.name("jobs"), arguments, &[]));

    lab.apply().success();

    let made = lab.cloud().get("queue", &lab.state(QUEUE).id());
    made.has("owner", owner).has("retention_hours", hours);
}

#[test]
fn a_retention_out_of_range_is_refused_early() {
    let lab = lab!("validate-early");
    for hours in [1, 336] {
        lab.config(queue(
            &lab.name("jobs"),
            json!({"retention_hours": hours}),
            &[],
        ));
        lab.validate().success();
    }
    for hours in [0, 337] {
        lab.config(queue(
            &lab.name("jobs"),
            json!({"retention_hours": hours}),
            &[],
        ));
        lab.validate()
            .fails_because("retention is from 1 to 336 hours")
            .points_at("retention_hours");
    }
}

#[test]
fn a_retention_may_come_from_another_resource() {
    let lab = lab!("unknown-waits");
    let source = resource(
        "terraform_data.hours",
        json!({"input": lab.number(25..=336)}),
    );
    let arguments = json!({"retention_hours": "${terraform_data.hours.output}"});
    lab.config(source + &queue(&lab.name("jobs"), arguments, &[]));

    lab.plan().planned(QUEUE).has("retention_hours", UNKNOWN);
}

#[test]
fn a_queue_that_exists_already_is_not_adopted() {
    let lab = lab!("create-exclusive");
    let name = lab.name("jobs");
    let theirs = made_by_hand(&lab, &name, "");
    lab.config(plain(&name));

    lab.apply()
        .fails_because("the name is taken")
        .says("import");

    lab.state_lacks(QUEUE);
    lab.cloud().get("queue", &theirs).has("revision", 1);
}

#[test]
fn a_queue_deleted_by_hand_is_planned_again() {
    let lab = lab!("read-gone");
    lab.given(plain(&lab.name("jobs")));

    lab.cloud().delete("queue", &lab.state(QUEUE).id());

    lab.plan().creates(QUEUE);
}

#[test]
fn an_outage_stops_the_plan() {
    let lab = lab!("read-failure");
    lab.given(plain(&lab.name("jobs")));

    lab.cloud().refuse("GET /v1/queues/**", 500);

    lab.plan()
        .fails_because("the cloud did not say whether the queue exists");
}

#[test]
fn edits_by_hand_show_as_drift() {
    let lab = lab!("read-drift");
    lab.given(plain(&lab.name("jobs")));
    let id = lab.state(QUEUE).id();
    let edit = json!({
        "name": lab.name("renamed"),
        "region": "north",
        "owner": owner(&lab),
        "retention_hours": lab.number(25..=336),
    });
    let added = json!([{"url": url(&lab), "raw": true}]);

    lab.cloud().update("queue", &id, edit.clone());
    lab.cloud()
        .update("queue", &format!("{id}/subscriptions"), added.clone());
    lab.apply_with(&["-refresh-only"]).success();

    let state = lab.state(QUEUE);
    for field in ["name", "owner", "retention_hours"] {
        state.has(field, &edit[field]);
    }
    state.has("subscription", added);
}

#[test]
fn what_is_removed_is_cleared_in_the_cloud() {
    let lab = lab!("update-clears");
    let name = lab.name("jobs");
    lab.given(queue(&name, json!({"owner": owner(&lab)}), &[&url(&lab)]));

    lab.config(plain(&name));
    lab.apply().success().updates(QUEUE);

    let cleared = lab.cloud().get("queue", &lab.state(QUEUE).id());
    cleared.has("owner", "").has("subscriptions", json!([]));
}

#[test]
fn a_queue_that_is_already_gone_can_be_destroyed() {
    let lab = lab!("delete-gone");
    lab.given(plain(&lab.name("jobs")));
    lab.plan_with(&["-destroy"]).success();

    lab.cloud().delete("queue", &lab.state(QUEUE).id());

    lab.apply_saved().success();
}

#[test]
fn an_imported_queue_needs_no_change() {
    let lab = lab!("import-complete");
    let (name, owner, url) = (lab.name("jobs"), owner(&lab), url(&lab));
    let id = made_by_hand(&lab, &name, &owner);
    let subscriptions = json!([{"url": url, "raw": false}]);
    lab.cloud()
        .update("queue", &format!("{id}/subscriptions"), subscriptions);
    lab.config(queue(
        &name,
        json!({"owner": owner, "retention_hours": 48}),
        &[&url],
    ));

    lab.terraform(&["import", QUEUE, &id]).success();

    lab.plan().is_empty();
}

#[test]
fn a_queue_whose_subscriptions_fail_is_not_lost() {
    let lab = lab!("create-keeps-object");
    lab.config(queue(&lab.name("jobs"), json!({}), &[&url(&lab)]));
    lab.cloud().refuse("PUT /v1/queues/*/subscriptions", 403);

    lab.apply()
        .fails_because("the cloud refused the subscriptions");

    lab.cloud().get("queue", &lab.state(QUEUE).id());
}

#[test]
fn a_rename_keeps_the_id_known() {
    let lab = lab!("computed-stable");
    lab.given(plain(&lab.name("jobs")));

    lab.config(plain(&lab.name("renamed")));

    lab.plan().planned(QUEUE).has("id", lab.state(QUEUE).id());
}

#[test]
fn a_rename_brings_a_new_revision() {
    let lab = lab!("computed-promise");
    lab.given(plain(&lab.name("jobs")));

    lab.config(plain(&lab.name("renamed")));
    lab.apply().success().updates(QUEUE);

    let renamed = lab.cloud().get("queue", &lab.state(QUEUE).id());
    lab.state(QUEUE)
        .has("revision", renamed.at("revision").json());
}

#[test]
fn a_removed_retention_goes_back_to_a_day() {
    let lab = lab!("default-returns");
    let name = lab.name("jobs");
    lab.given(queue(
        &name,
        json!({"retention_hours": lab.number(25..=336)}),
        &[],
    ));

    lab.config(plain(&name));

    lab.plan().planned(QUEUE).has("retention_hours", 24);
}

#[test]
fn another_region_takes_a_new_queue() {
    let lab = lab!("replace-immutable");
    let name = lab.name("jobs");
    lab.given(plain(&name));

    lab.config(queue(&name, json!({"region": "south"}), &[]));

    lab.plan().replaces_because_of(QUEUE, &["region"]);
}

#[test]
fn the_owner_keeps_its_capitals() {
    let lab = lab!("spelling-kept");
    let owner = owner(&lab).to_uppercase();
    lab.config(queue(&lab.name("jobs"), json!({"owner": owner}), &[]));
    lab.waive("plan-settles");

    lab.apply().success();

    lab.plan().is_empty();
}

#[test]
fn raw_is_planned_as_false_where_it_is_left_out() {
    let lab = lab!("nested-default");
    lab.config(queue(&lab.name("jobs"), json!({}), &[&url(&lab)]));

    lab.plan().planned(QUEUE).has("subscription.0.raw", false);
}

#[test]
fn a_raw_subscription_reaches_the_cloud() {
    let lab = lab!("state-matches-cloud");
    let url = url(&lab);
    let hcl = queue(&lab.name("jobs"), json!({}), &[&url]);
    lab.config(
        hcl.replace("{ url", "{\n    raw = true\n    url")
            .replace("\" }", "\"\n  }"),
    );

    lab.apply().success();

    let made = lab.cloud().get("queue", &lab.state(QUEUE).id());
    made.has("subscriptions", json!([{"url": url, "raw": true}]));
}

#[test]
fn the_order_of_subscriptions_means_nothing() {
    let lab = lab!("order-means-nothing");
    let (name, site) = (lab.name("jobs"), url(&lab));
    let (a, b) = (format!("{site}/a"), format!("{site}/b"));
    lab.config(queue(&name, json!({}), &[&a, &b]));
    lab.waive("plan-settles");
    lab.apply().success();
    lab.plan().is_empty();

    lab.config(queue(&name, json!({}), &[&b, &a]));

    lab.plan().is_empty();
}

#[test]
fn the_signing_key_reaches_the_cloud_and_nothing_else() {
    let lab = lab!("write-only-from-config");
    let key = new_key(&lab);
    lab.config(signed(&lab.name("jobs"), 1));

    lab.apply().success();

    lab.cloud()
        .get("queue", &lab.state(QUEUE).id())
        .has("signing_key", key);
}

#[test]
fn the_signing_key_changes_only_with_its_version() {
    let lab = lab!("write-only-versioned");
    let (first, renamed) = (new_key(&lab), lab.name("renamed"));
    lab.given(signed(&lab.name("jobs"), 1));
    let id = lab.state(QUEUE).id();

    let second = new_key(&lab);
    lab.config(signed(&renamed, 1));
    lab.apply().success();
    lab.cloud().get("queue", &id).has("signing_key", first);

    lab.config(signed(&renamed, 2));
    lab.apply().success();
    lab.cloud().get("queue", &id).has("signing_key", second);

    lab.config(plain(&renamed));
    lab.apply().success();
    lab.cloud().get("queue", &id).has("signing_key", "");
}
