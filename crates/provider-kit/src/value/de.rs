//! From a value to a model.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::{AnyValue, DYNAMIC_MARK, NUMBER_MARK, Path, VALUE_MARK};
use crate::Error;

/// Why a value and a model do not go together.
#[derive(Debug)]
pub(crate) struct ModelError {
    pub path: Path,
    pub message: String,
    /// No value of this type could fit, so the fault is the model's and not the user's.
    pub is_mismatch: bool,
}

pub(crate) fn read_model<T: DeserializeOwned>(value: &AnyValue) -> Result<T, ModelError> {
    T::deserialize(Reader(value))
}

pub(crate) fn from_any<T: DeserializeOwned>(value: &AnyValue) -> crate::Result<T> {
    read_model(value).map_err(|error| {
        let heading = if error.is_mismatch {
            "The provider's model does not fit this value"
        } else {
            "Invalid value"
        };
        Error::new(heading).detail(error.to_string()).at(error.path)
    })
}

impl ModelError {
    fn mismatch(path: Path, message: String) -> Self {
        Self {
            path,
            message,
            is_mismatch: true,
        }
    }

    fn inside(mut self, outer: Path) -> Self {
        self.path = outer.join(&self.path);
        self
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path != Path::default() {
            write!(f, "`{}`: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ModelError {}

impl de::Error for ModelError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self {
            path: Path::default(),
            message: message.to_string(),
            is_mismatch: false,
        }
    }
}

impl serde::ser::Error for ModelError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        de::Error::custom(message)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a AnyValue);

impl Reader<'_> {
    fn is_not(self, wanted: &str) -> ModelError {
        let message = if self.0.is_null() || self.0.is_unknown() {
            "any attribute or element can be null or unknown, so its type in the model must be \
             `Value<…>`, `List<…>`, `Set<…>` or `Map<…>`"
                .to_owned()
        } else {
            format!(
                "the schema has {}, and the model has {wanted}",
                self.0.kind()
            )
        };
        ModelError::mismatch(Path::default(), message)
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $integer:ty;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
            let AnyValue::Number(number) = self.0 else {
                return Err(self.is_not("a number"));
            };
            match number.to_i128().and_then(|whole| whole.try_into().ok()) {
                Some(integer) => visitor.$visit(integer),
                None => Err(de::Error::custom(format!(
                    "expected a whole number from {} to {}",
                    <$integer>::MIN,
                    <$integer>::MAX
                ))),
            }
        }
    )*};
}

macro_rules! read_as {
    ($($method:ident => $other:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
            self.$other(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = ModelError;

    integers! {
        deserialize_i8 visit_i8 i8; deserialize_i16 visit_i16 i16;
        deserialize_i32 visit_i32 i32; deserialize_i64 visit_i64 i64;
        deserialize_u8 visit_u8 u8; deserialize_u16 visit_u16 u16;
        deserialize_u32 visit_u32 u32; deserialize_u64 visit_u64 u64;
    }

    read_as! {
        deserialize_f32 => deserialize_f64;
        deserialize_char => deserialize_str;
        deserialize_string => deserialize_str;
        deserialize_identifier => deserialize_str;
    }

    serde::forward_to_deserialize_any!(bytes byte_buf ignored_any unit unit_struct);

    /// Types that ask for anything would take an unknown for a null.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, ModelError> {
        Err(self.is_not("a type that Terraform lacks"))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        match self.0 {
            AnyValue::Bool(flag) => visitor.visit_bool(*flag),
            _ => Err(self.is_not("a bool")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        match self.0 {
            AnyValue::Number(number) => visitor.visit_f64(number.to_f64()),
            _ => Err(self.is_not("a number")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        match self.0 {
            AnyValue::String(text) => visitor.visit_str(text),
            _ => Err(self.is_not("a string")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        if self.0.is_null() {
            return visitor.visit_none();
        }
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, ModelError> {
        let text = match (name, self.0) {
            (VALUE_MARK, value) if value.is_unknown() => return visitor.visit_unit(),
            (NUMBER_MARK, AnyValue::Number(number)) => number.to_string(),
            (NUMBER_MARK, _) => return Err(self.is_not("a number")),
            (DYNAMIC_MARK, AnyValue::Dynamic(it)) => it.to_text().map_err(de::Error::custom)?,
            (DYNAMIC_MARK, _) => return Err(self.is_not("a dynamic value")),
            _ => return visitor.visit_newtype_struct(self),
        };
        visitor.visit_newtype_struct(StrDeserializer::new(&text))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        match self.0 {
            AnyValue::List(elements) => visitor.visit_seq(Elements(elements.iter().enumerate())),
            _ => Err(self.is_not("a list or set")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, ModelError> {
        if self.0.elements().len() != length {
            return Err(self.is_not(&format!("a tuple of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, ModelError> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ModelError> {
        let AnyValue::Map(entries) = self.0 else {
            return Err(self.is_not("a map"));
        };
        visitor.visit_map(Entries {
            rest: entries.iter(),
            current: None,
            path_to: |key| Path::default().key(key),
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ModelError> {
        let AnyValue::Map(entries) = self.0 else {
            return Err(self.is_not(&format!("the struct `{name}`")));
        };
        if let Some(field) = fields.iter().find(|field| !entries.contains_key(**field)) {
            let message = format!("`{name}` has this field, and the schema has no such attribute");
            return Err(ModelError::mismatch(Path::from(*field), message));
        }
        if let Some(attribute) = entries.keys().find(|key| !fields.contains(&key.as_str())) {
            let message = format!("the schema has this attribute, and `{name}` has no such field");
            return Err(ModelError::mismatch(
                Path::from(attribute.as_str()),
                message,
            ));
        }
        visitor.visit_map(Entries {
            rest: entries.iter(),
            current: None,
            path_to: |key| Path::from(key),
        })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ModelError> {
        match self.0 {
            AnyValue::String(text) => visitor.visit_enum(StrDeserializer::new(text)),
            _ => Err(self.is_not(&format!("the enum `{name}`, which is a string"))),
        }
    }
}

struct Elements<'a>(std::iter::Enumerate<std::slice::Iter<'a, AnyValue>>);

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = ModelError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ModelError> {
        let Some((index, element)) = self.0.next() else {
            return Ok(None);
        };
        let read = seed.deserialize(Reader(element));
        read.map(Some)
            .map_err(|error| error.inside(Path::default().index(index)))
    }
}

struct Entries<'a> {
    rest: std::collections::btree_map::Iter<'a, String, AnyValue>,
    current: Option<(&'a String, &'a AnyValue)>,
    path_to: fn(&str) -> Path,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = ModelError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ModelError> {
        self.current = self.rest.next();
        let key = self.current.map(|(key, _)| StrDeserializer::new(key));
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, ModelError> {
        let (key, value) = self.current.take().expect("serde asks for the key first");
        seed.deserialize(Reader(value))
            .map_err(|error| error.inside((self.path_to)(key)))
    }
}
