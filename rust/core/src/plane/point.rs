//! A place, or the way from one place to another.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::roots::{root, root_up, squared};
use super::{Inches, inches};

/// Written `x,y` in text and `[x, y]` in files, in inches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Above 0 if `other` turns left from this.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub fn squared(self) -> i64 {
        self.dot(self)
    }

    /// Rounded up.
    #[inline]
    pub fn length(self) -> i32 {
        root_up(self.squared())
    }

    /// Rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        root((self - other).squared())
    }

    /// Whether [`Point::distance`] is at most `most`, without working it out.
    #[inline]
    pub fn is_within(self, other: Self, most: i32) -> bool {
        most >= 0 && (self - other).squared() < squared(most + 1)
    }

    /// The same way, and never longer than `length`.
    #[inline]
    pub fn scaled(self, length: i32) -> Self {
        self.part(length, self.length().max(1))
    }

    /// Times a fraction, with each part cut toward zero.
    #[inline]
    pub fn part(self, numerator: i32, denominator: i32) -> Self {
        let part = |part: i32| i64::from(part) * i64::from(numerator) / i64::from(denominator);
        Self::new(part(self.x) as i32, part(self.y) as i32)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        inches(self.x).fmt(f)?;
        f.write_str(",")?;
        inches(self.y).fmt(f)
    }
}

impl FromStr for Point {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [x, y] => Ok(Self::new(x.parse::<Inches>()?.0, y.parse::<Inches>()?.0)),
            _ => Err(format!("`{text}` is not a point; give inches from the centre, as in 3,-2.5")),
        }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [inches(self.x), inches(self.y)].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Vec::<Inches>::deserialize(deserializer)?[..] {
            [x, y] => Ok(Self::new(x.0, y.0)),
            _ => Err(de::Error::custom("a point is two numbers, in inches, such as [3, -2.5]")),
        }
    }
}

impl JsonSchema for Point {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
    }
}
