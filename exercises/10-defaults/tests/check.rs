use harness::{UNKNOWN, json, lab, resource};

const CACHE: &str = "practice_cache.sessions";

#[test]
fn a_removed_argument_returns_to_its_default() {
    let lab = lab!("default-returns");
    let name = lab.name("sessions");
    lab.given(resource(CACHE, json!({"name": name, "persistent": false})));

    lab.config(resource(CACHE, json!({"name": name})));

    lab.apply().updates(CACHE);
    lab.state(CACHE).has("persistent", true);
}

#[test]
fn a_removed_prefix_follows_the_name_again() {
    let lab = lab!("default-returns");
    let name = lab.name("sessions");
    lab.given(resource(
        CACHE,
        json!({"name": name, "prefix": lab.name("web")}),
    ));

    for name in [name, lab.name("renamed")] {
        lab.config(resource(CACHE, json!({"name": name})));
        lab.apply().updates(CACHE);
        lab.state(CACHE).has("prefix", name);
    }
}

#[test]
fn the_first_plan_shows_the_defaults() {
    let lab = lab!("default-planned");
    let name = lab.name("sessions");

    lab.config(resource(CACHE, json!({"name": name})));

    lab.apply()
        .success()
        .planned(CACHE)
        .has("persistent", true)
        .has("prefix", name);
}

#[test]
fn false_and_empty_are_not_missing() {
    let lab = lab!("default-only-null");
    let name = lab.name("sessions");

    lab.config(resource(
        CACHE,
        json!({"name": name, "persistent": false, "prefix": ""}),
    ));

    lab.apply().success();
    lab.state(CACHE).has("persistent", false).has("prefix", "");
}

#[test]
fn an_unknown_argument_gets_no_default() {
    let lab = lab!("default-only-null");
    let prefix = lab.name("web");
    let chosen = json!({"input": {"persistent": false, "prefix": prefix}});
    let arguments = json!({
        "name": lab.name("sessions"),
        "persistent": "${terraform_data.chosen.output.persistent}",
        "prefix": "${terraform_data.chosen.output.prefix}",
    });

    lab.config(resource("terraform_data.chosen", chosen) + &resource(CACHE, arguments));

    lab.apply().success();
    lab.state(CACHE)
        .has("persistent", false)
        .has("prefix", prefix);
}

#[test]
fn the_cloud_chooses_the_port_once() {
    let lab = lab!("default-server");
    lab.config(resource(CACHE, json!({"name": lab.name("sessions")})));
    lab.apply().success().planned(CACHE).has("port", UNKNOWN);
    let port = lab.state(CACHE).at("port");

    lab.config(resource(CACHE, json!({"name": lab.name("renamed")})));

    lab.plan().planned(CACHE).has("port", port.json());
}

#[test]
fn a_port_stays_when_its_argument_is_removed() {
    let lab = lab!("default-server");
    let (name, port) = (lab.name("sessions"), lab.number(7000..=9000));
    lab.given(resource(CACHE, json!({"name": name, "port": port})));

    lab.config(resource(CACHE, json!({"name": name})));

    lab.plan().is_empty();
}
