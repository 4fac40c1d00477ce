//! One description of what is on the table, for every renderer. Replays store it.

use serde::Serialize;

use crate::Seat;
use crate::grid::Direction;
use crate::plane::Outline;

#[derive(Clone, Debug, Serialize)]
pub struct Scene {
    pub title: String,
    /// The round, turn or Wave. It is 0 during set-up.
    pub round: u16,
    pub board: Board,
    pub marks: Vec<Mark>,
    pub tokens: Vec<Token>,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Board {
    /// Places are `[column, row]`, with `[0, 0]` at the bottom left and named `a1`.
    Grid { columns: u8, rows: u8 },
    /// Places are `[x, y]` from the centre, and `inch` of their units make an inch.
    Plane { inch: i32, rim: Outline },
    /// Each seat has these rows, from the back. Places are `[index in the row, row]`.
    Rows { rows: Vec<&'static str> },
}

/// Something that lies on the board, such as terrain.
#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub name: String,
    /// Up to two characters that stand for it in text.
    pub label: &'static str,
    pub at: [i32; 2],
    /// What it covers, on a plane.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
}

/// A playing piece.
#[derive(Clone, Debug, Serialize)]
pub struct Token {
    /// What actions call it.
    pub id: String,
    /// Up to three characters that stand for it in text, and tell its side without colour.
    pub label: String,
    pub name: String,
    /// `None` if it is nobody's.
    pub seat: Option<Seat>,
    pub at: [i32; 2],
    /// Of its base, on a plane.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Direction>,
    /// What is left, and the most.
    pub health: [i32; 2],
    pub notes: Vec<String>,
}

/// Text beside the board.
#[derive(Clone, Debug, Serialize)]
pub struct Panel {
    pub id: String,
    pub title: String,
    pub seat: Option<Seat>,
    /// Whether it is for looking things up, and need not be on show all the time.
    pub reference: bool,
    /// Whether only its seat may read it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    pub lines: Vec<String>,
}
