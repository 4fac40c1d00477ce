//! The sides, and the places on them that units fill.

use std::fmt;
use std::str::FromStr;

use lanista_core::{Seat, bit_set, named};
use serde::{Deserialize, Serialize};

named! {
    /// Red is the players' side, which starts in the lower rows.
    Side { Red = "red", Blue = "blue" }
}

impl Side {
    pub const fn other(self) -> Self {
        Self::from_index(1 - self.index())
    }

    pub const fn seat(self) -> Seat {
        self as Seat
    }

    pub const fn units(self) -> Units {
        Units(((1 << Unit::PER_SIDE) - 1) << (self.index() * Unit::PER_SIDE))
    }

    /// Which way along a column the other side lies.
    pub const fn forward(self) -> i32 {
        1 - 2 * self as i32
    }
}

/// `red-1` to `red-12`, then `blue-1` to `blue-12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Unit(u8);

bit_set! {
    pub struct Units(u32) of Unit
}

impl Unit {
    pub const PER_SIDE: usize = 12;
    pub const COUNT: usize = 2 * Self::PER_SIDE;

    pub const fn new(side: Side, place: usize) -> Self {
        Self::from_index(side.index() * Self::PER_SIDE + place)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn side(self) -> Side {
        if self.index() < Self::PER_SIDE { Side::Red } else { Side::Blue }
    }

    /// Counted from 1 within its side.
    pub const fn number(self) -> usize {
        self.index() % Self::PER_SIDE + 1
    }

    /// What stands for it on the board: `R1`.
    pub fn label(self) -> String {
        format!("{}{}", ["R", "B"][self.side().index()], self.number())
    }
}

impl Units {
    pub const ALL: Self = Self((1 << Unit::COUNT) - 1);

    /// From the last to the first, which is the order in which to put their steps on the stack.
    pub fn backwards(mut self) -> impl Iterator<Item = Unit> {
        std::iter::from_fn(move || {
            let last = Unit::from_index(self.0.checked_ilog2()? as usize);
            self -= last;
            Some(last)
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.side(), self.number())
    }
}

impl FromStr for Unit {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let is_it =
            |unit: &Self| unit.to_string() == word || unit.label().eq_ignore_ascii_case(word);
        let read = || {
            let digits = word.trim_start_matches(|letter: char| !letter.is_ascii_digit());
            let place =
                digits.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < Self::PER_SIDE)?;
            Side::ALL.iter().map(|&side| Self::new(side, place)).find(is_it)
        };
        read()
            .ok_or_else(|| format!("`{word}` is not a unit: those are named like red-1 and blue-2"))
    }
}

impl TryFrom<String> for Unit {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        word.parse()
    }
}

impl From<Unit> for String {
    fn from(unit: Unit) -> Self {
        unit.to_string()
    }
}
