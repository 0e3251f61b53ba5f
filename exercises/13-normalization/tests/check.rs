use harness::{Json, Lab, json, lab, resource};

const POLICY: &str = "practice_policy.readers";

/// Arguments as a person writes them: with capitals, spaces, an escape and keys in no order.
fn handwritten(lab: &Lab) -> Json {
    let folder = lab.name("Reports");
    json!({
        "name": lab.name("readers"),
        "owner": format!("{}@Example.com", lab.name("Ops")),
        "document": format!(
            r#"{{ "path": "/{folder}/R\u0026D plans", "rule": {{ "try": ["key", "code"], "log": true }} }}"#
        ),
    })
}

fn text(arguments: &Json, name: &str) -> String {
    arguments[name].as_str().unwrap().to_owned()
}

fn state_is_spelled_like(lab: &Lab, arguments: &Json) {
    lab.state(POLICY)
        .has("owner", &arguments["owner"])
        .has("document", &arguments["document"]);
}

#[test]
fn create_keeps_the_spelling() {
    let lab = lab!("spelling-kept");
    let written = handwritten(&lab);
    lab.config(resource(POLICY, written.clone()));

    lab.apply().success();

    state_is_spelled_like(&lab, &written);
}

#[test]
fn the_plan_shows_what_the_user_wrote() {
    let lab = lab!("plan-as-written");
    let written = handwritten(&lab);
    lab.config(resource(POLICY, written.clone()));

    lab.plan()
        .planned(POLICY)
        .has("owner", &written["owner"])
        .has("document", &written["document"]);
}

#[test]
fn a_refresh_finds_nothing_to_change() {
    let lab = lab!("plan-settles");
    lab.given(resource(POLICY, handwritten(&lab)));

    lab.plan().is_empty();
}

#[test]
fn update_keeps_the_new_spelling() {
    let lab = lab!("spelling-kept");
    lab.given(resource(POLICY, handwritten(&lab)));

    let edited = handwritten(&lab);
    lab.config(resource(POLICY, edited.clone()));
    lab.apply().updates(POLICY);

    state_is_spelled_like(&lab, &edited);
    let meaning: Json = text(&edited, "document").parse().unwrap();
    lab.cloud()
        .get("policy", &lab.state(POLICY).id())
        .has("owner", text(&edited, "owner").to_lowercase())
        .has("document", meaning.to_string());
}

#[test]
fn a_respelled_configuration_applies_and_settles() {
    let lab = lab!("plan-settles");
    let mut written = handwritten(&lab);
    lab.given(resource(POLICY, written.clone()));
    let id = lab.state(POLICY).id();

    written["owner"] = text(&written, "owner").to_uppercase().into();
    written["document"] = text(&written, "document").replace(", ", ",\n").into();
    lab.config(resource(POLICY, written));
    lab.apply().success();

    lab.state(POLICY).has("id", id);
    lab.plan().is_empty();
}

#[test]
fn a_small_real_edit_shows_as_drift() {
    let lab = lab!("same-means-same");
    let written = handwritten(&lab);
    lab.given(resource(POLICY, written.clone()));
    let id = lab.state(POLICY).id();

    for (argument, old, new) in [
        ("owner", ".com", ".org"),
        ("name", "readers", "Readers"),
        ("document", "/Reports", "/reports"),
        ("document", "D plans", "Dplans"),
        ("document", r#""key", "code""#, r#""code", "key""#),
        ("document", r#""path""#, r#""public": true, "path""#),
    ] {
        let mut edited = written.clone();
        edited[argument] = text(&written, argument).replace(old, new).into();
        lab.cloud()
            .call("PUT", &format!("/v1/policies/{id}"), edited);
        lab.tell(format!(
            "made `{old}` into `{new}` in the cloud's {argument}"
        ));

        lab.plan().updates(POLICY);
    }
}

#[test]
fn case_matters_outside_ascii() {
    let lab = lab!("same-means-same");
    let mut written = handwritten(&lab);
    written["owner"] = json!("Émile@example.com");
    lab.given(resource(POLICY, written.clone()));
    let id = lab.state(POLICY).id();

    written["owner"] = json!("émile@example.com");
    lab.cloud()
        .call("PUT", &format!("/v1/policies/{id}"), written);
    lab.tell("made `É` into `é` in the cloud's owner, which to the cloud is another address");

    lab.plan().updates(POLICY);
}
