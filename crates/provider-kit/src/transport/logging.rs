//! Sending `tracing` events to Terraform's log, which collects a provider's standard error.

use std::fmt;

use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;

/// Crates whose every frame and connection would drown the provider's own events.
const NOISY: [&str; 5] = ["h2", "hyper", "hyper_util", "tonic", "tower"];

pub(super) fn install() {
    let set = |name| std::env::var(name).ok().filter(|level| !level.is_empty());
    let Some(level) = set("TF_LOG_PROVIDER").or_else(|| set("TF_LOG")) else {
        return;
    };
    // Terraform takes any other word, such as JSON, to mean everything.
    let level = level.parse().unwrap_or(LevelFilter::TRACE);
    let filter = Targets::new()
        .with_default(level)
        .with_targets(NOISY.map(|it| (it, level.min(LevelFilter::WARN))));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .event_format(LevelFirst);
    // A provider that has installed its own subscriber keeps it.
    let _ = tracing::subscriber::set_global_default(
        tracing_subscriber::registry().with(filter).with(lines),
    );
}

/// Terraform reads a line's level from a prefix such as `[WARN]`.
struct LevelFirst;

impl<S, N> FormatEvent<S, N> for LevelFirst
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        write!(line, "[{}] ", event.metadata().level())?;
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}
