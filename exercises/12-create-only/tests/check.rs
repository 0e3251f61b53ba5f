use harness::{Json, Lab, json, lab, resource};

const DATABASE: &str = "practice_database.orders";

fn database(name: &str, region: &str, bootstrap: &Json) -> String {
    resource(
        DATABASE,
        json!({"name": name, "region": region, "bootstrap": bootstrap}),
    )
}

fn new_map(lab: &Lab) -> Json {
    json!({"admin": lab.name("admin"), "seed": lab.name("seed")})
}

fn was_started_with(lab: &Lab, bootstrap: &Json) {
    let id = lab.state(DATABASE).id();
    lab.cloud().get("database", &id).has("bootstrap", bootstrap);
}

#[test]
fn create_gets_the_whole_map() {
    let lab = lab!("create-only-sent");
    let map = new_map(&lab);
    lab.config(database(&lab.name("orders"), "north", &map));

    lab.apply().success();

    was_started_with(&lab, &map);
}

#[test]
fn a_refresh_keeps_the_map() {
    let lab = lab!("unreadable-kept");
    let map = new_map(&lab);
    lab.config(database(&lab.name("orders"), "north", &map));
    lab.apply_with(&[]).success();

    lab.apply_with(&["-refresh-only"]).success();

    lab.state(DATABASE).has("bootstrap", map);
}

#[test]
fn no_edit_to_the_map_plans_anything() {
    let lab = lab!("create-only-quiet");
    let (name, first) = (lab.name("orders"), new_map(&lab));
    lab.given(database(&name, "north", &first));

    for edited in [
        new_map(&lab),
        json!({"admin": lab.name("admin"), "seed": first["seed"], "locale": "en"}),
        json!({"admin": first["admin"]}),
        json!({}),
    ] {
        lab.config(database(&name, "north", &edited));
        lab.plan().is_empty();
    }

    let not_known_yet = json!("${terraform_data.secrets.output}");
    let source = resource("terraform_data.secrets", json!({"input": new_map(&lab)}));
    lab.config(source + &database(&name, "north", &not_known_yet));
    lab.plan().keeps(DATABASE);
}

#[test]
fn a_map_that_started_empty_is_ignored_too() {
    let lab = lab!("create-only-quiet");
    let name = lab.name("orders");
    lab.given(database(&name, "north", &json!({})));

    lab.config(database(&name, "north", &new_map(&lab)));

    lab.plan().is_empty();
}

#[test]
fn a_rename_beside_an_edit_still_happens() {
    let lab = lab!("create-only-quiet");
    lab.given(database(&lab.name("orders"), "north", &new_map(&lab)));

    lab.config(database(&lab.name("renamed"), "north", &new_map(&lab)));

    lab.apply()
        .updates(DATABASE)
        .changes_only(DATABASE, &["name"]);
}

#[test]
fn a_replacement_gets_the_map_as_it_is_now() {
    let lab = lab!("create-only-sent");
    let (name, current) = (lab.name("orders"), new_map(&lab));
    lab.given(database(&name, "north", &new_map(&lab)));

    lab.config(database(&name, "south", &current));
    lab.apply().replaces(DATABASE);

    was_started_with(&lab, &current);
}

#[test]
fn an_imported_database_is_kept_and_then_left_alone() {
    let lab = lab!("create-only-import");
    let name = lab.name("orders");
    let existing = json!({"name": name, "region": "north", "bootstrap": new_map(&lab)});
    let id = lab.cloud().create("database", existing);
    lab.config(database(&name, "north", &new_map(&lab)));

    lab.terraform(&["import", DATABASE, &id]).success();
    lab.apply().success();
    lab.state(DATABASE).has("id", &id);

    lab.config(database(&name, "north", &new_map(&lab)));
    lab.plan().is_empty();
}
