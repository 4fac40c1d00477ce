//! Content on its way in: the serde structs of a game are its one schema, and each fault has a path.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::ability::{Entry, Gloss, SyntaxError};
use crate::hint;

/// The longest id, in characters.
pub const MAX_ID: usize = 64;

/// All that a game is compiled from, with every overlay already applied.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// Kind, then id, then the card's fields.
    pub cards: Map<String, Value>,
    pub setup: Map<String, Value>,
    pub options: Map<String, Value>,
}

pub trait Load: Sized {
    const ID: &'static str;
    /// Rises whenever the same seed and actions would give a different replay.
    const RULES_REVISION: u32;

    /// Reports every fault that it can find, not just the first.
    fn compile(spec: &Spec) -> Result<Self, Faults>;

    /// The same cards and options under another setup, with no card compiled again. `None` if the
    /// game cannot do that.
    fn restage(&self, _setup: &Value) -> Option<Result<Self, Faults>> {
        None
    }

    /// The value of every option, by the id of its rule.
    fn options(&self) -> Value;

    /// JSON Schemas under the keys `cards` (one a kind), `setup` and `options`.
    ///
    /// A field of text says how it is read. `x-names` lists the kinds of card whose ids it holds, and
    /// `x-words` what else may stand there. `x-form` is `prose` (kept as typed), `lines` (a list whose
    /// items may hold commas), `word` (a made-up one), or a form of the ability language.
    fn schema() -> Value;

    /// Every phrase of the game's ability language.
    fn vocabulary() -> Vec<Entry>;

    /// What the parts of a text mean, given its field's form. It need only fit the grammar.
    fn glosses(form: &str, text: &str) -> Result<Vec<Gloss>, SyntaxError>;
}

/// The keys that lead to a value, such as `cards`, `spell`, `hurl`, `range`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Path(Vec<String>);

impl Path {
    pub fn new(root: &str) -> Self {
        Self(vec![root.to_owned()])
    }

    pub fn card(kind: &str, id: &str) -> Self {
        Self::new("cards").join(kind).join(id)
    }

    pub fn join(&self, key: impl ToString) -> Self {
        Self(self.0.iter().cloned().chain([key.to_string()]).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fault {
    pub path: Path,
    pub message: String,
    /// The bytes at fault, where the value is text.
    pub span: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn one(path: Path, message: impl Into<String>) -> Self {
        Self(vec![Fault { path, message: message.into(), span: None }])
    }

    pub fn add(&mut self, path: Path, message: impl Into<String>) {
        self.0.push(Fault { path, message: message.into(), span: None });
    }

    /// Keeps the faults of `result`, and returns its value.
    pub fn keep<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        result.map_err(|faults| self.0.extend(faults.0)).ok()
    }

    /// `value`, if there is no fault.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = self.0.iter().map(|it| format!("{}: {}", it.path.0.join("."), it.message));
        f.write_str(&each.collect::<Vec<_>>().join("; "))
    }
}

/// Fails with one fault, under `key` of the table at `path`.
pub fn refuse<T>(path: &Path, key: &str, message: impl Into<String>) -> Result<T, Faults> {
    Err(Faults::one(path.join(key), message))
}

/// Reads the value that stands at `path`.
pub fn read<T: DeserializeOwned>(value: &Value, path: &Path) -> Result<T, Faults> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = error.path().iter().fold(path.clone(), |path, segment| match segment {
            Segment::Seq { index } => path.join(index),
            Segment::Map { key } => path.join(key),
            Segment::Enum { .. } | Segment::Unknown => path,
        });
        Faults::one(path, plain_words(&error.inner().to_string()))
    })
}

/// Replaces every value under `key`, at any depth. Saves use it to turn indices into ids and back.
pub fn rename(
    value: &mut Value,
    key: &str,
    with: &impl Fn(&Value) -> Result<Value, Faults>,
) -> Result<(), Faults> {
    match value {
        Value::Array(items) => items.iter_mut().try_for_each(|item| rename(item, key, with)),
        Value::Object(fields) => fields.iter_mut().try_for_each(|(name, field)| {
            if name == key && !field.is_null() {
                with(field).map(|new| *field = new)
            } else {
                rename(field, key, with)
            }
        }),
        _ => Ok(()),
    }
}

/// Rewords a message of serde's for someone who has never seen Rust.
fn plain_words(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted[..] {
        [word, ref known @ ..] if message.starts_with("unknown ") => {
            let what = if message.starts_with("unknown field") { "key" } else { "value" };
            format!("unknown {what} `{word}`; {}", hint::advice(word, known.iter().copied()))
        }
        [key] if message.starts_with("missing field") => format!("`{key}` is missing"),
        _ => {
            let Some((found, expected)) = message.rsplit_once(", expected ") else {
                return message.to_owned();
            };
            let found = match found.split_once(": ").map_or(found, |(_, found)| found) {
                "map" => "a table".to_owned(),
                "sequence" => "a list".to_owned(),
                "null" => "nothing".to_owned(),
                other => ["string ", "integer ", "floating point ", "boolean "]
                    .iter()
                    .fold(other, |text, kind| text.strip_prefix(kind).unwrap_or(text))
                    .to_owned(),
            };
            let expected = match expected {
                "a string" | "string or map" => "text",
                "a sequence" => "a list",
                "a boolean" => "true or false",
                other if other == "a map" || other.starts_with("struct ") => "a table",
                other => other,
            };
            format!("expected {expected}, not {found}")
        }
    }
}

