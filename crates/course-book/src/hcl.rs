//! Writes a recorded JSON value the way Terraform's users would, in HTML.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde_json::value::RawValue;

use crate::markup;

const DEEPEST: usize = 32;

/// Takes raw JSON, since parsing a number would lose the digits that a chapter may be about.
pub fn html(value: &RawValue) -> Result<String> {
    nested(value, 0)
}

fn nested(value: &RawValue, depth: usize) -> Result<String> {
    ensure!(
        depth <= DEEPEST,
        "a value is nested more than {DEEPEST} deep; record a smaller one"
    );
    match value.get() {
        json if json.starts_with('{') => object(serde_json::from_str(json)?, depth),
        json if json.starts_with('[') => list(serde_json::from_str(json)?, depth),
        "null" => Ok(r#"<span class="null">null</span>"#.to_owned()),
        json => Ok(markup::text(json)),
    }
}

fn object(members: BTreeMap<String, &RawValue>, depth: usize) -> Result<String> {
    if let (Some(marker), 1) = (members.get("$"), members.len()) {
        return match marker.get().trim_matches('"') {
            kind @ ("unknown" | "sensitive") => {
                Ok(format!("<span class=\"{kind}\">({kind})</span>"))
            }
            other => bail!("`{other}` is neither `unknown` nor `sensitive`; record it again"),
        };
    }
    let keys: Vec<String> = members.keys().map(|name| key(name)).collect();
    let width = keys
        .iter()
        .map(|key| key.chars().count())
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for (key, value) in keys.iter().zip(members.values()) {
        let key = markup::text(&format!("{key:width$}"));
        lines.push(format!("{key} = {}", nested(value, depth + 1)?));
    }
    Ok(block('{', &lines, '}', depth))
}

fn list(items: Vec<&RawValue>, depth: usize) -> Result<String> {
    let is_flat = items.iter().all(|item| !item.get().starts_with(['{', '[']));
    let is_short = items.iter().map(|item| item.get().len() + 2).sum::<usize>() <= 32;
    let items = items.iter().map(|item| nested(item, depth + 1));
    let items: Vec<String> = items.collect::<Result<_>>()?;
    if is_flat && is_short {
        return Ok(format!("[{}]", items.join(", ")));
    }
    let lines: Vec<String> = items.into_iter().map(|item| item + ",").collect();
    Ok(block('[', &lines, ']', depth))
}

fn block(open: char, lines: &[String], close: char, depth: usize) -> String {
    if lines.is_empty() {
        return format!("{open}{close}");
    }
    let new_line = markup::text("\n") + &"  ".repeat(depth);
    let body = lines.join(&format!("{new_line}  "));
    format!("{open}{new_line}  {body}{new_line}{close}")
}

fn key(name: &str) -> String {
    let is_identifier = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c));
    if is_identifier {
        name.to_owned()
    } else {
        serde_json::Value::from(name).to_string()
    }
}

#[cfg(test)]
mod tests {
    use scraper::Html;

    use super::*;

    fn shown(json: &str) -> Result<String> {
        let page = Html::parse_fragment(&html(serde_json::from_str(json)?)?);
        Ok(page.root_element().text().collect())
    }

    #[test]
    fn values_read_like_a_configuration() {
        let json = r#"{"id": {"$": "unknown"}, "size": 9007199254740993.10, "a b": ["<i>", null],
                       "keys": [{"$": "sensitive"}, {}]}"#;
        let expected = r#"{
  "a b" = ["<i>", null]
  id    = (unknown)
  keys  = [
    (sensitive),
    {},
  ]
  size  = 9007199254740993.10
}"#;
        assert_eq!(shown(json).unwrap(), expected);
    }

    #[test]
    fn nesting_has_a_limit() {
        let nest = |depth| shown(&format!("{}1{}", "[".repeat(depth), "]".repeat(depth)));
        assert!(nest(DEEPEST).is_ok());
        let error = nest(10_000).unwrap_err().to_string();
        assert!(error.contains("more than 32 deep"), "{error}");
    }
}
