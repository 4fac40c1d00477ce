//! What the log tells.

use lanista_core::grid::Cell;

use crate::ability::PowerId;
use crate::content::{SpellId, StyleId};
use crate::sequence::{Cause, Position, Reaction};
use crate::state::End;
use crate::terms::{Class, Condition, Defence, Level};
use crate::unit::{Side, Unit};
use crate::work::Potency;

/// Gear, spells and abilities are given by their cards, since a summons can reuse a unit's place.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Note {
        unit: Unit,
        does: &'static str,
        rule: &'static str,
    },
    /// A note that ends with the name of a card.
    CardNote {
        unit: Unit,
        does: &'static str,
        card: u16,
        rule: &'static str,
    },
    Chooser {
        side: Side,
        die: u8,
    },
    First(Side),
    Phase {
        turn: u8,
        phase: Class,
    },
    AiDie {
        unit: Unit,
        die: u8,
    },
    Moved {
        unit: Unit,
        to: Cell,
        how: &'static str,
        rule: &'static str,
    },
    Dashed {
        unit: Unit,
        roll: u8,
    },
    Charged {
        unit: Unit,
        roll: u8,
        spare: i16,
        needs: i16,
        succeeds: bool,
    },
    Kited {
        unit: Unit,
        roll: u8,
    },
    Declared {
        unit: Unit,
        target: Unit,
        style: StyleId,
    },
    Sequence {
        attacker: Unit,
        target: Unit,
        cause: Cause,
        position: Position,
    },
    Reacted {
        unit: Unit,
        reaction: Reaction,
    },
    Attack {
        unit: Unit,
        weapon: u16,
        level: Level,
        advantage: i8,
    },
    Burst {
        unit: Unit,
        row: u8,
    },
    Caught {
        unit: Unit,
        rule: &'static str,
    },
    /// `die` is 0 if none was needed, and `again` if it was not rolled again.
    Save {
        unit: Unit,
        defence: Defence,
        needs: u8,
        die: u8,
        again: u8,
        saved: bool,
    },
    Foreseen {
        unit: Unit,
        defence: Defence,
        die: u8,
    },
    Saved {
        unit: Unit,
        condition: Condition,
    },
    Landed {
        unit: Unit,
        condition: Condition,
        stacks: u8,
        total: u8,
    },
    Lost {
        unit: Unit,
        condition: Condition,
        total: u8,
        rule: &'static str,
    },
    Festered {
        unit: Unit,
        condition: Condition,
        die: u8,
        stacks: u8,
    },
    Used {
        unit: Unit,
        ability: PowerId,
    },
    Cast {
        unit: Unit,
        spell: SpellId,
        potency: Potency,
    },
    Released {
        unit: Unit,
        spell: SpellId,
        level: u8,
    },
    Counted {
        weights: [u8; 2],
    },
    Scored {
        points: [u8; 2],
    },
    Ended(End),
}