/// The cards of one kind, in the order given. A card that could not be read is `None`.
pub struct Pool<T> {
    kind: &'static str,
    cards: Vec<(String, Option<T>)>,
    index: std::collections::BTreeMap<String, usize>,
}

impl<T> Pool<T> {
    /// Reads each card of `kind` as a `C`, and has `compile` make a `T` of it.
    pub fn read<C: DeserializeOwned>(
        spec: &Spec,
        kind: &'static str,
        faults: &mut Faults,
        mut compile: impl FnMut(&str, C, &Path) -> Result<T, Faults>,
    ) -> Self {
        let mut cards = Vec::new();
        for (id, fields) in spec.cards.get(kind).and_then(Value::as_object).into_iter().flatten() {
            let path = Path::card(kind, id);
            let card = check_id(id, &path)
                .and_then(|()| read(fields, &path))
                .and_then(|card| compile(id, card, &path));
            cards.push((id.clone(), faults.keep(card)));
        }
        let index = cards.iter().enumerate().map(|(at, (id, _))| (id.clone(), at)).collect();
        Self { kind, cards, index }
    }

    /// The card that the value at `path` names. One that has faults of its own adds no more.
    pub fn get(&self, id: &str, path: &Path) -> Result<&T, Faults> {
        match self.index.get(id) {
            Some(&at) => self.cards[at].1.as_ref().ok_or_else(Faults::default),
            None => {
                let advice = hint::advice(id, self.ids());
                Err(Faults::one(
                    path.clone(),
                    format!("there is no {} `{id}`; {advice}", self.kind),
                ))
            }
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.index.contains_key(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> + Clone {
        self.cards.iter().map(|(id, _)| id.as_str())
    }
}

/// An id is one word of an action, and one part of a dotted key.
fn check_id(id: &str, path: &Path) -> Result<(), Faults> {
    let fits = |c: char| c == '-' || c.is_alphanumeric() && c.to_lowercase().eq([c]);
    if id.starts_with(char::is_alphanumeric) && id.chars().all(fits) && id.chars().count() <= MAX_ID
    {
        return Ok(());
    }
    let rule = format!("an id is up to {MAX_ID} lower-case letters, digits and hyphens");
    Err(Faults::one(path.clone(), format!("{rule}, such as `arcane-rocket`")))
}

/// The name of a card that gives none: `horned-golem` is Horned Golem.
pub fn name_from(id: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    id.split('-').map(capital).collect::<Vec<_>>().join(" ")
}

/// Where a card's numbers and words come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Printed,
    #[default]
    Original,
}

/// Declares a kind of card: the given fields, after those that every card has.
#[macro_export]
macro_rules! card {
    ($(#[$meta:meta])* pub struct $kind:ident { $($fields:tt)* }) => {
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[serde(deny_unknown_fields)]
        pub struct $kind {
            /// What players call it. Left out, it is made from the id.
            #[schemars(extend("x-form" = "prose"))]
            pub name: Option<String>,
            /// Whether it is printed in the published game, or original.
            #[serde(default)]
            pub source: $crate::content::Source,
            /// The fields that are original, on a card that is part printed.
            #[serde(default)]
            #[schemars(extend("x-form" = "word"))]
            pub ours: Vec<String>,
            /// Free text, with no effect on play.
            #[schemars(extend("x-form" = "prose"))]
            pub notes: Option<String>,
            $($fields)*
        }
    };
}

/// A whole number that is refused, never wrapped, outside `MIN..=MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Whole<const MIN: i32, const MAX: i32>(pub i32);

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<const MIN: i32, const MAX: i32>;

        impl<const MIN: i32, const MAX: i32> de::Visitor<'_> for Visitor<MIN, MAX> {
            type Value = Whole<MIN, MAX>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a whole number from {MIN} to {MAX}")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
                let fitting = i32::try_from(number).ok().filter(|n| (MIN..=MAX).contains(n));
                let refusal = || E::invalid_value(de::Unexpected::Signed(number), &self);
                fitting.map(Whole).ok_or_else(refusal)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
                let refusal = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
                let number = i64::try_from(number).map_err(refusal)?;
                self.visit_i64(number)
            }
        }

        deserializer.deserialize_i64(Visitor)
    }
}

impl<const MIN: i32, const MAX: i32> JsonSchema for Whole<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Whole{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// An amount in the ability language. A plain number may be given without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AmountText(pub String);

impl<'de> Deserialize<'de> for AmountText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => Ok(Self(text)),
            Value::Number(number) => Ok(Self(number.to_string())),
            _ => Err(de::Error::custom("expected a number, or an amount such as \"d3+1\"")),
        }
    }
}

impl JsonSchema for AmountText {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"] })
    }
}

/// The JSON Schema of `T`, with no references to follow.
pub fn schema_of<T: JsonSchema>() -> Value {
    let settings =
        schemars::generate::SchemaSettings::default().with(|s| s.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}
