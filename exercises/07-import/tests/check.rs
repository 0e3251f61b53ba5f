use harness::{Json, Lab, json, lab, resource};

const BUCKET: &str = "practice_bucket.logs";

fn import_block(id: &str) -> String {
    format!("import {{\n  to = {BUCKET}\n  id = {id:?}\n}}\n\n")
}

/// The arguments of a bucket, which the cloud and the configuration spell alike.
fn labelled(lab: &Lab) -> Json {
    let [region, ..] = lab.shuffled(["north", "south", "west"]);
    json!({"name": lab.name("logs"), "region": region, "labels": {"team": lab.name("ops")}})
}

#[test]
fn an_imported_bucket_needs_no_change() {
    let lab = lab!("import-complete");
    let arguments = json!({"name": lab.name("logs"), "region": "north"});
    let id = lab.cloud().create("bucket", arguments.clone());

    lab.config(import_block(&id) + &resource(BUCKET, arguments));

    lab.apply().keeps(BUCKET).wrote_nothing();
    lab.state(BUCKET).has("id", id);
}

#[test]
fn the_import_command_records_every_attribute() {
    let lab = lab!("import-complete");
    let arguments = labelled(&lab);
    let id = lab.cloud().create("bucket", arguments.clone());
    lab.config(resource(BUCKET, arguments.clone()));

    lab.terraform(&["import", BUCKET, &id]).success();

    for attribute in ["name", "region", "labels"] {
        lab.state(BUCKET).has(attribute, &arguments[attribute]);
    }
}

#[test]
fn generated_configuration_describes_the_bucket() {
    let lab = lab!("import-complete");
    let arguments = labelled(&lab);
    let id = lab.cloud().create("bucket", arguments.clone());
    lab.config(import_block(&id));

    lab.plan_with(&["-generate-config-out=generated.tf"])
        .success();

    lab.apply().keeps(BUCKET);
    lab.state(BUCKET).has("labels", &arguments["labels"]);
}

#[test]
fn region_and_name_lead_to_the_real_id() {
    let lab = lab!("import-id");
    let name = lab.name("logs");
    let arguments = json!({"name": name, "region": "south"});
    let id = lab.cloud().create("bucket", arguments.clone());

    lab.config(import_block(&format!("south/{name}")) + &resource(BUCKET, arguments));

    lab.apply().success();
    lab.state(BUCKET).has("id", id);
}

#[test]
fn a_malformed_id_is_told_the_right_form() {
    let lab = lab!("import-id");
    let name = lab.name("logs");
    lab.config(resource(BUCKET, json!({"name": name, "region": "north"})));

    for typed in [&name, "north/", &format!("/{name}")] {
        lab.terraform(&["import", BUCKET, typed])
            .fails_because("that is neither an ID nor a region and a name")
            .says("REGION/NAME");
    }
}

#[test]
fn a_bucket_that_does_not_exist_is_not_imported() {
    let lab = lab!("import-missing");
    let name = lab.name("logs");
    let arguments = json!({"name": name, "region": "north"});
    let id = lab.cloud().create("bucket", arguments.clone());
    lab.cloud().delete("bucket", &id);
    lab.config(resource(BUCKET, arguments));

    for typed in [id, format!("north/{name}")] {
        lab.terraform(&["import", BUCKET, &typed])
            .fails_because("there is no such bucket")
            .wrote_nothing();
        lab.state_lacks(BUCKET);
    }
}

#[test]
fn a_namesake_in_another_region_is_not_imported() {
    let lab = lab!("import-missing");
    let name = lab.name("logs");
    lab.cloud()
        .create("bucket", json!({"name": name, "region": "south"}));
    lab.config(resource(BUCKET, json!({"name": name, "region": "north"})));

    lab.terraform(&["import", BUCKET, &format!("north/{name}")])
        .fails_because("the bucket with that name is in the south");

    lab.state_lacks(BUCKET);
}
