//! Action ids: fixed blocks, in the order below, over slots and cells.

use lanista_core::action_blocks;
use lanista_core::grid::{Cell, Direction};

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

action_blocks! {
    Action;
    /// In order: go first, go second, fight on, draw, end, dash, douse, accept, skip, plain style,
    /// full defence, strike back, keep going, release, wait, store, abandon, one-handed, two-
    /// handed, free hand, arm, leg.
    "plain": PLAIN.len() as u32, |at| PLAIN[at as usize].1;
    /// By row of `units`.
    "activate": UNITS, |at| Action::Activate(unit(at));
    /// By row of `units`.
    "attack": UNITS, |at| Action::Attack(unit(at));
    /// By row of `units`.
    "charge": UNITS, |at| Action::Charge(unit(at));
    /// By row of `units`.
    "choose": UNITS, |at| Action::Choose(unit(at));
    /// By defence: Toughness, Armor, Block, Dodge, Will.
    "counter": 5, |at| Action::Counter(Defence::ALL[at as usize]);
    /// By defence: Toughness, Armor, Block, Dodge, Will.
    "kite": 5, |at| Action::Kite(Defence::ALL[at as usize]);
    /// By defence: Toughness, Armor, Block, Dodge, Will.
    "lower": 5, |at| Action::Lower(Defence::ALL[at as usize]);
    /// By row of `styles`.
    "style": MAX_STYLES as u32, |at| Action::Style(at as u8);
    /// By row of `items`.
    "item": ITEMS, |at| Action::Item(item(at));
    /// By row of `lines`: a line of the weapon's Precision back.
    "pick": MAX_PICKS as u32, |at| Action::Pick(at as u8);
    /// By row of `lines`: a row of the weapon's Burst table.
    "row": 10, |at| Action::Row(at as u8 + 1);
    /// By row of `uses`.
    "use": SLOTS, |at| Action::Use(Slot::from_index(at as usize));
    /// By row of `spells`.
    "cast": SLOTS, |at| Action::Cast(Slot::from_index(at as usize));
    /// By row of `spells`.
    "spell": SLOTS, |at| Action::Spell(Slot::from_index(at as usize));
    /// Plain, charged, channelled.
    "form": 3, |at| Action::Form(Form::ALL[at as usize]);
    /// By the order of the works that can be dropped, as in the first half of `works`.
    "drop": MAX_LISTED_WORKS as u32, |at| Action::Drop(at as u8);
    /// By the order of the stored spells, as in the second half of `works`.
    "unleash": MAX_LISTED_WORKS as u32, |at| Action::Unleash(at as u8);
    /// By row of `covers`.
    "cover": MAX_COVERS as u32, |at| Action::Cover(at as u8);
    /// North, east, south, west.
    "way": 4, |at| Action::Way(Direction::ALL[at as usize]);
    /// By `12 * row + column`, from a1.
    "move": Cell::COUNT, |at| Action::Move(Cell::from_number(at));
    /// By `12 * row + column`, from a1.
    "step": Cell::COUNT, |at| Action::Step(Cell::from_number(at));
    /// By `12 * row + column`, from a1.
    "tile": Cell::COUNT, |at| Action::Tile(Cell::from_number(at));
    /// By `16 * held + slotted`, each a row of `items`.
    "swap": ITEMS * ITEMS, |at| Action::Swap(item(at / ITEMS), item(at % ITEMS));
    /// By `16 * unit + item`, with the item's place in that unit's kit.
    "hone": UNITS * ITEMS, |at| Action::Hone(unit(at / ITEMS), item(at % ITEMS));
}

pub const COUNT: u32 = STARTS[BLOCKS.len()];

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
    STARTS[block] + at as u32
}
