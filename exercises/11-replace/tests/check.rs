use harness::{Json, json, lab, resource};

const DISK: &str = "practice_disk.data";

fn disk(name: &str, region: &str, size: impl Into<Json>) -> String {
    resource(
        DISK,
        json!({"name": name, "region": region, "size": size.into()}),
    )
}

fn disk_in_zone(name: &str, region: &str, zone: &str) -> String {
    resource(
        DISK,
        json!({"name": name, "region": region, "zone": zone, "size": 10}),
    )
}

fn created_first(disk: String) -> String {
    disk.replace("\n}", "\n  lifecycle { create_before_destroy = true }\n}")
}

#[test]
fn another_region_or_zone_is_another_disk() {
    let lab = lab!("replace-immutable");
    let name = lab.name("data");
    let [zone, other_zone, _] = lab.shuffled(["a", "b", "c"]);
    lab.given(disk_in_zone(&name, "north", zone));

    lab.config(disk_in_zone(&name, "south", zone));
    lab.plan().replaces_because_of(DISK, &["region"]);

    lab.config(disk_in_zone(&name, "north", other_zone));
    lab.plan().replaces_because_of(DISK, &["zone"]);
    lab.apply_saved().success();
}

#[test]
fn a_smaller_disk_is_a_new_one() {
    let lab = lab!("replace-immutable");
    let (name, size) = (lab.name("data"), lab.number(100..=900));
    lab.given(disk(&name, "north", size));

    lab.config(disk(&name, "north", size - 1));

    lab.plan().replaces_because_of(DISK, &["size"]);
    lab.apply_saved().success();
}

#[test]
fn a_disk_is_renamed_and_grown_in_place() {
    let lab = lab!("replace-only-then");
    let (new_name, size) = (lab.name("renamed"), lab.number(100..=900));
    lab.given(disk(&lab.name("data"), "north", size));

    lab.config(disk(&new_name, "north", size));
    lab.plan().updates(DISK);

    lab.config(disk(&new_name, "north", size + 1));
    lab.apply().updates(DISK);
}

#[test]
fn leaving_the_zone_to_the_cloud_moves_nothing() {
    let lab = lab!("replace-only-then");
    let name = lab.name("data");
    let [zone, _] = lab.shuffled(["b", "c"]);
    lab.given(disk_in_zone(&name, "north", zone));

    lab.config(disk(&name, "north", 10));

    lab.plan().is_empty();
}

#[test]
fn an_unknown_size_may_turn_out_smaller() {
    let lab = lab!("replace-unknown");
    let (name, size) = (lab.name("data"), lab.number(100..=900));
    lab.given(disk(&name, "north", size));

    lab.config(
        resource("terraform_data.size", json!({"input": size / 2}))
            + &disk(&name, "north", "${terraform_data.size.output}"),
    );

    lab.apply().replaces(DISK);
}

#[test]
fn a_successor_can_be_created_first_under_a_new_name() {
    let lab = lab!("replace-immutable");
    lab.given(created_first(disk(&lab.name("data"), "north", 10)));
    let old = lab.state(DISK).id();

    lab.config(created_first(disk(&lab.name("moved"), "south", 10)));

    lab.apply().replaces(DISK);
    lab.cloud().lacks("disk", &old);
    lab.cloud()
        .get("disk", &lab.state(DISK).id())
        .has("region", "south");
}

#[test]
fn a_successor_with_the_same_name_fails_and_spares_the_old_disk() {
    let lab = lab!("create-exclusive");
    let name = lab.name("data");
    lab.given(created_first(disk(&name, "north", 10)));
    let old = lab.state(DISK).id();

    lab.config(created_first(disk(&name, "south", 10)));
    let apply = lab.apply();

    lab.cloud().get("disk", &old).has("region", "north");
    apply.fails_because("the old disk still has the name");
    lab.state(DISK).has("id", old);
}
