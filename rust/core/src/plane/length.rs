//! Lengths as people write them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

pub const INCH: i32 = 25_400;

/// The longest length that can be read, which keeps every product of two within an `i64`.
const LONGEST: i128 = 1000 * INCH as i128;

/// Micrometres, read and written as decimals of a unit that has `UNIT` of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Length<const UNIT: i32>(pub i32);

pub type Inches = Length<INCH>;
pub type Millimetres = Length<1000>;

/// A length, to be written in inches.
pub const fn inches(length: i32) -> Inches {
    Length(length)
}

fn rounded(numerator: i128, denominator: i128) -> i128 {
    (2 * numerator + denominator) / (2 * denominator)
}

impl<const UNIT: i32> FromStr for Length<UNIT> {
    type Err = String;

    /// Rounds once, with a half going away from zero.
    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim();
        let (sign, digits) = match digits.strip_prefix(['-', '\u{2212}']) {
            Some(rest) => (-1, rest),
            None => (1, digits.strip_prefix('+').unwrap_or(digits)),
        };
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let all = || whole.bytes().chain(fraction.bytes());
        if all().next().is_none() || !all().all(|byte| byte.is_ascii_digit()) {
            return Err(format!("`{text}` is not a number such as 3 or -2.5"));
        }
        let (whole, fraction) =
            (whole.trim_start_matches('0'), &fraction[..fraction.len().min(24)]);
        let number = |all: i128, digit: u8| all * 10 + i128::from(digit - b'0');
        let length = (whole.len() < 8).then(|| {
            let scaled = whole.bytes().chain(fraction.bytes()).fold(0, number);
            rounded(scaled * i128::from(UNIT), 10_i128.pow(fraction.len() as u32))
        });
        match length {
            Some(length @ ..=LONGEST) => Ok(Self(sign * length as i32)),
            _ => Err(format!("`{text}` is past the limit of {}", Self(LONGEST as i32))),
        }
    }
}

impl<const UNIT: i32> fmt::Display for Length<UNIT> {
    /// With a precision, rounded to that. Else with the fewest places that read back the same.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, unit) = (i128::from(self.0).abs(), i128::from(UNIT));
        let scaled = |places: usize| rounded(size * 10_i128.pow(places as u32), unit);
        let is_exact =
            |&places: &usize| rounded(scaled(places) * unit, 10_i128.pow(places as u32)) == size;
        let places = f.precision().or_else(|| (0..5).find(is_exact)).unwrap_or(5);
        let digits = format!("{:01$}", scaled(places), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if self.0 < 0 && scaled(places) > 0 { "-" } else { "" };
        match fraction.trim_end_matches('0') {
            "" => write!(f, "{sign}{whole}"),
            fraction => write!(f, "{sign}{whole}.{fraction}"),
        }
    }
}

impl<const UNIT: i32> Serialize for Length<UNIT> {
    /// JSON has only floats for decimals. One of so few digits is written just as it was read.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_string().parse().expect("a decimal is a float"))
    }
}

impl<'de, const UNIT: i32> Deserialize<'de> for Length<UNIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            // Unlike JSON's, Rust's text for a float never has an exponent.
            Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
            _ => return Err(de::Error::custom("expected a number such as 3 or -2.5")),
        };
        text.parse().map_err(de::Error::custom)
    }
}

impl<const UNIT: i32> JsonSchema for Length<UNIT> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number" })
    }
}
