//! What the log says.

use lanista_core::{Seat, Seats};

use crate::ability::{DamageKind, PowerId};
use crate::content::CardId;
use crate::state::{Cut, End, Pool, Status};

/// The id of a rule.
pub type Rule = &'static str;

/// What a thing was called at the time. A later card may have its place.
#[derive(Clone, Copy, Debug)]
pub enum Name {
    Player(Seat),
    Piece { owner: Seat, card: CardId, copy: u8 },
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Something that a thing does or that befalls it, in these words.
    Did(Name, &'static str, Rule),
    /// The same, with another thing.
    DidTo(Name, &'static str, Name, Rule),
    /// The same, with a number between the words.
    Count(Name, &'static str, i32, &'static str, Rule),
    /// The same, with a card between the words that only `seats` may read.
    Card {
        seat: Seat,
        verb: &'static str,
        card: CardId,
        after: &'static str,
        seats: Seats,
        rule: Rule,
    },
    Note(&'static str, Rule),
    Wave(u16),
    Pool {
        seat: Seat,
        pool: Pool,
        change: i32,
        now: u16,
        rule: Rule,
    },
    Damage {
        target: Name,
        kind: DamageKind,
        amount: i32,
        wounds: u8,
        life: i32,
    },
    Ability(Name, PowerId),
    Status(Name, Status),
    Ended(End, Option<Cut>, Rule),
}
