//! Sides, troupes, and the places for their Gladiators.

use std::fmt;

use lanista_core::bit_set;
use serde::{Deserialize, Serialize};

/// The most Assents and Creatures on a side.
pub const MAX_FIELDED: usize = 8;
/// The most Summons on a side.
pub const MAX_SUMMONS: usize = 16;
const PER_SIDE: usize = MAX_FIELDED + MAX_SUMMONS;
pub const MAX_UNITS: usize = 2 * PER_SIDE;

/// Red is P1, the winner of the draft roll (`setup.colours`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    Red,
    Blue,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    #[inline]
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub const fn id(self) -> &'static str {
        ["red", "blue"][self as usize]
    }

    /// Its places, filled or not.
    #[inline]
    pub const fn units(self) -> Units {
        Units(((1 << PER_SIDE) - 1) << (PER_SIDE * self as usize))
    }

    /// The troupe of its first seat, which makes the choices of a team (`match.who-decides`).
    pub const fn captain(self) -> Troupe {
        Troupe { side: self, player: 0 }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Red", "Blue"][*self as usize])
    }
}

/// One player's Gladiators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Troupe {
    pub side: Side,
    /// 0, or 1 for the second player of a team.
    pub player: u8,
}

impl Troupe {
    #[inline]
    pub const fn index(self) -> usize {
        2 * self.side as usize + self.player as usize % 2
    }

    /// The first of its places. Its Creatures follow, in their activation order.
    #[inline]
    pub const fn assent(self) -> Unit {
        Unit::new(self.side, self.player as usize % 2 * MAX_FIELDED / 2)
    }
}

/// A place for a Gladiator: on each side, those of the troupes and then those for Summons.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Unit(u8);

impl Unit {
    pub const fn new(side: Side, place: usize) -> Self {
        Self::from_index(PER_SIDE * side as usize + place)
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn side(self) -> Side {
        if self.index() < PER_SIDE { Side::Red } else { Side::Blue }
    }

    /// Its place within its side.
    #[inline]
    pub const fn place(self) -> usize {
        self.index() - PER_SIDE * self.side() as usize
    }

    #[inline]
    pub const fn is_summon(self) -> bool {
        Units::SUMMONS.contains(self)
    }
}

impl TryFrom<u8> for Unit {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < MAX_UNITS {
            Ok(Self(index))
        } else {
            Err("there is no such Gladiator")
        }
    }
}

bit_set! {
    pub struct Units(u64) of Unit
}

impl Units {
    pub const ALL: Self = Self((1 << MAX_UNITS) - 1);
    /// The places of Assents and Creatures.
    pub const FIELDED: Self = Self(((1 << MAX_FIELDED) - 1) * (1 | 1 << PER_SIDE));
    pub const SUMMONS: Self = Self(Self::ALL.0 & !Self::FIELDED.0);
}
