use harness::{Lab, UNKNOWN, json, lab, resource};

const BUCKET: &str = "practice_bucket.logs";

fn bucket(name: &str, region: &str, team: &str) -> String {
    resource(
        BUCKET,
        json!({"name": name, "region": region, "labels": {"team": team}}),
    )
}

fn url(name: &str, region: &str) -> String {
    format!("https://{name}.{region}.storage.example")
}

/// Creates a bucket, changes its label in the configuration, and returns its ID.
fn relabel_a_bucket(lab: &Lab) -> String {
    let name = lab.name("logs");
    lab.given(bucket(&name, "north", &lab.name("ops")));
    lab.config(bucket(&name, "north", &lab.name("data")));
    lab.state(BUCKET).id()
}

#[test]
fn a_new_label_leaves_the_id_known() {
    let lab = lab!("computed-stable");

    let id = relabel_a_bucket(&lab);

    lab.plan().updates(BUCKET).planned(BUCKET).has("id", id);
}

#[test]
fn an_update_records_the_new_revision() {
    let lab = lab!("computed-promise");
    let id = relabel_a_bucket(&lab);

    lab.apply().success();

    let revision = lab.cloud().get("bucket", &id).at("revision");
    lab.state(BUCKET).has("revision", revision.json());
}

#[test]
fn a_saved_plan_survives_a_write_by_someone_else() {
    let lab = lab!("computed-promise");
    let id = relabel_a_bucket(&lab);
    lab.plan().success();

    let edit = json!({"labels": {"audit": lab.name("passed")}});
    lab.cloud().update("bucket", &id, edit);

    lab.apply_saved().success();
}

#[test]
fn the_url_is_known_before_a_create_and_a_rename() {
    let lab = lab!("computed-derived");
    let [region, ..] = lab.shuffled(["north", "south", "west"]);

    for name in [lab.name("logs"), lab.name("renamed")] {
        lab.config(bucket(&name, region, "ops"));
        lab.apply()
            .success()
            .planned(BUCKET)
            .has("url", url(&name, region));
    }
}

#[test]
fn the_url_waits_for_an_unknown_name() {
    let lab = lab!("computed-derived");
    let name = lab.name("renamed");
    lab.given(bucket(&lab.name("logs"), "north", "ops"));

    lab.config(
        resource("terraform_data.name", json!({"input": name}))
            + &bucket("${terraform_data.name.output}", "north", "ops"),
    );

    lab.apply().success().planned(BUCKET).has("url", UNKNOWN);
    lab.state(BUCKET).has("url", url(&name, "north"));
}

#[test]
fn the_url_waits_for_an_unknown_region() {
    let lab = lab!("computed-derived");

    lab.config(
        resource("terraform_data.region", json!({"input": "south"}))
            + &bucket(&lab.name("logs"), "${terraform_data.region.output}", "ops"),
    );

    lab.apply().success().planned(BUCKET).has("url", UNKNOWN);
}

#[test]
fn an_untouched_bucket_has_nothing_unknown() {
    let lab = lab!("plan-settles");
    lab.given(bucket(&lab.name("logs"), "north", &lab.name("ops")));

    lab.plan().is_empty();
}
