use harness::{Lab, json, lab, resource};

const LINK: &str = "practice_link.logs";

/// Writes a configuration in which `var.token` is the second cloud's token.
fn config(lab: &Lab, provider: &[String], rest: &str) {
    lab.env("TF_VAR_token", Some(lab.second_cloud().token()));
    let lines = provider.iter().flat_map(|it| it.lines());
    let provider: String = lines.map(|line| format!("  {line}\n")).collect();
    lab.config(format!(
        "variable \"token\" {{ ephemeral = true }}\nprovider \"practice\" {{\n{provider}}}\n{rest}"
    ));
}

fn peer(name: &str, endpoint: &str) -> String {
    format!("peer {{\n  name     = {name:?}\n  endpoint = {endpoint:?}\n  token    = var.token\n}}")
}

fn link(lab: &Lab, peer: &str) -> String {
    resource(LINK, json!({"name": lab.name("logs"), "peer": peer}))
}

/// A resource whose `output` is `value`, and is unknown while it is being created or replaced.
fn late(value: &str, generation: u8) -> String {
    resource(
        "terraform_data.late",
        json!({"input": value, "triggers_replace": generation}),
    )
}

#[test]
fn a_link_is_created_read_and_destroyed_in_its_peer() {
    let lab = lab!("config-connects");
    let (vault, second) = (lab.name("vault"), lab.second_cloud());
    let decoy = |prefix| peer(&lab.name(prefix), lab.cloud().endpoint());
    let peers = [
        decoy("archive"),
        peer(&vault, second.endpoint()),
        decoy("warehouse"),
    ];
    config(&lab, &peers, &link(&lab, &vault));
    lab.like_a_pipeline();

    lab.apply_with(&[]).success();
    second.holds(1, "link");

    lab.plan().is_empty();

    lab.apply_with(&["-destroy"]).success();
    second.holds(0, "link");
}

#[test]
fn each_phase_may_have_a_new_token_and_none_is_stored() {
    let lab = lab!("config-connects");
    let (vault, second) = (lab.name("vault"), lab.second_cloud());
    config(
        &lab,
        &[peer(&vault, second.endpoint())],
        &link(&lab, &vault),
    );
    let with_a_new_token = |phase: &dyn Fn()| {
        let lease = second.create("lease", json!({"holder": "ci"}));
        let token = second.get("lease", &lease).at("token").text();
        lab.unstored_secret(&token);
        lab.env("TF_VAR_token", Some(&token));
        phase();
        second.delete("lease", &lease);
    };

    with_a_new_token(&|| _ = lab.plan().success());
    with_a_new_token(&|| _ = lab.apply_saved().success());
    with_a_new_token(&|| _ = lab.destroy().success());
}

#[test]
fn an_alias_keeps_its_own_settings_whatever_the_environment_says() {
    let lab = lab!("config-precedence");
    let second = lab.second_cloud();
    let alias = format!(
        "alias    = \"second\"\nendpoint = {:?}\ntoken    = var.token",
        second.endpoint()
    );
    let there = json!({"name": lab.name("there"), "provider": "${practice.second}"});
    let here = json!({"name": lab.name("here")});
    config(
        &lab,
        &[alias],
        &(resource("practice_link.there", there) + &resource("practice_link.here", here)),
    );
    lab.tell("pointed PRACTICE_ENDPOINT and PRACTICE_TOKEN at the first cloud");

    lab.apply().success();

    second.get("link", &lab.state("practice_link.there").id());
    lab.cloud()
        .get("link", &lab.state("practice_link.here").id());
}

#[test]
fn an_unknown_endpoint_is_not_replaced_by_the_environment() {
    let lab = lab!("config-unknown");
    let provider = ["endpoint = terraform_data.late.output\ntoken    = var.token".to_owned()];
    let (endpoint, link) = (
        lab.second_cloud().endpoint(),
        resource(LINK, json!({"name": lab.name("logs")})),
    );
    config(&lab, &provider, &(late(endpoint, 1) + &link));
    lab.apply().success();

    config(&lab, &provider, &(late(endpoint, 2) + &link));
    let plan = lab.plan();

    if let Some(request) = plan.requests("* **").first() {
        lab.fail(
            "no request while the endpoint is unknown",
            format!("{request}, sent to PRACTICE_ENDPOINT"),
        );
    }
    if plan.succeeded() {
        plan.keeps(LINK);
    }
}

#[test]
fn an_unknown_token_is_not_replaced_by_the_environment() {
    let lab = lab!("config-unknown");
    let second = lab.second_cloud();
    let provider = [format!(
        "endpoint = {:?}\ntoken    = terraform_data.late.output == \"\" ? \"\" : var.token",
        second.endpoint()
    )];
    let link = resource(LINK, json!({"name": lab.name("logs")}));
    config(&lab, &provider, &(late("ready", 1) + &link));
    lab.apply_with(&[]).success();

    config(&lab, &provider, &(late("ready", 2) + &link));

    // Any request would hand the first cloud's token to the second.
    lab.plan().never_sent("* **");
}

#[test]
fn the_name_or_endpoint_of_a_peer_may_be_unknown_until_apply() {
    for name_is_late in [false, true] {
        let lab = lab!("config-unknown");
        let (vault, endpoint) = (lab.name("vault"), lab.second_cloud().endpoint());
        let unknown = "${terraform_data.late.output}";
        let (peer, source) = match name_is_late {
            true => (peer(unknown, endpoint), late(&vault, 1)),
            false => (peer(&vault, unknown), late(endpoint, 1)),
        };
        config(&lab, &[peer], &(source + &link(&lab, &vault)));

        lab.apply_with(&[]).success();

        lab.second_cloud().holds(1, "link");
    }
}

#[test]
fn the_list_of_peers_may_be_unknown_until_apply() {
    let lab = lab!("config-unknown");
    let vault = lab.name("vault");
    let peers = format!(
        r#"dynamic "peer" {{
  for_each = split(",", terraform_data.late.output)
  content {{
    name     = "{vault}"
    endpoint = peer.value
    token    = var.token
  }}
}}"#
    );
    let source = late(lab.second_cloud().endpoint(), 1);
    config(&lab, &[peers], &(source + &link(&lab, &vault)));

    lab.apply_with(&[]).success();

    lab.second_cloud().holds(1, "link");
}

#[test]
fn an_undefined_peer_is_an_error_that_names_it() {
    let lab = lab!("config-errors");
    let (defined, typo) = (lab.name("vault"), lab.name("vualt"));
    config(
        &lab,
        &[peer(&defined, lab.second_cloud().endpoint())],
        &link(&lab, &typo),
    );

    lab.apply_with(&[])
        .fails_because("no peer has that name")
        .says(&typo)
        .wrote_nothing();
}

#[test]
fn two_peers_with_one_name_are_an_error() {
    let lab = lab!("config-errors");
    let vault = lab.name("vault");
    let peers = [lab.cloud(), lab.second_cloud()].map(|it| peer(&vault, it.endpoint()));
    config(&lab, &peers, &link(&lab, &vault));

    lab.plan()
        .fails_because("the link could mean either cloud")
        .says(&vault);
}
