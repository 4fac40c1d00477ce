//! All that one unit brings to a battle, laid out for the rules to read fast.

use std::ops::{Index, IndexMut, RangeInclusive};

use lanista_core::named;

use super::library::{SpellId, StyleId, WeaponId};
use super::schema::Line;
use crate::ability::{Holding, Moment, Moments};
use crate::figure::{Item, Items, Slot, Slots};
use crate::stat::{Stat, Stats};
use crate::terms::{Class, GearKind, Level};

/// The most phased styles that one unit can declare.
pub const MAX_STYLES: usize = 16;

#[derive(Default)]
pub struct Kit {
    pub card: u16,
    pub name: String,
    pub class: Class,
    pub line: Line,
    pub size: u8,
    pub dice: Dice,
    pub burst: bool,
    /// Whether a spell brings it, and not the setup.
    pub is_conjured: bool,
    pub tags: Vec<String>,
    pub stock: Option<StyleId>,
    pub styles: Vec<StyleId>,
    pub ai: Vec<AiLine>,
    /// Every card that it is made of.
    pub cards: Vec<u16>,

    /// With all of its abilities that never vary.
    pub base: Base,
    /// The other clauses that change stats; their stats; and those of them that reach other units.
    pub standing: Vec<Standing>,
    pub varying: Stats,
    pub auras: Stats,
    pub listeners: [Vec<Holding>; Moment::COUNT],
    pub moments: Moments,
    pub can_leap: bool,
    /// By slot: the abilities that can be used up, and their words in actions.
    pub uses: Vec<Holding>,
    pub use_labels: Vec<String>,
    pub activated: Slots,
    /// The slots that are free again in each phase, and in each turn.
    pub each_phase: Slots,
    pub each_turn: Slots,

    pub gear: Vec<Gear>,
    /// As the battle begins.
    pub held: Items,
    pub broken: Items,
    pub dropped: Items,
    pub weapons: Items,
    pub melee: Items,
    pub thrown: Items,
    /// Weapons that are neither natural, masterwork nor enchanted.
    pub basic: Items,
    pub shields: Items,
    /// All that takes a hand.
    pub handy: Items,
    pub lost_tech: Items,

    /// Every spell that it could come to cast.
    pub spells: Vec<Known>,
    /// As the battle begins.
    pub equipped: Slots,
    /// Those that it could equip in the battle, and that a surge could bring.
    pub attunable: Slots,
    pub surging: Slots,
    pub bolts: Slots,
    pub domains: Slots,
    /// Those that no lock takes.
    pub spell_slots: u8,
}

/// A number for each stat.
pub struct Base([i32; Stat::COUNT]);

impl Default for Base {
    fn default() -> Self {
        Self([0; Stat::COUNT])
    }
}

impl Index<Stat> for Base {
    type Output = i32;

    #[inline]
    fn index(&self, stat: Stat) -> &i32 {
        &self.0[stat.index()]
    }
}

impl IndexMut<Stat> for Base {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.0[stat.index()]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dice {
    pub count: u8,
    pub sides: u8,
}

pub struct Standing {
    pub stat: Stat,
    pub holding: Holding,
    pub clause: usize,
}

pub struct Gear {
    pub card: u16,
    pub label: String,
    pub kind: GearKind,
    pub hands: u8,
    pub block: u8,
    /// The ability that gives it, for as long as that holds.
    pub gate: Option<Holding>,
    /// Meaningful for a weapon only.
    pub arm: Arm,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Arm {
    pub weapon: WeaponId,
    /// Its multiplier.
    pub attacks: u8,
    pub level: Level,
    /// If it is made masterwork for the battle.
    pub honed_level: Level,
    pub reach_from: Option<Level>,
    pub is_versatile: bool,
    pub rune: Option<Rune>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rune {
    pub card: u16,
    /// `None` for the Block trigger.
    pub style: Option<StyleId>,
}

pub struct Known {
    pub spell: SpellId,
    pub label: String,
    pub via: Via,
    /// In place of the card's.
    pub cost: Option<u8>,
    /// The spell slots that it fills.
    pub size: u8,
    pub lock: Option<Lock>,
    /// Where its use is marked, if that is limited.
    pub mark: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    Granted,
    Slot,
    Wand(Item),
}

/// What a spell is locked to a slot for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Arms,
    Domain,
    Words,
}

/// `ai.card`
pub struct AiLine {
    pub rolls: RangeInclusive<u8>,
    pub plan: AiPlan,
    pub target: AiTarget,
    pub perches: bool,
}

named!(AiPlan { Attack = "attack", Charge = "charge", Flank = "flank" });
named!(AiTarget { Nearest = "nearest", Isolated = "isolated", LowestArmor = "lowest-armor" });

impl Kit {
    #[inline]
    pub fn arm(&self, weapon: Item) -> &Arm {
        &self.gear[weapon.index()].arm
    }

    pub fn items(&self) -> Items {
        (0..self.gear.len()).map(Item::from_index).collect()
    }
}
