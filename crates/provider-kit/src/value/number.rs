use std::fmt;
use std::str::FromStr;

use bigdecimal::{BigDecimal, Signed, ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::NUMBER_MARK;

/// Keeps `1e999999999` from becoming a gigabyte of zeros when it is written out.
const MAX_DIGITS: u16 = 10_000;

/// A decimal number of up to 10,000 digits. No digit is lost on the way in or out.
///
/// A model may use `i64`, `u32`, `f64` and the like instead. An integer type refuses a value that
/// it cannot hold, and a float rounds.
///
/// ```
/// # use provider_kit::Number;
/// let limit: Number = "9007199254740993".parse().unwrap();
/// assert_eq!(limit.to_string(), "9007199254740993");
/// assert_eq!(limit.to_f64(), 9007199254740992.0);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(BigDecimal);

/// Text that is not a decimal number within [`Number`]'s limit.
#[derive(Debug)]
#[non_exhaustive]
pub struct ParseNumberError;

impl Number {
    /// The shortest decimal that identifies `float`, unless that is infinite or NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        float.to_string().parse().ok()
    }

    /// The nearest float, which may have lost digits.
    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// Whether the number has no fraction.
    pub fn is_integer(&self) -> bool {
        self.0.is_integer()
    }

    /// Whether the number is below zero.
    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    pub(crate) fn to_i128(&self) -> Option<i128> {
        self.0.to_i128().filter(|_| self.is_integer())
    }

    /// Terraform sends a float only when the float is the number exactly.
    pub(crate) fn from_exact_float(float: f64) -> Option<Self> {
        let exact = BigDecimal::try_from(float).ok()?;
        Some(Self(exact.normalized()))
    }

    pub(crate) fn to_exact_float(&self) -> Option<f64> {
        Some(self.to_f64()).filter(|float| Self::from_exact_float(*float).as_ref() == Some(self))
    }
}

impl FromStr for Number {
    type Err = ParseNumberError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Two characters more, for a sign and a point.
        if text.len() > usize::from(MAX_DIGITS) + 2 {
            return Err(ParseNumberError);
        }
        let decimal = BigDecimal::from_str(text).map_err(|_| ParseNumberError)?;
        let fraction = i128::from(decimal.fractional_digit_count());
        let whole = (i128::from(decimal.digits()) - fraction).max(1);
        if whole + fraction.max(0) > MAX_DIGITS.into() {
            return Err(ParseNumberError);
        }
        Ok(Self(decimal.normalized()))
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            fn from(integer: $integer) -> Self {
                Self(integer.into())
            }
        }
    )*};
}
from_integers!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_plain_string(f)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for ParseNumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not a decimal number of at most {MAX_DIGITS} digits")
    }
}

impl std::error::Error for ParseNumberError {}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(NUMBER_MARK, &self.to_string())
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "$provider_kit::Number")]
        struct Digits(String);

        let Digits(digits) = Digits::deserialize(deserializer)?;
        digits.parse().map_err(de::Error::custom)
    }
}
