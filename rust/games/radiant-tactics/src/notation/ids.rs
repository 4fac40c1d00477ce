//! Action ids: fixed blocks, in the order below, over slots and cells.

use lanista_core::grid::{Cell, Direction};
use lanista_core::notation::{Block, block_start};

use super::actions::PLAIN;
use crate::action::Action;
use crate::content::{MAX_PICKS, MAX_STYLES};
use crate::figure::{Item, Slot};
use crate::question::MAX_LISTED_WORKS;
use crate::rules::MAX_COVERS;
use crate::terms::Defence;
use crate::unit::Unit;
use crate::work::Form;

const UNITS: u32 = Unit::COUNT as u32;
const ITEMS: u32 = Item::COUNT as u32;
const SLOTS: u32 = Slot::COUNT as u32;

fn unit(at: u32) -> Unit {
    Unit::from_index(at as usize)
}

fn item(at: u32) -> Item {
    Item::from_index(at as usize)
}

pub const BLOCKS: [Block<Action>; 25] = [
    (PLAIN.len() as u32, |at| PLAIN[at as usize].1),
    (UNITS, |at| Action::Activate(unit(at))),
    (UNITS, |at| Action::Attack(unit(at))),
    (UNITS, |at| Action::Charge(unit(at))),
    (UNITS, |at| Action::Choose(unit(at))),
    (5, |at| Action::Counter(Defence::ALL[at as usize])),
    (5, |at| Action::Kite(Defence::ALL[at as usize])),
    (5, |at| Action::Lower(Defence::ALL[at as usize])),
    (MAX_STYLES as u32, |at| Action::Style(at as u8)),
    (ITEMS, |at| Action::Item(item(at))),
    (MAX_PICKS as u32, |at| Action::Pick(at as u8)),
    (10, |at| Action::Row(at as u8 + 1)),
    (SLOTS, |at| Action::Use(Slot::from_index(at as usize))),
    (SLOTS, |at| Action::Cast(Slot::from_index(at as usize))),
    (SLOTS, |at| Action::Spell(Slot::from_index(at as usize))),
    (3, |at| Action::Form(Form::ALL[at as usize])),
    (MAX_LISTED_WORKS as u32, |at| Action::Drop(at as u8)),
    (MAX_LISTED_WORKS as u32, |at| Action::Unleash(at as u8)),
    (MAX_COVERS as u32, |at| Action::Cover(at as u8)),
    (4, |at| Action::Way(Direction::ALL[at as usize])),
    (Cell::COUNT, |at| Action::Move(Cell::from_number(at))),
    (Cell::COUNT, |at| Action::Step(Cell::from_number(at))),
    (Cell::COUNT, |at| Action::Tile(Cell::from_number(at))),
    (ITEMS * ITEMS, |at| Action::Swap(item(at / ITEMS), item(at % ITEMS))),
    (UNITS * ITEMS, |at| Action::Hone(unit(at / ITEMS), item(at % ITEMS))),
];

pub const COUNT: u32 = block_start(&BLOCKS, BLOCKS.len());

pub fn id(action: Action) -> u32 {
    let (block, at) = match action {
        Action::Activate(unit) => (1, unit.index()),
        Action::Attack(unit) => (2, unit.index()),
        Action::Charge(unit) => (3, unit.index()),
        Action::Choose(unit) => (4, unit.index()),
        Action::Counter(defence) => (5, defence.index()),
        Action::Kite(defence) => (6, defence.index()),
        Action::Lower(defence) => (7, defence.index()),
        Action::Style(number) => (8, number.into()),
        Action::Item(item) => (9, item.index()),
        Action::Pick(line) => (10, line.into()),
        Action::Row(row) => (11, usize::from(row) - 1),
        Action::Use(slot) => (12, slot.index()),
        Action::Cast(slot) => (13, slot.index()),
        Action::Spell(slot) => (14, slot.index()),
        Action::Form(form) => (15, form.index()),
        Action::Drop(number) => (16, number.into()),
        Action::Unleash(number) => (17, number.into()),
        Action::Cover(way) => (18, way.into()),
        Action::Way(way) => (19, way as usize),
        Action::Move(cell) => (20, cell.number() as usize),
        Action::Step(cell) => (21, cell.number() as usize),
        Action::Tile(cell) => (22, cell.number() as usize),
        Action::Swap(held, slotted) => (23, held.index() * Item::COUNT + slotted.index()),
        Action::Hone(unit, item) => (24, unit.index() * Item::COUNT + item.index()),
        plain => (0, PLAIN.iter().take_while(|other| other.1 != plain).count()),
    };
    block_start(&BLOCKS, block) + at as u32
}
