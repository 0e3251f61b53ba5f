use harness::{Effect, Fault, Lab, json, lab, resource};

const BUCKET: &str = "practice_bucket.logs";

/// Applies a bucket, saves a plan to destroy it, and returns its ID.
fn doomed_bucket(lab: &Lab, name: &str) -> String {
    lab.given(resource(BUCKET, json!({"name": name, "region": "north"})));
    lab.plan_with(&["-destroy"]).success();
    lab.state(BUCKET).id()
}

#[test]
fn a_destroyed_bucket_is_gone_from_the_cloud() {
    let lab = lab!("delete-removes");
    let id = doomed_bucket(&lab, &lab.name("logs"));

    lab.apply_saved().success();

    lab.cloud().lacks("bucket", &id);
    lab.state_lacks(BUCKET);
}

#[test]
fn a_bucket_that_went_after_the_plan_is_a_success() {
    let lab = lab!("delete-gone");
    let id = doomed_bucket(&lab, &lab.name("logs"));

    lab.cloud().delete("bucket", &id);
    lab.apply_saved().success();

    lab.state_lacks(BUCKET);
}

#[test]
fn a_bucket_that_goes_at_the_last_moment_is_a_success() {
    let lab = lab!("delete-gone");
    doomed_bucket(&lab, &lab.name("logs"));

    // As when a gateway sends the request twice, and passes on the second reply.
    lab.cloud()
        .inject(Fault::new("DELETE /v1/buckets/*", Effect::FailAfter(404)));
    lab.apply_saved().success();

    lab.state_lacks(BUCKET);
}

#[test]
fn a_refused_delete_is_an_error_that_keeps_the_state() {
    let lab = lab!("delete-failure");
    lab.given(resource(
        BUCKET,
        json!({"name": lab.name("logs"), "region": "north"}),
    ));
    let id = lab.state(BUCKET).id();

    for status in [403, 409, 500] {
        lab.cloud().refuse("DELETE /v1/buckets/*", status);
        lab.destroy().fails_because("the bucket is still there");
        lab.state(BUCKET).has("id", &id);
        lab.cloud().recover();
    }
}

#[test]
fn a_successor_with_the_same_name_survives() {
    let lab = lab!("delete-by-id");
    let name = lab.name("logs");
    let id = doomed_bucket(&lab, &name);

    lab.cloud()
        .update("bucket", &id, json!({"name": lab.name("old-logs")}));
    let successor = lab
        .cloud()
        .create("bucket", json!({"name": name, "region": "north"}));
    lab.apply_saved().success();

    lab.cloud().get("bucket", &successor).has("name", name);
    lab.cloud().lacks("bucket", &id);
}
