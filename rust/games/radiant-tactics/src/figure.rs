//! What a battle has done to one unit. What it came with is its [`crate::content::Kit`].

use std::ops::{Index, IndexMut};

use lanista_core::grid::Cell;
use lanista_core::{Vacant, bit_set, named};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::terms::{Condition, Conditions};
use crate::unit::{Unit, Units};

/// Declares a place in one of a kit's lists, and a set of them.
macro_rules! place_in_kit {
    ($(#[$meta:meta])* $place:ident, $set:ident($bits:ty)) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $place(u8);

        impl $place {
            pub const COUNT: usize = <$bits>::BITS as usize;

            pub const fn index(self) -> usize {
                self.0 as usize % Self::COUNT
            }

            pub const fn from_index(index: usize) -> Self {
                Self(index as u8)
            }
        }

        bit_set! {
            pub struct $set($bits) of $place
        }
    };
}

place_in_kit!(
    /// A weapon or other piece of gear.
    Item, Items(u16)
);
place_in_kit!(
    /// A spell, or an ability that can be used or used up.
    Slot, Slots(u64)
);

named! {
    Presence { Absent = "absent", Reserve = "reserve", Standing = "standing", Fallen = "ko", Gone = "gone" }
}

/// A number for each condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally([u8; Condition::COUNT]);

impl Index<Condition> for Tally {
    type Output = u8;

    #[inline]
    fn index(&self, condition: Condition) -> &u8 {
        &self.0[condition.index()]
    }
}

impl IndexMut<Condition> for Tally {
    #[inline]
    fn index_mut(&mut self, condition: Condition) -> &mut u8 {
        &mut self.0[condition.index()]
    }
}

/// A position holds it as it is, but for what serde skips: the position either words that itself,
/// or works it out again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Figure {
    #[serde(skip)]
    pub kit: u8,
    pub status: Presence,
    /// Where it stands, or last stood.
    pub at: Cell,
    pub focus: u8,
    /// What is left of its movement, in its activation or a charge.
    pub movement: u8,
    pub activated: bool,
    /// The foes that it is engaged with, the earliest first (`engage.links`).
    pub links: ArrayVec<[Unit; Unit::PER_SIDE]>,
    /// `engage.exposed`
    pub exposed: bool,
    /// The last turn of its stealth, or 0.
    pub hidden_until: u8,
    /// The Toughness that it has drained from others, less what they have from it.
    pub drained: i8,
    pub held: Items,
    /// What was in the hand that it lost.
    pub dropped: Items,
    pub broken: Items,
    pub spent: Items,
    /// Basic weapons that count as masterwork for this battle.
    pub honed: Items,
    pub jammed: bool,
    pub spells: Slots,
    pub used: Slots,
    /// Slots locked in this battle.
    pub locks: u8,
    /// Spells of a taxing tree cast in this phase.
    pub casts: u8,
    /// How many ends of its activations a miscast's daze has yet to see.
    pub miscast: u8,
    /// Whether it is KO'd, and on the map only until its next activation ends.
    pub doomed: bool,
    /// Whether it leaves the map again at the end of this turn.
    pub fleeting: bool,
    pub summoner: Option<Unit>,
    /// The foes that have had their attack of opportunity in this activation (`threat.count`).
    pub provoked: Units,
    /// Threatened tiles that it has left for nothing in this activation (`threat.ignore`).
    pub waived: u8,
    /// Whether it has been scattered since it last set off.
    pub jolted: bool,
    #[serde(skip)]
    pub stacks: Tally,
    /// For each control effect, the [`crate::state::State::clock`] at which it ends.
    #[serde(skip)]
    pub ends: Tally,
    /// Those with stacks.
    #[serde(skip)]
    pub conditions: Conditions,
    /// The held gear that it has the arms for, and that is whole.
    #[serde(skip)]
    pub working: Items,
    /// How far its melee weapons reach, or 0 if it has none.
    #[serde(skip)]
    pub reach: u8,
}

impl Vacant for Figure {
    #[inline]
    fn is_vacant(&self) -> bool {
        self.status == Presence::Absent
    }
}

impl Figure {
    #[inline]
    pub fn set_stacks(&mut self, condition: Condition, stacks: u8) {
        self.stacks[condition] = stacks;
        if stacks == 0 {
            self.ends[condition] = 0;
            self.conditions -= condition;
        } else {
            self.conditions |= condition;
        }
    }

    /// `win.disabled`
    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.stacks[Condition::ArmLoss] >= 2 || self.stacks[Condition::LegLoss] >= 2
    }

    /// What it could use or swap: held or in a slot, and neither broken nor used up.
    #[inline]
    pub fn carries(&self, item: Item) -> bool {
        !(self.broken | self.spent | self.dropped).contains(item)
    }
}
