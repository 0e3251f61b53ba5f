//! Checking a provider other than the course's, perhaps against an API other than the cloud.

use std::cell::RefCell;
use std::env;
use std::fmt::Display;

use semver::Version;

use crate::Lab;

/// A provider of your own, for `lab!(RULE, SUBJECT)`.
///
/// Its name, in capitals, prefixes four environment variables. For a provider named `acme`:
///
/// | Variables | Set by | Meaning |
/// | --- | --- | --- |
/// | `ACME_ENDPOINT`, `ACME_TOKEN` | The lab | Where the provider finds its API |
/// | `ACME_TEST_ENDPOINT`, `ACME_TEST_TOKEN` | You | An API to use in place of the practice cloud |
///
/// They differ so that a shell that is set up for production cannot send a check there.
///
/// The lab cannot look inside your API. There it has no [`Lab::cloud`] and no log of requests, and
/// its standing checks demand only an empty second plan and a destroy that succeeds. Change things
/// with [`Lab::by_hand`]. After a failure it still tries to destroy what was applied.
#[derive(Clone, Debug)]
#[must_use]
pub struct Subject {
    pub(crate) source: &'static str,
    pub(crate) oldest_terraform: Version,
    stays_on_practice_cloud: bool,
}

impl Subject {
    /// The provider with this source address, such as `example.com/you/acme`.
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            oldest_terraform: Version::new(1, 5, 0),
            stays_on_practice_cloud: false,
        }
    }

    /// Asks for a Terraform newer than 1.5. If none can be found or installed, the check fails and
    /// names the version.
    pub fn needs_terraform(mut self, major: u64, minor: u64) -> Self {
        self.oldest_terraform = Version::new(major, minor, 0);
        self
    }

    /// Ignores the `_TEST_` variables, for a check that injects faults.
    pub fn on_practice_cloud(mut self) -> Self {
        self.stays_on_practice_cloud = true;
        self
    }

    fn variable(&self, suffix: &str) -> String {
        let prefix = name_in(self.source).to_uppercase().replace('-', "_");
        format!("{prefix}_{suffix}")
    }

    /// The endpoint and token that the user has given, if any.
    fn chosen_api(&self) -> Result<Option<[String; 2]>, String> {
        let names = ["TEST_ENDPOINT", "TEST_TOKEN"].map(|suffix| self.variable(suffix));
        let values = names.each_ref().map(|name| {
            let value = env::var(name).unwrap_or_default().trim().to_owned();
            Some(value).filter(|value| !value.is_empty())
        });
        match values {
            _ if self.stays_on_practice_cloud => Ok(None),
            [None, None] => Ok(None),
            [Some(endpoint), Some(token)] => Ok(Some([endpoint, token])),
            _ => Err(format!(
                "Set both {} and {} to check against your API, or neither for the practice cloud.",
                names[0], names[1]
            )),
        }
    }
}

/// The last part of a source address.
pub(crate) fn name_in(source: &str) -> &str {
    source.rsplit('/').next().unwrap_or(source)
}

/// The API that a lab's provider calls.
#[derive(Default)]
pub(crate) struct Api {
    /// Its endpoint and token, unless it is the lab's cloud.
    outside: Option<[String; 2]>,
    /// The paths of objects that are in the cloud's log, and that the provider did not make.
    made_by_hand: RefCell<Vec<String>>,
}

impl Api {
    pub fn is_outside(&self) -> bool {
        self.outside.is_some()
    }

    pub fn was_made_by_hand(&self, path: &str) -> bool {
        self.made_by_hand.borrow().iter().any(|it| it == path)
    }
}

impl Lab {
    /// Does something behind Terraform's back, with a client of your own. It must succeed.
    ///
    /// `action` is given the API's endpoint and token. `step` joins the story, in the past tense:
    /// "deleted the bucket".
    pub fn by_hand<T, E: Display>(
        &self,
        step: &str,
        action: impl FnOnce(&str, &str) -> Result<T, E>,
    ) -> T {
        self.catch_up();
        let ([endpoint, token], earlier) = (self.endpoint_and_token(), self.cloud.request_count());
        let result = action(endpoint, token);
        let requests = self.cloud.requests(earlier).into_iter();
        let made = requests.filter_map(|request| request.created);
        self.api.made_by_hand.borrow_mut().extend(made);
        self.tell(step);
        result.unwrap_or_else(|error| self.fail("the API to accept that", error))
    }

    pub(crate) fn connect(&mut self, subject: &Subject) -> Result<(), String> {
        self.api.outside = subject.chosen_api()?;
        if self.api.is_outside() {
            self.waive("state-matches-cloud");
        }
        let names = ["ENDPOINT", "TOKEN"].map(|suffix| subject.variable(suffix));
        let values = self.endpoint_and_token().map(str::to_owned);
        self.inputs.get_mut().environment = names.into_iter().zip(values).collect();
        Ok(())
    }

    /// An assertion about a cloud that nobody calls would pass, and mean nothing.
    pub(crate) fn must_be_on_practice_cloud(&self) {
        if self.api.is_outside() {
            let reason = "it runs against your API. Use `by_hand`, or `on_practice_cloud`.";
            self.must(Err(reason), "look inside the practice cloud")
        }
    }

    /// The state is about to go with the lab's folder, and an outside API keeps its objects.
    pub(crate) fn clean_up_after_failure(&self) {
        let Some(applied) = self.standing.take_last_applied() else {
            return;
        };
        self.inputs.replace(applied);
        // Read may be what is broken.
        let flags = ["-auto-approve", "-refresh=false"];
        self.run_terraform(&["destroy"], &flags, |_| {});
        for left in self.instances().iter().filter(|it| it.is_managed) {
            let id = &left.record["attributes"]["id"];
            eprintln!("  Could not destroy {} ({id}). Remove it.", left.address);
        }
    }

    fn endpoint_and_token(&self) -> [&str; 2] {
        match &self.api.outside {
            Some([endpoint, token]) => [endpoint, token],
            None => [self.cloud.endpoint(), self.cloud.token()],
        }
    }
}
