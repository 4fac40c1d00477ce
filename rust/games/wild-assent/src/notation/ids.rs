//! Action ids: fixed blocks, in the order below, over slots and cells.

use lanista_core::grid::{Cell, Direction};
use lanista_core::notation::{Block, block_start};

use crate::action::Action;
use crate::content::{MAX_POOL, MAX_SLOTS};
use crate::pieces::{MAX_MOMENTUM, Obstacle};
use crate::state::MAX_PICKS;
use crate::unit::{MAX_UNITS, Unit};

const PLAIN: [Action; 3] = [Action::Finish, Action::Accept, Action::Skip];
const UNITS: u32 = MAX_UNITS as u32;

pub const BLOCKS: [Block<Action>; 13] = [
    (PLAIN.len() as u32, |at| PLAIN[at as usize]),
    (2, |at| Action::Player(at as u8)),
    (4, |at| Action::Face(Direction::ALL[at as usize])),
    (4, |at| Action::Obstacle(Obstacle::ALL[at as usize])),
    (MAX_PICKS as u32, |at| Action::Next(at as u8)),
    (MAX_SLOTS as u32, |at| Action::Use(at as u8)),
    (32, |at| Action::Skills(at as u8)),
    (MAX_POOL as u32, |at| Action::Pick(at as u8)),
    (UNITS, |at| Action::Choose(Unit::from_index(at as usize))),
    (3 * UNITS, |at| Action::Attack {
        target: Unit::from_index((at % UNITS) as usize),
        weapon: (at / UNITS) as u8,
    }),
    (Cell::COUNT, |at| Action::Move(Cell::from_number(at))),
    (Cell::COUNT, |at| Action::Place(Cell::from_number(at))),
    (1 << MAX_MOMENTUM, |at| Action::Reroll(at as u16)),
];

pub const COUNT: u32 = block_start(&BLOCKS, BLOCKS.len());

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
    block_start(&BLOCKS, block) + at
}
