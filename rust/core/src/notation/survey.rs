//! What is on the table, in one shape for every game, for programs to read.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Place, in_inches};
use crate::Seat;
use crate::grid::{Cells, Direction};
use crate::plane::{Point, Shape};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Survey {
    /// What the deciding seat is asked. These names are public, and do not change.
    pub question: Option<&'static str>,
    /// 0 during set-up.
    pub round: u16,
    pub phase: &'static str,
    /// The unit that the question is about, or else the one that is activating.
    pub acting: Option<String>,
    /// Those of the innermost attack.
    pub attacker: Option<String>,
    pub defender: Option<String>,
    /// The columns and rows of a grid.
    pub size: Option<[u8; 2]>,
    pub counters: Numbers,
    pub piles: Piles,
    /// One for each seat.
    pub players: Vec<Holdings>,
    pub units: Vec<Profile>,
    pub terrain: Vec<Terrain>,
}

/// What one seat has, apart from its units.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Holdings {
    pub counters: Numbers,
    pub piles: Piles,
    pub statuses: Numbers,
}

/// A unit as it is now.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Profile {
    pub id: String,
    pub name: String,
    pub kind: String,
    pub card: String,
    /// Who controls it.
    pub seat: Option<Seat>,
    pub in_play: bool,
    pub place: Option<Place>,
    pub facing: Option<Direction>,
    /// Of its base, in inches.
    pub radius: Option<f64>,
    pub health: i32,
    pub max_health: i32,
    pub stats: Numbers,
    pub statuses: Numbers,
    /// The cards that it carries; `None` for one that is hidden.
    pub cards: Vec<Option<String>>,
    /// The unit that it is attached to, or rides.
    pub host: Option<String>,
}

/// One cell of a kind, or all that lies within `radius` inches of some corners.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Terrain {
    pub id: String,
    pub kind: String,
    pub place: Place,
    pub corners: Vec<[f64; 2]>,
    pub radius: Option<f64>,
}

impl Terrain {
    pub fn cells(kind: impl ToString, cells: Cells) -> impl Iterator<Item = Self> {
        let kind = key(kind);
        cells.into_iter().map(move |cell| Self {
            id: cell.to_string(),
            kind: kind.clone(),
            place: cell.into(),
            corners: Vec::new(),
            radius: None,
        })
    }

    /// With no corners, it is a disc.
    pub fn shape(id: String, kind: impl ToString, shape: Shape<'_>, corners: &[Point]) -> Self {
        let corners = if corners.is_empty() { &[shape.centre] } else { corners };
        Self {
            id,
            kind: key(kind),
            place: shape.centre.into(),
            corners: corners.iter().map(|it| [it.x, it.y].map(in_inches)).collect(),
            radius: Some(in_inches(shape.radius)),
        }
    }
}

fn key(name: impl ToString) -> String {
    name.to_string().replace(' ', "-")
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Number {
    Whole(i32),
    Inches(f64),
}

/// Numbers by their names, in kebab case.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Numbers(BTreeMap<String, Number>);

impl Numbers {
    pub fn of<K: ToString>(numbers: impl IntoIterator<Item = (K, i32)>) -> Self {
        Self::default().and(numbers)
    }

    /// Those with one name add up.
    pub fn and<K: ToString>(mut self, numbers: impl IntoIterator<Item = (K, i32)>) -> Self {
        for (name, number) in numbers {
            if let Number::Whole(sum) = self.0.entry(key(name)).or_insert(Number::Whole(0)) {
                *sum += number;
            }
        }
        self
    }

    /// Adds a 1 for each that holds, and leaves the others out.
    pub fn flags<K: ToString>(self, flags: impl IntoIterator<Item = (K, bool)>) -> Self {
        self.and(flags.into_iter().filter(|flag| flag.1).map(|flag| (flag.0, 1)))
    }

    pub fn length(mut self, name: &str, length: i32) -> Self {
        self.0.insert(key(name), Number::Inches(in_inches(length)));
        self
    }
}

/// Lists of card ids by their names. A card that is hidden is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Piles(BTreeMap<&'static str, Vec<Option<String>>>);

impl Piles {
    pub fn with<'a>(
        mut self,
        name: &'static str,
        cards: impl IntoIterator<Item = impl Into<Option<&'a str>>>,
    ) -> Self {
        self.0.insert(name, cards.into_iter().map(|id| id.into().map(str::to_owned)).collect());
        self
    }
}
