use harness::{Lab, json, lab, resource};

const DATABASE: &str = "practice_database.orders";

const VARIABLE: &str = r#"variable "password" {
  type      = string
  ephemeral = true
}
"#;

fn database(name: &str, version: i64) -> String {
    let arguments =
        json!({"name": name, "password_wo": "${var.password}", "password_wo_version": version});
    VARIABLE.to_owned() + &resource(DATABASE, arguments)
}

/// Gives Terraform a new password, which from now on must be in no output, log, plan or state.
fn supply(lab: &Lab, prefix: &str) -> String {
    let password = lab.name(prefix);
    lab.env("TF_VAR_password", Some(&password));
    lab.unstored_secret(&password);
    lab.tell(format!("set the variable to {password}"));
    password
}

fn cloud_has(lab: &Lab, password: &str) {
    let id = lab.state(DATABASE).id();
    lab.cloud().get("database", &id).has("password", password);
}

#[test]
fn the_password_reaches_the_cloud() {
    let lab = lab!("write-only-from-config");
    lab.config(database(&lab.name("orders"), 1));
    supply(&lab, "while-planning");
    lab.plan().creates(DATABASE);

    let password = supply(&lab, "while-applying");
    lab.apply_saved().success();

    cloud_has(&lab, &password);
}

#[test]
fn the_password_is_in_no_plan_or_state() {
    let lab = lab!("write-only-unstored");
    lab.config(database(&lab.name("orders"), 1));
    supply(&lab, "long-enough");

    lab.apply_with(&[]).success();
    lab.apply_with(&["-refresh-only"]).success();

    lab.state(DATABASE).has("password_wo", ());
}

#[test]
fn a_new_version_rotates_the_password() {
    let lab = lab!("write-only-versioned");
    let (name, version) = (lab.name("orders"), lab.number(2..=50));
    supply(&lab, "long-enough");
    lab.given(database(&name, version));

    // Reverting a commit takes the version back, and that is a change too.
    for version in [version + 1, version] {
        let password = supply(&lab, "next-password");
        lab.config(database(&name, version));
        lab.apply().updates(DATABASE);
        cloud_has(&lab, &password);
    }
}

#[test]
fn without_a_new_version_the_password_stays() {
    let lab = lab!("write-only-versioned");
    let first = supply(&lab, "long-enough");
    lab.given(database(&lab.name("orders"), 1));

    supply(&lab, "not-asked-for");
    lab.plan().is_empty();
    lab.config(database(&lab.name("renamed"), 1));
    lab.apply().updates(DATABASE);

    cloud_has(&lab, &first);
}

#[test]
fn a_password_refused_on_create_is_not_printed() {
    let lab = lab!("secret-unprinted");
    lab.config(database(&lab.name("orders"), 1));
    let password = supply(&lab, "short");

    lab.apply()
        .fails_because("the password is too short")
        .never_says(&password)
        .says("too short");
}

#[test]
fn a_password_refused_on_update_is_not_printed() {
    let lab = lab!("secret-unprinted");
    let name = lab.name("orders");
    supply(&lab, "long-enough");
    lab.given(database(&name, 1));

    let password = supply(&lab, "short");
    lab.config(database(&name, 2));

    lab.apply()
        .fails_because("the password is too short")
        .never_says(&password)
        .says("too short");
    lab.state(DATABASE).has("password_wo_version", 1);
}
