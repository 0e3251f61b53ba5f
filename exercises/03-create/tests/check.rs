use harness::{Lab, json, lab, resource};

const BUCKET: &str = "practice_bucket.logs";

fn bucket(name: &str) -> String {
    resource(BUCKET, json!({"name": name, "region": "north"}))
}

/// Someone else's bucket, with this name. Returns its ID.
fn stranger(lab: &Lab, name: &str) -> String {
    let labels = json!({"owner": lab.name("team")});
    lab.cloud().create(
        "bucket",
        json!({"name": name, "region": "north", "labels": labels}),
    )
}

#[test]
fn a_new_bucket_has_its_id_in_state() {
    let lab = lab!("create-known");
    lab.config(resource(
        BUCKET,
        json!({"name": lab.name("logs"), "region": "north", "labels": {}}),
    ));

    lab.apply().success();

    lab.cloud().holds(1, "bucket");
    lab.state(BUCKET)
        .has("id", &lab.cloud().all("bucket")[0]["id"]);
}

#[test]
fn the_cloud_gets_what_was_planned() {
    let lab = lab!("state-matches-cloud");
    let [region, _] = lab.shuffled(["south", "west"]);
    let (name, labels) = (lab.name("logs"), json!({"team": lab.name("ops")}));
    lab.config(resource(
        BUCKET,
        json!({"name": name, "region": region, "labels": labels}),
    ));

    lab.apply().success();

    lab.cloud()
        .get("bucket", &lab.state(BUCKET).id())
        .has("name", name)
        .has("region", region)
        .has("labels", labels);
}

#[test]
fn omitted_labels_stay_null() {
    let lab = lab!("null-is-not-empty");
    lab.config(bucket(&lab.name("logs")));

    lab.apply().success();

    lab.state(BUCKET).has("labels", ());
}

#[test]
fn a_bucket_that_exists_is_left_to_its_owner() {
    let lab = lab!("create-exclusive");
    let name = lab.name("logs");
    lab.config(bucket(&name));
    lab.plan().creates(BUCKET);

    let id = stranger(&lab, &name);
    let before = lab.cloud().get("bucket", &id);
    let apply = lab.apply_saved();

    lab.cloud().get("bucket", &id).is(before.json());
    apply.fails_because("the name belongs to someone else's bucket");
    lab.state_lacks(BUCKET);
}

#[test]
fn a_name_that_is_taken_points_to_import() {
    let lab = lab!("create-exclusive");
    let name = lab.name("logs");
    stranger(&lab, &name);
    lab.config(bucket(&name));

    lab.apply()
        .fails_because("the name is taken")
        .says("import");
}

#[test]
fn any_other_failure_reports_its_own_cause() {
    let lab = lab!("create-failure");
    lab.config(bucket(&lab.name("logs")));

    for status in [403, 500] {
        lab.cloud().refuse("POST /v1/buckets", status);
        lab.apply()
            .fails_because("the cloud refused")
            .never_says("already exists")
            .never_says("import")
            .says(&status.to_string());
        lab.state_lacks(BUCKET);
        lab.cloud().recover();
    }
}
