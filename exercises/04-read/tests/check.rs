use harness::{Effect, Fault, Json, json, lab, resource};

const BUCKET: &str = "practice_bucket.logs";

fn bucket(name: &str) -> String {
    resource(BUCKET, json!({"name": name, "region": "north"}))
}

fn labelled(address: &str, name: &str, labels: Json) -> String {
    resource(
        address,
        json!({"name": name, "region": "south", "labels": labels}),
    )
}

#[test]
fn a_new_bucket_is_read_back_unchanged() {
    let lab = lab!("plan-settles");
    let team = json!({"team": lab.name("ops")});
    lab.given(
        bucket(&lab.name("logs"))
            + &labelled("practice_bucket.empty", &lab.name("empty"), json!({}))
            + &labelled("practice_bucket.full", &lab.name("full"), team),
    );

    lab.plan().is_empty();
}

#[test]
fn a_bucket_deleted_by_hand_is_planned_again() {
    let lab = lab!("read-gone");
    lab.given(bucket(&lab.name("logs")));

    lab.cloud().delete("bucket", &lab.state(BUCKET).id());

    lab.plan().creates(BUCKET);
}

#[test]
fn a_bucket_edited_by_hand_shows_as_drift() {
    let lab = lab!("read-drift");
    lab.given(bucket(&lab.name("logs")));
    let (name, labels) = (lab.name("renamed"), json!({"team": lab.name("ops")}));

    let edit = json!({"name": name, "labels": labels});
    lab.cloud().update("bucket", &lab.state(BUCKET).id(), edit);

    lab.apply_with(&["-refresh-only"]).success();
    lab.state(BUCKET).has("name", name).has("labels", labels);
}

#[test]
fn labels_removed_by_hand_are_planned_again() {
    let lab = lab!("read-drift");
    lab.given(labelled(
        BUCKET,
        &lab.name("logs"),
        json!({"team": lab.name("ops")}),
    ));

    lab.cloud()
        .update("bucket", &lab.state(BUCKET).id(), json!({"labels": {}}));

    lab.plan().updates(BUCKET);
}

#[test]
fn an_outage_is_an_error_that_keeps_the_state() {
    let lab = lab!("read-failure");
    lab.given(bucket(&lab.name("logs")));
    let id = lab.state(BUCKET).id();

    for trouble in [Effect::Refuse(403), Effect::Refuse(500), Effect::Disconnect] {
        lab.cloud()
            .inject(Fault::new("GET /v1/buckets/**", trouble));
        lab.apply_with(&["-refresh-only"])
            .fails_because("the cloud did not say whether the bucket exists");
        lab.state(BUCKET).has("id", &id);
        lab.cloud().recover();
    }
}

#[test]
fn a_stranger_with_the_same_name_is_not_ours() {
    let lab = lab!("read-by-id");
    let name = lab.name("logs");
    lab.given(bucket(&name));

    lab.cloud().delete("bucket", &lab.state(BUCKET).id());
    lab.cloud()
        .create("bucket", json!({"name": name, "region": "north"}));

    lab.plan().creates(BUCKET);
}

#[test]
fn planning_repairs_nothing() {
    let lab = lab!("read-only");
    lab.given(bucket(&lab.name("logs")));
    let id = lab.state(BUCKET).id();

    lab.cloud()
        .update("bucket", &id, json!({"name": lab.name("renamed")}));
    lab.plan().wrote_nothing();

    lab.cloud().delete("bucket", &id);
    lab.plan().wrote_nothing();
}
