//! What the log can tell.

use lanista_core::grid::{Cell, Direction};

use crate::ability::{PowerId, Span, Stat};
use crate::content::CardId;
use crate::pieces::{Face, Faces, Obstacle, Status};
use crate::state::End;
use crate::unit::{Side, Troupe, Unit, Units};

/// The arithmetic of one attack on one target.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub base: i16,
    pub symbols: i16,
    pub bonus: i16,
    pub from_behind: bool,
    /// `None` if the damage is assigned.
    pub defense: Option<i16>,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    DraftRoll([u8; 2]),
    Colours,
    Picked(Side, CardId),
    Shared(Troupe, CardId),
    Takes(Troupe, CardId),
    Obstacle(Side, Obstacle, Cell),
    LeftOut(Side, Obstacle),
    Deployed(Unit, Cell),
    Round(u16, Side),
    Reshuffled,
    Drew(CardId),
    Judged(Side, CardId, bool),
    Momentum { troupe: Troupe, dice: Faces, again: bool },
    Assigned(Face, Option<Unit>),
    GoesFirst(Troupe),
    Activates(Unit, &'static str),
    Skips(Unit, &'static str),
    Moved { unit: Unit, from: Cell, to: Cell, rule: &'static str },
    Faces(Unit, Direction),
    Fell(Unit),
    Attacks { attacker: Unit, targets: Units, with: Option<CardId>, rule: &'static str },
    AttackRoll { dice: u8, successes: u8, specials: u8 },
    SideRoll([u8; 7]),
    Struck { target: Unit, blow: Blow, left: u8 },
    Ignored(Unit, &'static str),
    Damaged { unit: Unit, amount: i32, left: u8, rule: &'static str },
    Healed { unit: Unit, amount: u8, now: u8, rule: &'static str },
    Gained(Unit, Status),
    Lost(Unit, Status, &'static str),
    Modified { unit: Unit, stat: Stat, value: i32, span: Span },
    Tokens { unit: Unit, name: u8, now: i32 },
    Stopped(Unit),
    Uses(Unit, PowerId),
    Resolves(Side, PowerId),
    Summoned(Unit, Cell),
    Left(Unit, &'static str),
    Ended(End),
}
