//! Action ids: fixed blocks, in the order below, over slots and cells.

use lanista_core::action_blocks;
use lanista_core::grid::{Cell, Direction};

use crate::ability::{MAX_ABILITIES, Slot};
use crate::action::Action;
use crate::content::{MAX_CROWD_ROWS, MAX_DISCIPLINES};
use crate::model::{Model, Target};
use crate::rules::FALLBACK_ROW;

const PLAIN: [Action; 6] = [
    Action::EndTurn,
    Action::Finish,
    Action::Recover,
    Action::Accept,
    Action::Skip,
    Action::Act(Target::Nothing),
];
const SLOTS: u32 = MAX_ABILITIES as u32;

action_blocks! {
    Action;
    /// In order: end turn, finish, recover, accept, skip, act with no target.
    "plain": PLAIN.len() as u32, |at| PLAIN[at as usize];
    /// By row of `disciplines`.
    "discipline": MAX_DISCIPLINES as u32, |at| Action::Discipline(at as u8);
    /// North, east, south, west.
    "edge": 4, |at| Action::Edge(Direction::ALL[at as usize]);
    /// North, east, south, west.
    "push": 4, |at| Action::Push(Direction::ALL[at as usize]);
    /// By the Favor paid for the crowd roll, from 0.
    "pay": MAX_CROWD_ROWS as u32 + 1, |at| Action::Pay(at as u8);
    /// By row of `spell-rows`.
    "spell": FALLBACK_ROW as u32 + 1, |at| Action::Spell(at as u8);
    /// By the die's place in the roll.
    "reroll": lanista_core::ability::MAX_DICE as u32, |at| Action::Reroll(at as u8);
    /// By row of `models`.
    "activate": 8, |at| Action::Activate(Model::ALL[at as usize]);
    /// By row of `models`.
    "choose": 8, |at| Action::Choose(Model::ALL[at as usize]);
    /// By the target's row of `models`.
    "act-on-model": 8, |at| Action::Act(Target::Model(Model::ALL[at as usize]));
    /// By `4 * model + ability`, with the ability's place on its card.
    "use": 8 * SLOTS, |at| Action::Use(Slot::from_index(at as usize));
    /// By `12 * row + column`, from a1.
    "act-on-space": Cell::COUNT, |at| Action::Act(Target::Space(Cell::from_number(at)));
    /// By `12 * row + column`, from a1.
    "move": Cell::COUNT, |at| Action::Move(Cell::from_number(at));
    /// By `12 * row + column`, from a1.
    "place": Cell::COUNT, |at| Action::Place(Cell::from_number(at));
    /// By `12 * row + column`, from a1.
    "terrain": Cell::COUNT, |at| Action::Terrain(Cell::from_number(at));
}

pub const COUNT: u32 = STARTS[BLOCKS.len()];

pub fn id(action: Action) -> u32 {
    let (block, at) = match action {
        Action::Discipline(index) => (1, index.into()),
        Action::Edge(way) => (2, way as u32),
        Action::Push(way) => (3, way as u32),
        Action::Pay(favor) => (4, favor.into()),
        Action::Spell(row) => (5, row.into()),
        Action::Reroll(die) => (6, die.into()),
        Action::Activate(model) => (7, model as u32),
        Action::Choose(model) => (8, model as u32),
        Action::Act(Target::Model(model)) => (9, model as u32),
        Action::Use(slot) => (10, slot.index() as u32),
        Action::Act(Target::Space(cell)) => (11, cell.number()),
        Action::Move(cell) => (12, cell.number()),
        Action::Place(cell) => (13, cell.number()),
        Action::Terrain(cell) => (14, cell.number()),
        plain => (0, PLAIN.iter().take_while(|&&other| other != plain).count() as u32),
    };
    STARTS[block] + at
}
