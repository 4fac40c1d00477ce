//! The two sides and the eight places for their models.

use std::fmt;

use lanista_core::grid::Cell;
use lanista_core::{Seat, bit_set};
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

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn from_index(index: usize) -> Self {
        Self::ALL[index % 8]
    }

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

bit_set! {
    pub struct Models(u8) of Model
}

impl Models {
    pub const ALL: Self = Self(0xff);
    pub const WIZARDS: Self = Self(0x11);
    pub const MINIONS: Self = Self(0xee);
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
