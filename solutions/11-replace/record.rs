//! The recordings of chapter 11.

use harness::{Json, Scene, json, resource};

const DISK: &str = "practice_disk.data";

fn main() {
    moved_in_place();
    replaced_in_both_orders();
    unknown_values();
    successor_with_the_same_name();
    what_the_text_claims_without_showing();
}

fn disk(name: &str, region: &str) -> String {
    resource(DISK, json!({"name": name, "region": region, "size": 100}))
}

fn created_first(disk: String) -> String {
    disk.replace(
        "\n}",
        "\n\n  lifecycle {\n    create_before_destroy = true\n  }\n}",
    )
}

/// The zone is set, since an error about it would change places with the one about the ID.
fn resized_by_another_resource(provider: &str, input: u32) -> Scene {
    let sized = |size: Json| {
        resource(
            DISK,
            json!({"name": "data", "region": "north", "zone": "a", "size": size}),
        )
    };
    let scene = Scene::new(provider);
    scene.given(sized(json!(100)));
    scene.config(
        resource("terraform_data.size", json!({"input": input}))
            + &sized(json!("${terraform_data.size.output}")),
    );
    scene
}

fn changed_to(provider: &str, config: String) -> Scene {
    let scene = Scene::new(provider);
    scene.given(disk("data", "north"));
    scene.config(config);
    scene
}

fn moved_in_place() {
    let scene = changed_to("starter", disk("data", "south"));
    scene.plan().updates(DISK).record("moved-in-place");
    scene.apply_saved().failure().record("not-moved");
}

fn replaced_in_both_orders() {
    let scene = changed_to("solution", disk("data", "south"));
    let (plan, apply) = (scene.plan(), scene.apply_saved());
    plan.replaces(DISK).record("replaced");
    scene.record_calls("destroy-first", &[&plan, apply.success()]);

    let scene = changed_to("solution", created_first(disk("data-2", "south")));
    scene.record_config("create-first");
    scene.record_calls("create-first", &[scene.apply().success()]);
}

fn unknown_values() {
    let scene = changed_to("wrong/unknown-zone-replaces", disk("archive", "north"));
    scene.plan().replaces(DISK).record("unknown-zone");

    let scene = resized_by_another_resource("wrong/unknown-size-updates", 50);
    scene.apply().failure().record("unknown-size");
}

fn successor_with_the_same_name() {
    let scene = changed_to("solution", created_first(disk("data", "south")));
    scene.apply().failure().record("same-name");

    let scene = changed_to(
        "wrong/adopts-predecessor",
        created_first(disk("data", "south")),
    );
    scene.apply().success().record("adopted");
    scene.cloud().holds(0, "disk");
}

fn what_the_text_claims_without_showing() {
    let scene = resized_by_another_resource("solution", 200);
    let old = scene.state(DISK).id();
    scene.apply().replaces(DISK);
    scene.cloud().lacks("disk", &old);

    let scene = changed_to("wrong/replaces-inside-update", disk("data", "south"));
    scene
        .apply()
        .says("inconsistent result")
        .sent("DELETE /v1/disks/*");

    let scene = changed_to("solution", created_first(disk("data-2", "south")));
    scene.cloud().refuse("DELETE /v1/disks/*", 500);
    scene.apply().failure();
    scene.cloud().recover();
    scene.apply().success().sent("DELETE /v1/disks/*");
    scene.cloud().holds(1, "disk");
}
