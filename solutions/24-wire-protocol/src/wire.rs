//! The protocol's values and diagnostics, with nothing of buckets.

use std::fmt::Display;

use provider_kit::protocol::tfplugin6::attribute_path::{Step, step::Selector};
use provider_kit::protocol::tfplugin6::diagnostic::Severity;
use provider_kit::protocol::tfplugin6::{AttributePath, Diagnostic, DynamicValue};
use rmpv::Value;
use tonic::Status;

// ANCHOR: codec
pub fn decode(field: Option<DynamicValue>) -> Result<Value, Status> {
    let bytes = field.unwrap_or_default().msgpack;
    rmpv::decode::read_value(&mut bytes.as_slice())
        .map_err(|error| Status::invalid_argument(format!("not MessagePack: {error}")))
}

pub fn encode(value: &Value) -> Option<DynamicValue> {
    let mut field = DynamicValue::default();
    rmpv::encode::write_value(&mut field.msgpack, value).expect("a Vec accepts every write");
    Some(field)
}
// ANCHOR_END: codec

/// An attribute of `object` that must be a known string.
pub fn text<'a>(object: &'a Value, attribute: &str) -> Result<&'a str, Status> {
    let value = &object[attribute];
    value
        .as_str()
        .ok_or_else(|| Status::internal(format!("{attribute} is {value:?}, not a string")))
}

pub fn path(attribute: &str) -> AttributePath {
    let selector = Some(Selector::AttributeName(attribute.to_owned()));
    AttributePath {
        steps: vec![Step { selector }],
    }
}

pub fn diagnostic(summary: &str, cause: impl Display) -> Diagnostic {
    Diagnostic {
        severity: Severity::Error.into(),
        summary: summary.to_owned(),
        detail: cause.to_string(),
        attribute: None,
    }
}
