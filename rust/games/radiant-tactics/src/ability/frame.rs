//! An ability in the middle of being carried out.

use serde::{Deserialize, Serialize};

use super::{Holding, PowerId};
use crate::content::StyleId;
use crate::figure::{Item, Slot};
use crate::terms::Level;
use crate::unit::{Unit, Units};
use crate::work::Potency;

/// Where a unit has an ability from, which says when it works.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[default]
    Innate,
    /// A mastery, with the weapons that it covers.
    Mastery(crate::figure::Items),
    /// While the gear works in its hands.
    Held(Item),
    /// While the gear is held or in a slot (`focus.item-held`).
    Carried(Item),
    /// For attacks with the weapon, at this level or more (`weapon.passives`).
    Weapon(Item, Level),
    /// For attacks with the weapon in this style (`rune.pair`).
    Rune { weapon: Item, style: StyleId },
    /// While the spell is equipped.
    #[serde(rename = "spell-slot")]
    Spell(Slot),
    /// Unless the unit has `medicine`.
    Disease,
    /// While the boon lasts.
    Boon,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    pub ability: PowerId,
    pub source: Source,
    /// Where its use is marked, if that is limited.
    pub slot: Option<Slot>,
    pub holder: Unit,
    pub it: Unit,
    pub giver: Unit,
    pub target: Option<Unit>,
    pub chosen: Option<Unit>,
    pub earlier: Option<Unit>,
    pub potency: Potency,
    pub boon: u8,
    pub inflicted: u8,
    pub rolled: u8,
    pub passed: bool,
    /// The next clause.
    pub clause: u8,
    /// Those whom that clause has yet to be carried out on, and its amount.
    pub rest: Units,
    pub amount: i8,
}

impl Frame {
    #[inline]
    pub fn new(holding: Holding, holder: Unit) -> Self {
        let Holding { ability, source, slot } = holding;
        Self { ability, source, slot, ..Self::bare(holder) }
    }

    /// For a line that is carried out at once, and so needs no name.
    #[inline]
    pub fn bare(holder: Unit) -> Self {
        Self { holder, it: holder, giver: holder, potency: Potency::PLAIN, ..Self::default() }
    }
}
