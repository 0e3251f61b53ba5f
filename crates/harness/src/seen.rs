use serde::Serialize;

use crate::{Json, Lab, json};

/// A value from the state, the plan or the cloud, which knows where it came from.
pub struct Seen<'a> {
    pub(crate) lab: &'a Lab,
    place: String,
    path: String,
    value: Json,
}

impl<'a> Seen<'a> {
    pub(crate) fn new(lab: &'a Lab, place: String, value: Json) -> Self {
        Self {
            lab,
            place,
            path: String::new(),
            value,
        }
    }

    /// What lies at a dotted path such as `labels.env` or `listener.0.port`, or null.
    pub fn at(&self, path: &str) -> Self {
        let pointer = format!("/{}", path.replace('.', "/"));
        Self {
            lab: self.lab,
            place: self.place.clone(),
            path: format!("{}.{path}", self.path)
                .trim_start_matches('.')
                .to_owned(),
            value: self.value.pointer(&pointer).cloned().unwrap_or_default(),
        }
    }

    /// The value at `path` is `expected`. Pass `()` for null.
    pub fn has(&self, path: &str, expected: impl Serialize) -> &Self {
        self.at(path).is(expected);
        self
    }

    /// The value is `expected`. Pass `()` for null.
    pub fn is(&self, expected: impl Serialize) -> &Self {
        let expected = json!(expected);
        self.satisfies(&format!("to be {expected}"), |value| *value == expected)
    }

    /// The value is anything but `other`.
    pub fn is_not(&self, other: impl Serialize) -> &Self {
        let other = json!(other);
        self.satisfies(&format!("not to be {other}"), |value| *value != other)
    }

    /// The value is `expected`, if every list in both is taken as a set.
    pub fn is_in_any_order(&self, expected: impl Serialize) -> &Self {
        let expected = json!(expected);
        self.satisfies(&format!("to be {expected}, in any order"), |value| {
            sorted(value) == sorted(&expected)
        })
    }

    /// The value passes `test`. `expected` reads like "to be above 10".
    pub fn satisfies(&self, expected: &str, test: impl FnOnce(&Json) -> bool) -> &Self {
        let subject = match self.path.as_str() {
            "" => self.place.clone(),
            path => format!("`{path}` in {}", self.place),
        };
        self.lab.expect(
            test(&self.value),
            format!("{subject} {expected}"),
            &self.value,
        );
        self
    }

    /// The value, which must be a string.
    pub fn text(&self) -> String {
        self.satisfies("to be a string", Json::is_string);
        self.value.as_str().unwrap_or_default().to_owned()
    }

    /// The object's `id`, which must be a string.
    pub fn id(&self) -> String {
        self.at("id").text()
    }

    /// The value itself.
    pub fn json(&self) -> &Json {
        &self.value
    }
}

fn sorted(value: &Json) -> Json {
    match value {
        Json::Array(all) => {
            let mut all: Vec<_> = all.iter().map(sorted).collect();
            all.sort_by_cached_key(Json::to_string);
            all.into()
        }
        Json::Object(all) => all.iter().map(|(key, it)| (key, sorted(it))).collect(),
        scalar => scalar.clone(),
    }
}
