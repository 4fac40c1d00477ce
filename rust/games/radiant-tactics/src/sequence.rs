//! An attack sequence in progress, and the one attack of it that is being made.

use lanista_core::grid::Cell;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::content::StyleId;
use crate::figure::{Item, Items, Slots};
use crate::terms::{Condition, Conditions, Defence, Defences, Level};
use crate::unit::{Unit, Units};
use crate::work::Casting;

/// The most different effects of one attack.
pub const MAX_EFFECTS: usize = 10;

/// What set a sequence off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The attack action, perhaps after a wait.
    #[default]
    Action,
    Charge,
    /// A later phase of a phased attack.
    Repeat,
    Opportunity,
    Counter,
    /// An ability's attack.
    Extra,
    /// Attacks that come again on a tile, wherever their maker now is.
    Echo,
    Spell,
    /// An ability's condition, which is saved as an attack's would be.
    Ability,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    #[default]
    Front,
    Flank,
    Pincer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    #[default]
    FullDefence,
    Counter(Defence),
    Kite(Defence),
}

impl Reaction {
    pub fn dropped(self) -> Option<Defence> {
        match self {
            Self::FullDefence => None,
            Self::Counter(defence) | Self::Kite(defence) => Some(defence),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sequence {
    pub attacker: Unit,
    pub target: Unit,
    pub cause: Cause,
    pub style: Option<StyleId>,
    /// Phases since its style was declared.
    pub phases: u8,
    pub casting: Option<Casting>,
    /// The victims of a spell who are still to come.
    pub victims: Units,
    pub melee: bool,
    pub weapons: Items,
    /// Attacks left with the first weapon, and the weapons that have yet to make their one.
    pub repeats: u8,
    pub others: Items,
    /// Attacks that abilities add, and whether one has cut the sequence down to a single attack.
    pub added: u8,
    pub single: bool,
    /// A triggered attack that comes next: its weapon, and whether it is two-handed.
    pub again: Option<(Item, bool)>,
    pub made: u8,
    /// Where the attacker strikes from.
    pub tile: Cell,
    pub leaps: bool,
    pub fails: bool,
    pub from_stealth: bool,
    pub position: Position,
    pub reaction: Reaction,
    /// Whether the spell is cancelled for this victim.
    pub warded: bool,
    /// Counterattacks that the target is owed.
    pub counters: u8,
    pub blocked: bool,
    /// `formation.shield-wall`
    pub block_rerolls: u8,
    /// For the counterattacks that are owed.
    pub before: Option<Stance>,
    /// What this sequence was owed from, if it is one.
    pub answering: Option<Stance>,
    pub blow: Option<Blow>,
}

/// How the two stood before a sequence, for its counterattack (`react.counter-size`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    pub weapons: Items,
    #[serde(default, skip_serializing_if = "is_empty")]
    pub bolts: Slots,
    /// The counterattacker's advantage, force and finesse; in the counterattack, what it has lost
    /// of each since.
    pub edge: [i16; 3],
    pub defences: [u8; 5],
}

fn is_empty(slots: &Slots) -> bool {
    slots.is_empty()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Blow {
    pub victim: Unit,
    /// Whether the victim is caught by an attack on another.
    pub bystander: bool,
    pub weapon: Option<Item>,
    pub level: Level,
    pub ranged: bool,
    pub two_handed: bool,
    pub advantage: i8,
    /// A bit for each Burst row that the dice allow.
    pub rows: u16,
    pub effects: ArrayVec<[(Condition, u8); MAX_EFFECTS]>,
    /// As they are for this victim, and as the attack brings them to any.
    pub changes: SaveChanges,
    pub brought: SaveChanges,
    pub pierce: u8,
    pub splashes: bool,
    pub scatters_straight: bool,
    pub breaks: bool,
    /// Whether it ends this victim's stealth (`thief.break`).
    pub reveals: bool,
    /// Effects that also strike others, and those others.
    pub spreading: Conditions,
    pub spread_to: Units,
    /// The effects that this victim is spared.
    pub spared: Conditions,
    pub saves: Saves,
}

/// `save.modifiers`
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SaveChanges {
    pub at_most: [Option<u8>; 5],
    pub at_least: [u8; 5],
    pub lowered: [u8; 5],
    pub halvings: [u8; 5],
    pub doubled: Defences,
    pub forbidden: Defences,
    /// Successes are rolled again, and failures.
    pub hindered: Defences,
    pub favored: Defences,
    /// In place of those that the effects allow.
    pub only: Option<Defences>,
    pub will_for: Defences,
    pub half_cover: bool,
}

/// The one roll of the dice that an attack has for each victim (`save.one-roll`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saves {
    /// What each die must not exceed.
    pub needs: [u8; 5],
    /// 0 until rolled.
    pub dice: [u8; 5],
    pub tried: Defences,
    pub saved: Defences,
    /// The victim's Armor before the attack (`save.riders`).
    pub armor: u8,
}

impl Blow {
    pub fn stacks(&self, condition: Condition) -> u8 {
        self.effects.iter().find(|effect| effect.0 == condition).map_or(0, |effect| effect.1)
    }

    pub fn add(&mut self, condition: Condition, stacks: u8) {
        if let Some(effect) = self.effects.iter_mut().find(|effect| effect.0 == condition) {
            effect.1 = effect.1.saturating_add(stacks);
        } else if stacks > 0 {
            self.effects.try_push((condition, stacks));
        }
    }
}
