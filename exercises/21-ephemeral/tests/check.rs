use std::time::{Duration, Instant};

use harness::{Effect, Fault, Lab, Run, Running, json, lab};

const RENEWAL: &str = "POST /v1/leases/*/renew";

/// How long to wait for a renewal that is due within a second, before concluding that none comes.
const PATIENCE: Duration = Duration::from_secs(8);

/// Two buckets, made one after the other with a lease's token.
fn leased_buckets(lab: &Lab, holder: &str) -> String {
    let (logs, backups) = (lab.name("logs"), lab.name("backups"));
    format!(
        r#"
        ephemeral "practice_lease" "deploy" {{
          holder = "{holder}"
        }}
        provider "practice" {{
          alias = "leased"
          token = ephemeral.practice_lease.deploy.token
        }}
        resource "practice_bucket" "logs" {{
          provider = practice.leased
          name     = "{logs}"
        }}
        resource "practice_bucket" "backups" {{
          provider   = practice.leased
          name       = "{backups}"
          depends_on = [practice_bucket.logs]
        }}"#
    )
}

/// Runs `meanwhile` while the first bucket is being created, under a lease of one second.
///
/// The cloud's clock stands at 1 ms until a check moves it, so a slow machine expires nothing.
fn slow_apply<'a>(lab: &'a Lab, meanwhile: impl FnOnce(&mut Running<'_>)) -> Run<'a> {
    lab.config(leased_buckets(lab, &lab.name("ci")));
    lab.plan().success();
    lab.cloud().set("clock_ms", 1);
    lab.cloud().set("lease_seconds", 1);
    lab.tell("shortened leases to 1 second");
    lab.cloud()
        .inject(Fault::new("POST /v1/buckets", Effect::Hold));
    lab.apply_saved_while(|terraform| {
        if terraform.wait_for_requests("POST /v1/buckets", 1) {
            meanwhile(terraform);
        }
        lab.cloud().recover();
    })
}

fn soon(terraform: &mut Running<'_>, holds: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    terraform.wait_until(|| holds() || started.elapsed() > PATIENCE);
    holds()
}

#[test]
fn every_phase_revokes_its_lease() {
    let lab = lab!("ephemeral-closes");
    lab.config(leased_buckets(&lab, &lab.name("ci")));

    lab.plan().success().sent("POST /v1/leases");
    lab.cloud().holds(0, "lease");

    lab.apply_saved().success();
    lab.cloud().holds(0, "lease");

    lab.destroy().success();
    lab.cloud().holds(0, "lease");
}

#[test]
fn only_a_lease_that_is_gone_counts_as_revoked() {
    let lab = lab!("ephemeral-closes");
    lab.config(leased_buckets(&lab, &lab.name("ci")));

    lab.cloud()
        .inject(Fault::new("DELETE /v1/leases/*", Effect::FailAfter(404)));
    lab.plan().success();
    lab.cloud().recover();

    lab.cloud().refuse("DELETE /v1/leases/*", 500);
    let plan = lab.plan();
    lab.expect(
        !plan.succeeded() || plan.text().contains("on our side"),
        "an error, or a warning with the cloud's reason, since the lease is still live",
        "a plan that succeeded in silence",
    );
}

#[test]
fn a_lease_lasts_through_a_slow_apply() {
    let lab = lab!("ephemeral-renews");

    let apply = slow_apply(&lab, |terraform| {
        let renewed_in_time = [600, 1200].into_iter().all(|now| {
            lab.cloud().set("clock_ms", now);
            soon(terraform, || {
                let leases = lab.cloud().all("lease");
                leases.iter().any(|it| it["expires_ms"] == now + 1000)
            })
        });
        lab.cloud().set("clock_ms", 2000);
        lab.tell(match renewed_in_time {
            true => "moved the cloud's clock 2 seconds on between renewals",
            false => "waited in vain for a renewal before moving the cloud's clock 2 seconds on",
        });
    });

    apply.success();
}

#[test]
fn a_renewal_comes_before_the_lease_runs_out() {
    let lab = lab!("ephemeral-renews");
    // A busy machine delays some renewals, so one that is early enough will do.
    let shortest_gap = |requests: &[harness::Request]| {
        let gaps = requests.windows(2);
        gaps.map(|it| (it[1].arrived_us - it[0].arrived_us) / 1000)
            .min()
    };
    let is_early = |gap: Option<u128>| gap.is_some_and(|ms| ms < 1000);

    let apply = slow_apply(&lab, |terraform| {
        soon(terraform, || {
            is_early(shortest_gap(&lab.cloud().requests(RENEWAL)))
        });
    });

    let gap = shortest_gap(&apply.success().requests(RENEWAL));
    lab.expect(
        is_early(gap),
        "renewals less than 1000 ms apart, since each lasts 1000 ms",
        gap.map_or("fewer than two renewals".to_owned(), |ms| {
            format!("renewals at least {ms} ms apart")
        }),
    );
}

#[test]
fn a_lease_that_someone_else_opened_is_left_alone() {
    let lab = lab!("ephemeral-independent");
    let holder = lab.name("ci");
    let theirs = lab.cloud().create("lease", json!({"holder": holder}));
    lab.config(leased_buckets(&lab, &holder));

    lab.plan().success();

    lab.cloud().get("lease", &theirs);
}

#[test]
fn two_blocks_get_a_lease_each() {
    let lab = lab!("ephemeral-independent");
    let holder = lab.name("ci");
    lab.config(format!(
        r#"
        ephemeral "practice_lease" "first" {{
          holder = "{holder}"
        }}
        ephemeral "practice_lease" "second" {{
          holder     = "{holder}"
          depends_on = [ephemeral.practice_lease.first]
        }}"#
    ));

    let opened = lab.plan().success().requests("POST /v1/leases").len();

    lab.expect(
        opened >= 2,
        "a lease to be opened for each block",
        format!("{opened} opened"),
    );
}

#[test]
fn the_token_is_in_no_error_and_no_log() {
    // Under this rule, the harness searches each command's output and log for every token.
    let lab = lab!("secret-unprinted");
    lab.config(leased_buckets(&lab, &lab.name("ci")));
    lab.plan().success();

    lab.cloud().refuse("DELETE /v1/leases/*", 500);
    lab.plan();
}

#[test]
fn the_token_is_in_no_plan_and_no_state() {
    // Under this rule, the harness searches the state and the saved plans after each command.
    let lab = lab!("ephemeral-unstored");
    let name = lab.name("audit");
    lab.config(
        leased_buckets(&lab, &lab.name("ci"))
            + &format!(
                r#"
        resource "practice_bucket" "audit" {{
          name       = "{name}"
          depends_on = [ephemeral.practice_lease.deploy]
        }}"#
            ),
    );

    lab.apply().success();
}
