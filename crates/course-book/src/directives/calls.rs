//! `{{#calls}}`: the calls that Terraform made, by command and by provider process.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use course::Course;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{recording, suggest};
use crate::arguments::Arguments;
use crate::hcl;
use crate::markup::text;

/// Calls that every command makes, and that seldom matter to a lesson.
const HOUSEKEEPING: [&str; 9] = [
    "GetProviderSchema",
    "GetMetadata",
    "GetResourceIdentitySchemas",
    "ValidateProviderConfig",
    "ValidateResourceConfig",
    "ValidateDataResourceConfig",
    "ValidateEphemeralResourceConfig",
    "UpgradeResourceState",
    "ConfigureProvider",
];

#[derive(Deserialize)]
struct Trace {
    version: u32,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Call {
    command: String,
    pid: u32,
    rpc: String,
    type_name: Option<String>,
    #[serde(default)]
    values: BTreeMap<Role, Box<RawValue>>,
    #[serde(default)]
    errors: Vec<String>,
    #[serde(default)]
    requests: Vec<Request>,
}

/// What a value is to its call, in the order in which values are shown.
#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Role {
    Config,
    Prior,
    Proposed,
    Planned,
    Result,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Config => "config",
            Self::Prior => "prior",
            Self::Proposed => "proposed",
            Self::Planned => "planned",
            Self::Result => "result",
        }
    }
}

#[derive(Deserialize)]
struct Request {
    method: String,
    path: String,
    /// Absent when the connection was dropped.
    status: Option<u16>,
}

/// Which calls a page shows, and how.
pub struct View {
    all: bool,
    only: Option<Vec<String>>,
    open: bool,
}

impl View {
    pub fn take(arguments: &mut Arguments) -> Result<Self> {
        let split = |list: String| list.split(',').map(|rpc| rpc.trim().to_owned()).collect();
        let view = Self {
            all: arguments.flag("all"),
            only: arguments.option("only").map(split),
            open: arguments.flag("open"),
        };
        ensure!(
            !(view.all && view.only.is_some()),
            "`all` and `only` contradict each other; remove one"
        );
        Ok(view)
    }

    fn shows(&self, call: &Call) -> bool {
        if let Some(only) = &self.only {
            return only.contains(&call.rpc);
        }
        let is_eventful = !call.errors.is_empty() || !call.requests.is_empty();
        self.all || is_eventful || !HOUSEKEEPING.contains(&call.rpc.as_str())
    }
}

pub fn render(course: &Course, name: &str, view: &View) -> Result<String> {
    let json = recording::read(course, name, ".calls.json")?;
    let picture = picture(&json, view).with_context(|| format!("recordings/{name}.calls.json"))?;
    Ok(format!(
        "<figure class=\"calls\">{picture}\
         <figcaption>{}. Process IDs are renumbered.</figcaption></figure>",
        recording::credit(course)?
    ))
}

fn picture(json: &str, view: &View) -> Result<String> {
    let Trace { version, calls } =
        serde_json::from_str(json).context("it is no trace of calls; record it again")?;
    ensure!(
        version == 1,
        "it has version {version}, not 1; record it again"
    );
    for rpc in view.only.iter().flatten() {
        let recorded = || calls.iter().map(|call| &call.rpc);
        ensure!(
            recorded().any(|it| it == rpc),
            "it has no call of `{rpc}`; {}",
            suggest(rpc, recorded(), "remove that from `only`")
        );
    }

    let mut html = String::new();
    for run in calls.chunk_by(|a, b| a.command == b.command) {
        let shown: Vec<&Call> = run.iter().filter(|call| view.shows(call)).collect();
        if !shown.is_empty() {
            html += &format!("<div class=\"command\">$ {}</div>", text(&run[0].command));
            html += &processes(shown, view)?;
        }
    }
    ensure!(!html.is_empty(), "it has no calls to show; add `all`");
    Ok(html)
}

/// Processes overlap in time, so each is shown whole, in the order of their first calls.
fn processes(mut calls: Vec<&Call>, view: &View) -> Result<String> {
    let mut html = String::new();
    while let Some(pid) = calls.first().map(|call| call.pid) {
        let own = calls.extract_if(.., |call| call.pid == pid);
        let rows: String = own.map(|call| row(call, view)).collect::<Result<_>>()?;
        html += &format!(
            "<div class=\"process\"><div class=\"pid\">process {pid}</div><ol>{rows}</ol></div>"
        );
    }
    Ok(html)
}

fn row(call: &Call, view: &View) -> Result<String> {
    let mut heading = format!("<span class=\"rpc\">{}</span>", text(&call.rpc));
    if let Some(type_name) = &call.type_name {
        heading += &format!(" <span class=\"type\">{}</span>", text(type_name));
    }
    let mut html = if call.values.is_empty() {
        format!("<div class=\"heading\">{heading}</div>")
    } else {
        let open = if view.open { " open" } else { "" };
        format!(
            "<details{open}><summary class=\"heading\">{heading}</summary>\
             <dl>{}</dl></details>",
            values(call)?
        )
    };
    html.extend(call.requests.iter().map(request));
    for error in &call.errors {
        html += &format!("<div class=\"error\">Error: {}</div>", text(error));
    }
    Ok(format!("<li>{html}</li>"))
}

fn values(call: &Call) -> Result<String> {
    let mut html = String::new();
    for (&role, value) in &call.values {
        let is_read = call.rpc == "ReadResource" && role == Role::Result;
        let remark = match value.get() {
            "null" if is_read && call.errors.is_empty() => " (gone)",
            "null" => " (no object)",
            _ => "",
        };
        let (name, value) = (role.name(), hcl::html(value)?);
        html += &format!("<div><dt>{name}</dt><dd><pre>{value}{remark}</pre></dd></div>");
    }
    Ok(html)
}

fn request(request: &Request) -> String {
    let (class, outcome) = match request.status {
        Some(status @ ..400) => ("succeeded", status.to_string()),
        Some(status) => ("failed", status.to_string()),
        None => ("failed", "connection dropped".to_owned()),
    };
    format!(
        "<div class=\"request\">{} {} → <span class=\"{class}\">{outcome}</span></div>",
        text(&request.method),
        text(&request.path)
    )
}
