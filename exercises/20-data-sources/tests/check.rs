use harness::{Effect, Fault, Json, Lab, json, lab};

const PEER: &str = "data.practice_peer.backup";
const LINK: &str = "practice_link.logs";

/// Tells the first cloud about the second, and returns the name that it has there.
fn register(lab: &Lab, labels: Json) -> String {
    let (name, second) = (lab.name("vault"), lab.second_cloud());
    let peer = json!({
        "name": name, "labels": labels, "endpoint": second.endpoint(), "token": second.token(),
    });
    lab.cloud().create("peer", peer);
    name
}

/// Registers three peers, one to a page, and returns them in the order of the pages.
fn three_pages(lab: &Lab) -> Vec<Json> {
    lab.cloud().set("page_size", 1);
    lab.tell("limited each page to one object");
    for _ in 0..3 {
        register(lab, json!({"role": lab.name("backup")}));
    }
    lab.cloud().all("peer")
}

fn lookup(role: &str) -> String {
    format!(
        r#"
        data "practice_peer" "backup" {{
          labels = {{ role = "{role}" }}
        }}"#
    )
}

fn link_to_a_new_peer(lab: &Lab) -> String {
    let (role, name) = (lab.name("backup"), lab.name("logs"));
    register(lab, json!({"role": role, "team": lab.name("ops")}));
    lookup(&role)
        + &format!(
            r#"
        resource "practice_link" "logs" {{
          name     = "{name}"
          endpoint = {PEER}.endpoint
          token    = {PEER}.token
        }}"#
        )
}

#[test]
fn a_link_is_created_with_what_the_plan_looked_up() {
    let lab = lab!("data-source-returns");
    lab.config(link_to_a_new_peer(&lab));

    lab.apply().success();

    lab.second_cloud().get("link", &lab.state(LINK).id());
}

#[test]
fn plan_and_apply_may_run_on_different_machines() {
    let lab = lab!("data-source-returns");
    lab.config(link_to_a_new_peer(&lab));
    lab.like_a_pipeline();

    lab.plan().success();
    lab.apply_saved().success();

    lab.state(PEER)
        .has("endpoint", lab.second_cloud().endpoint())
        .has("token", lab.second_cloud().token());
}

#[test]
fn a_lookup_changes_neither_cloud() {
    let lab = lab!("read-only");
    lab.config(link_to_a_new_peer(&lab));

    lab.plan().success().wrote_nothing();
}

#[test]
fn a_peer_on_the_last_page_is_found() {
    let lab = lab!("data-source-complete");
    let last = &three_pages(&lab)[2];
    lab.config(lookup(last["labels"]["role"].as_str().unwrap()));

    lab.apply_with(&[]).success();

    lab.state(PEER).has("name", &last["name"]);
}

#[test]
fn a_page_that_fails_is_not_the_end_of_the_list() {
    let lab = lab!("data-source-failure");
    let first = &three_pages(&lab)[0];
    lab.config(lookup(first["labels"]["role"].as_str().unwrap()));

    lab.cloud()
        .inject(Fault::new("GET /v1/peers", Effect::Refuse(500)).skip(1));
    lab.tell("let the first page through");

    lab.plan()
        .fails_because("the pages that did not come may hold a second match");
}

#[test]
fn no_match_is_an_error() {
    let lab = lab!("data-source-one-match");
    register(&lab, json!({"role": lab.name("backup")}));
    lab.config(lookup(&lab.name("archive")));

    lab.plan().fails_because("no peer has that role");
}

#[test]
fn two_matches_are_an_error_that_names_them() {
    let lab = lab!("data-source-one-match");
    let role = lab.name("backup");
    let names = [(); 2].map(|()| register(&lab, json!({"role": role})));
    lab.cloud().set("page_size", 1);
    lab.tell("limited each page to one object");
    lab.config(lookup(&role));

    lab.plan()
        .fails_because("two peers have that role")
        .says(&names[0])
        .says(&names[1]);
}
