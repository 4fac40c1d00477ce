//! What the log can tell.

use lanista_core::grid::{Cell, Direction};

use crate::ability::{PowerId, RollKind};
use crate::model::{Model, Side, Target};
use crate::state::{Dice, End, Fate, Status};

/// A die, and what is added to it.
pub type Score = (u8, i16);

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Picked(Side),
    Revealed(Side),
    RollOff { first: Side, dice: [u8; 2] },
    PlayerOne(Side),
    Terrain(Cell),
    Edge { side: Side, edge: Direction, rule: &'static str },
    Deployed(Model, Cell),
    Turn(Side, u16),
    Favor { side: Side, change: i32, total: u16, rule: &'static str },
    FavorBlocked(Side),
    Rolled { model: Model, kind: RollKind, dice: Dice },
    Rerolled { was: u8, now: u8 },
    Adjusted(i32),
    Crowd { score: Score, row: u8, result: PowerId },
    Selected(Side, PowerId),
    Leaving(Model),
    Moved { model: Model, from: Cell, to: Cell, rule: &'static str },
    Acts { model: Model, power: PowerId, target: Target, rule: &'static str },
    Opposed { skill: Score, defence: Score },
    Explosion { actor: Score, target: Score },
    Damage { model: Model, amount: i32, reduction: i32, doubled: bool, left: u8 },
    PaidHealth { model: Model, amount: u8, left: u8 },
    Healed { model: Model, amount: u8, now: u8 },
    Gained(Model, Status),
    Lapsed(Model, Status),
    Suffers(Model, Status),
    Recovered(Model),
    Uses(Model, PowerId),
    Summoned(Model, Cell),
    Controlled(Model, Side),
    Removed(Model),
    KnockedOut(Model),
    Fate { side: Side, score: Score, fate: Fate },
    Ended(End),
}
