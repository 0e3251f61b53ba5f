//! Taking out of a recording what differs from one run or machine to the next.

use crate::Lab;

pub(super) fn stabilise(lab: &Lab, text: &str) -> String {
    let root = lab.sandbox.root();
    let mut text = text.replace(lab.cloud.endpoint(), "http://127.0.0.1:40123");
    if let Some(second) = lab.second.get() {
        text = text.replace(second.endpoint(), "http://127.0.0.1:40456");
    }
    for path in [
        root.canonicalize()
            .unwrap_or_else(|_| root.to_owned())
            .as_path(),
        root,
    ] {
        text = text.replace(&*path.to_string_lossy(), "/tmp/lab");
    }
    let lines = text.lines().filter(|line| !line.contains(" elapsed]"));
    let lines: Vec<_> = lines.map(without_duration).collect();
    format!("{}\n", lines.join("\n").trim_end())
}

/// "Creation complete after 2s" always took 0s.
fn without_duration(line: &str) -> String {
    let Some((before, after)) = line.split_once(" complete after ") else {
        return line.to_owned();
    };
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'm' || c == 's');
    format!("{before} complete after 0s{rest}")
}

pub(super) fn without_override_warning(transcript: &str) -> String {
    let lines: Vec<_> = transcript.split_inclusive('\n').collect();
    let title = lines
        .iter()
        .position(|line| line.contains("Provider development overrides are in effect"));
    let Some(title) = title else {
        return transcript.to_owned();
    };
    let end = title
        + lines[title..]
            .iter()
            .position(|line| line.contains('╵'))
            .unwrap_or_default();
    without_override_warning(&[&lines[..title - 1], &lines[end + 1..]].concat().concat())
}
