//! The two sides and the eight places for their models.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use lanista_core::Seat;
use lanista_core::grid::Cell;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Red is seat 0 and Blue seat 1. Either may be Player 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Red,
    Blue,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub const fn seat(self) -> Seat {
        self as Seat
    }

    pub const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub const fn id(self) -> &'static str {
        ["red", "blue"][self as usize]
    }

    pub const fn wizard(self) -> Model {
        Model::ALL[4 * self as usize]
    }

    pub const fn first_minion(self) -> Model {
        Model::ALL[4 * self as usize + 1]
    }

    /// Its four places, filled or not.
    pub const fn models(self) -> Models {
        Models(0x0f << (4 * self as u8))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Red", "Blue"][*self as usize])
    }
}

/// Three places for Minions a side is the limit of `summon.cap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    #[default]
    RedWizard,
    #[serde(rename = "red-minion-1")]
    RedMinion1,
    #[serde(rename = "red-minion-2")]
    RedMinion2,
    #[serde(rename = "red-minion-3")]
    RedMinion3,
    BlueWizard,
    #[serde(rename = "blue-minion-1")]
    BlueMinion1,
    #[serde(rename = "blue-minion-2")]
    BlueMinion2,
    #[serde(rename = "blue-minion-3")]
    BlueMinion3,
}

impl Model {
    pub const ALL: [Self; 8] = [
        Self::RedWizard,
        Self::RedMinion1,
        Self::RedMinion2,
        Self::RedMinion3,
        Self::BlueWizard,
        Self::BlueMinion1,
        Self::BlueMinion2,
        Self::BlueMinion3,
    ];

    pub const fn owner(self) -> Side {
        Side::BOTH[self as usize / 4]
    }

    pub const fn is_wizard(self) -> bool {
        (self as u8).is_multiple_of(4)
    }

    /// Its key within its side, in a position.
    pub const fn place(self) -> &'static str {
        ["wizard", "minion-1", "minion-2", "minion-3"][self as usize % 4]
    }

    /// What stands for it on a board.
    pub const fn label(self) -> &'static str {
        ["RW", "Rm1", "Rm2", "Rm3", "BW", "Bm1", "Bm2", "Bm3"][self as usize]
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.owner().id(), self.place())
    }
}

/// A set of models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Model>", into = "Vec<Model>")]
pub struct Models(u8);

impl Models {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xff);
    pub const WIZARDS: Self = Self(0x11);
    pub const MINIONS: Self = Self(0xee);

    pub const fn only(model: Model) -> Self {
        Self(1 << model as u8)
    }

    pub fn of(model: Option<Model>) -> Self {
        model.map_or(Self::NONE, Self::only)
    }

    pub const fn contains(self, model: Model) -> bool {
        self.0 >> model as u8 & 1 == 1
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub fn first(self) -> Option<Model> {
        Model::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Model> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// Those that pass `test`.
    #[inline]
    pub fn such_that(self, mut test: impl FnMut(Model) -> bool) -> Self {
        Self(self.iter().fold(0, |bits, model| bits | u8::from(test(model)) << model as u8))
    }
}

macro_rules! set_operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for Models {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);

impl BitOrAssign<Model> for Models {
    fn bitor_assign(&mut self, model: Model) {
        *self = *self | Self::only(model);
    }
}

impl SubAssign<Model> for Models {
    fn sub_assign(&mut self, model: Model) {
        *self = *self - Self::only(model);
    }
}

impl From<Vec<Model>> for Models {
    fn from(models: Vec<Model>) -> Self {
        Self::ALL.such_that(|model| models.contains(&model))
    }
}

impl From<Models> for Vec<Model> {
    fn from(models: Models) -> Self {
        models.iter().collect()
    }
}

/// What an Action is aimed at (`resolve.no-model`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    #[default]
    Nothing,
    Model(Model),
    Space(Cell),
}

impl Target {
    pub fn model(self) -> Option<Model> {
        if let Self::Model(model) = self { Some(model) } else { None }
    }
}
