use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MAX_SIDE;
use crate::hint::advice;

/// One cell. Its index is `16 * row + column`; the spare columns keep bitboard shifts from wrapping.
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
pub struct Cell(pub(super) u8);

impl Cell {
    /// How many values [`Cell::number`] has.
    pub const COUNT: u32 = MAX_SIDE as u32 * MAX_SIDE as u32;

    pub const fn new(column: u8, row: u8) -> Self {
        debug_assert!(column < MAX_SIDE && row < MAX_SIDE);
        Self(row << 4 | column)
    }

    pub const fn column(self) -> u8 {
        self.0 & 15
    }

    pub const fn row(self) -> u8 {
        self.0 >> 4
    }

    /// `12 * row + column`, whatever the size of the board.
    pub const fn number(self) -> u32 {
        (self.0 - self.row() * (16 - MAX_SIDE)) as u32
    }

    pub const fn from_number(number: u32) -> Self {
        Self::new((number % MAX_SIDE as u32) as u8, (number / MAX_SIDE as u32) as u8)
    }

    /// Columns east and rows north from here to `other`.
    #[inline]
    pub const fn offset_to(self, other: Self) -> (i32, i32) {
        (other.column() as i32 - self.column() as i32, other.row() as i32 - self.row() as i32)
    }

    /// The cell that many columns east and rows north, if the largest board has it.
    #[inline]
    pub fn offset(self, east: i32, north: i32) -> Option<Self> {
        let (column, row) = (i32::from(self.column()) + east, i32::from(self.row()) + north);
        let side = 0..i32::from(MAX_SIDE);
        (side.contains(&column) && side.contains(&row)).then(|| Self::new(column as u8, row as u8))
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (east, north) = direction.offset();
        self.offset(east, north)
    }

    /// The distance with no diagonal steps.
    #[inline]
    pub const fn steps_to(self, other: Self) -> i32 {
        let (east, north) = self.offset_to(other);
        east.abs() + north.abs()
    }

    /// The distance with diagonal steps.
    #[inline]
    pub fn distance_to(self, other: Self) -> i32 {
        let (east, north) = self.offset_to(other);
        east.abs().max(north.abs())
    }

    /// Its place in a scene.
    pub fn point(self) -> [i32; 2] {
        [self.column().into(), self.row().into()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let column = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
            let digits = text.get(1..).filter(|rest| rest.bytes().all(|b| b.is_ascii_digit()))?;
            let row = digits.parse::<u8>().ok()?.checked_sub(1)?;
            (column < MAX_SIDE && row < MAX_SIDE).then(|| Self::new(column, row))
        };
        read().ok_or_else(|| {
            format!("`{text}` is not a place on a board: those run from a1 to l12 at most")
        })
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.trim().parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

/// North is toward higher rows, east toward later letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[default]
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn clockwise.
    #[inline]
    pub const fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// How far an offset goes this way.
    #[inline]
    pub const fn along(self, (east, north): (i32, i32)) -> i32 {
        east * self.offset().0 + north * self.offset().1
    }
}

impl FromStr for Direction {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|way| way.name() == word);
        found.ok_or_else(|| {
            format!("`{word}` is not a direction; {}", advice(word, Self::ALL.map(Self::name)))
        })
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
