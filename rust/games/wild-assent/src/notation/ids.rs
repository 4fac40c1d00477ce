//! Action ids: fixed blocks, in the order below, over slots and cells.

use lanista_core::action_blocks;
use lanista_core::grid::{Cell, Direction};

use crate::action::Action;
use crate::content::{MAX_POOL, MAX_SLOTS};
use crate::pieces::{MAX_MOMENTUM, Obstacle};
use crate::state::MAX_PICKS;
use crate::unit::{MAX_UNITS, Unit};

const PLAIN: [Action; 3] = [Action::Finish, Action::Accept, Action::Skip];
const UNITS: u32 = MAX_UNITS as u32;

action_blocks! {
    Action;
    /// In order: finish, accept, skip.
    "plain": PLAIN.len() as u32, |at| PLAIN[at as usize];
    /// The first or second player of the team.
    "player": 2, |at| Action::Player(at as u8);
    /// North, east, south, west.
    "face": 4, |at| Action::Face(Direction::ALL[at as usize]);
    /// Partial cover, full cover, spinning blades, pit.
    "obstacle": 4, |at| Action::Obstacle(Obstacle::ALL[at as usize]);
    /// By the Creature's place among the side's `picks`.
    "next": MAX_PICKS as u32, |at| Action::Next(at as u8);
    /// By row of `skill-slots`.
    "use": MAX_SLOTS as u32, |at| Action::Use(at as u8);
    /// A bit for each of the Assent's five Skill cards in `offer` that is taken.
    "skills": 32, |at| Action::Skills(at as u8);
    /// By row of `offer`.
    "pick": MAX_POOL as u32, |at| Action::Pick(at as u8);
    /// By row of `gladiators`.
    "choose": UNITS, |at| Action::Choose(Unit::from_index(at as usize));
    /// By `48 * weapon + target`; weapon 0 is the default attack, and 1 and 2 are Equipment.
    "attack": 3 * UNITS, |at| Action::Attack {
        target: Unit::from_index((at % UNITS) as usize),
        weapon: (at / UNITS) as u8,
    };
    /// By `12 * row + column`, from a1.
    "move": Cell::COUNT, |at| Action::Move(Cell::from_number(at));
    /// By `12 * row + column`, from a1.
    "place": Cell::COUNT, |at| Action::Place(Cell::from_number(at));
    /// A bit for each of the sorted Momentum dice that is rolled again; 0 keeps them all.
    "reroll": 1 << MAX_MOMENTUM, |at| Action::Reroll(at as u16);
}

pub const COUNT: u32 = STARTS[BLOCKS.len()];

pub fn id(action: Action) -> u32 {
    let (block, at) = match action {
        Action::Finish => (0, 0),
        Action::Accept => (0, 1),
        Action::Skip => (0, 2),
        Action::Player(player) => (1, player.into()),
        Action::Face(way) => (2, way as u32),
        Action::Obstacle(kind) => (3, kind as u32),
        Action::Next(at) => (4, at.into()),
        Action::Use(slot) => (5, slot.into()),
        Action::Skills(bits) => (6, bits.into()),
        Action::Pick(at) => (7, at.into()),
        Action::Choose(unit) => (8, unit.index() as u32),
        Action::Attack { target, weapon } => (9, u32::from(weapon) * UNITS + target.index() as u32),
        Action::Move(cell) => (10, cell.number()),
        Action::Place(cell) => (11, cell.number()),
        Action::Reroll(dice) => (12, dice.into()),
    };
    STARTS[block] + at
}
