//! An ability in progress.

use lanista_core::grid::Cell;
use serde::{Deserialize, Serialize};

use super::PowerId;
use crate::unit::{Side, Unit, Units};

/// Saves hold this by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub ability: PowerId,
    /// The index of the clause that comes next.
    pub next: u8,
    /// The Gladiator that has it, and in which slot. A Silvestrem card has none.
    pub holder: Option<Unit>,
    pub slot: u8,
    /// Who `self` is: the holder, until an `as`.
    pub this: Option<Unit>,
    /// Who `ally` refers to.
    pub side: Side,
    pub attacker: Option<Unit>,
    pub targets: Units,
    pub it: Option<Unit>,
    pub chosen: Option<Unit>,
    pub field: Option<Cell>,
    /// The places in which a new Summon has come since it began.
    pub gone: Units,
    /// How many of each of [`super::ROLLED_FACES`] the last side roll showed.
    pub faces: [u8; 7],
    pub rolled: u8,
}

impl Frame {
    #[inline]
    pub fn of(ability: PowerId, this: Unit, slot: u8) -> Self {
        Self { holder: Some(this), this: Some(this), slot, ..Self::of_card(ability, this.side()) }
    }

    #[inline]
    pub fn of_card(ability: PowerId, side: Side) -> Self {
        Self { ability, side, ..Self::default() }
    }

    pub fn choose(&mut self, chosen: Option<Unit>) {
        self.chosen = chosen;
        self.gone -= Units::of(chosen);
        if self.attacker.is_none() {
            self.targets = Units::of(chosen);
        }
    }
}
