//! Every card, compiled. Any number of battles can share it.

use std::ops::Index;
use std::sync::Arc;

use lanista_core::content::{Faults, Path, Pool};
use lanista_core::hint::advice;
use serde::{Deserialize, Serialize};

use super::schema::{
    GearCard, MapCard, MasteryCard, SpecialCard, StyleWeapons, TreeCard, UnitCard,
};
use crate::ability::{Amount, Moments, Power, PowerId, Proviso, Script};
use crate::observe::Sheets;
use crate::stat::{Stat, Stats};
use crate::terms::{Condition, Conditions, Defences, GearKind, Level, SpellType};
use crate::work::{Form, Potency};

/// The longest side of a spell's area.
pub const MAX_AREA: usize = 5;
/// The most lines to pick from on a Precision back.
pub const MAX_PICKS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpellId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StyleId(pub u16);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WeaponId(pub u16);

pub struct Library {
    pub cards: Vec<Card>,
    pub powers: Vec<Power>,
    pub numbers: Numbers,
    pub conditions: Vec<ConditionRule>,
    pub conditions_that_change: [Conditions; Stat::COUNT],
    /// Those that can be saved; that end with a phase; that do something as a turn ends; and that an
    /// action puts out.
    pub harmful: Conditions,
    pub timed: Conditions,
    pub lingering: Conditions,
    pub doused: Conditions,
    pub styles: Vec<Style>,
    pub weapons: Vec<Weapon>,
    pub spells: Vec<Spell>,
    pub units: Pool<Compiled<UnitCard>>,
    pub gear: Pool<Compiled<GearCard>>,
    /// Their abilities for a style, then for the Block trigger.
    pub runes: Pool<Compiled<(), 2>>,
    pub trees: Pool<Compiled<TreeCard>>,
    pub masteries: Pool<Compiled<MasteryCard, 3>>,
    pub specials: Pool<Compiled<SpecialCard>>,
    /// The order in which a squad takes the nine cells, front left first, and the card.
    pub formations: Pool<([u8; 9], u16)>,
    pub maps: Pool<(MapCard, u16)>,
    pub sheets: Sheets,
}

/// What every kind of card has.
#[derive(Debug, Default)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub grants: Vec<PowerId>,
    pub granted_stats: Stats,
    pub granted_moments: Moments,
    pub gear: Option<GearKind>,
    pub spell: Option<SpellType>,
    /// Whether every battle needs it.
    pub is_core: bool,
    /// The cards that it cannot be compiled without.
    pub refers: Vec<String>,
}

/// A card that is read only when a kit is put together.
pub struct Compiled<C, const LISTS: usize = 1> {
    pub card: u16,
    pub fields: C,
    pub abilities: [Vec<PowerId>; LISTS],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    pub light_cover: u8,
    pub heavy_cover: u8,
    pub fall_knockdown: u8,
    pub fall_leg_loss: u8,
}

#[derive(Clone, Debug, Default)]
pub struct ConditionRule {
    pub saves: Defences,
    pub most: u8,
    pub is_control: bool,
    pub interrupts: bool,
    pub magnified: bool,
    pub festers: bool,
    pub corrodes: u8,
    pub grows: u8,
    pub douses: bool,
    pub is_injury: bool,
    pub becomes: Option<Condition>,
    pub cancels: Option<Condition>,
    pub clears: Conditions,
    /// For each stack.
    pub changes: Vec<(Stat, i32)>,
}

pub struct Style {
    pub id: String,
    pub card: u16,
    pub weapons: StyleWeapons,
    pub waits: u8,
    pub advantage_per_phase: i32,
    pub repeats: u8,
    pub first_attacks: Option<Amount>,
    pub later_attacks: Option<Amount>,
    pub later_advantage: i32,
    pub is_fragile: bool,
    pub rune: Option<String>,
    pub abilities: Vec<PowerId>,
}

impl Style {
    pub fn attacks(&self, is_later: bool) -> Option<&Amount> {
        if is_later { self.later_attacks.as_ref() } else { self.first_attacks.as_ref() }
    }
}

pub struct Weapon {
    pub id: WeaponId,
    pub card: u16,
    pub hands: u8,
    pub is_ranged: bool,
    pub is_versatile: bool,
    pub is_natural: bool,
    pub is_thrown: bool,
    pub picks: Vec<Pick>,
    pub bonuses: Vec<Arc<Script>>,
    pub rows: Vec<[Option<Arc<Script>>; 3]>,
    pub passives: Vec<(Level, PowerId)>,
}

pub struct Pick {
    /// Its word in an action.
    pub label: String,
    pub line: Arc<Script>,
}

pub struct Spell {
    pub card: u16,
    pub tree: Option<String>,
    pub root: bool,
    pub is_taxing: bool,
    pub cost: u8,
    pub form_cost: u8,
    pub kind: SpellType,
    pub channel_kind: SpellType,
    pub charges: bool,
    pub channels: bool,
    pub is_once: bool,
    pub is_random: bool,
    pub has_empowered_form: bool,
    pub sizes: Vec<[u8; 2]>,
    pub summons: Option<String>,
    pub affects: Option<Proviso>,
    pub effect: Option<PowerId>,
    pub attack: Option<Arc<Script>>,
    /// The abilities that cast it, and those that are about its own attack.
    pub assaults: Vec<PowerId>,
    pub own_abilities: Vec<PowerId>,
    /// What it does, for the reference panel.
    pub text: String,
}

impl Spell {
    /// Only charging makes an area grow.
    pub fn size(&self, potency: Potency) -> [u8; 2] {
        let level = if potency.form == Form::Charged { usize::from(potency.level) } else { 1 };
        self.sizes.iter().take(level).next_back().copied().unwrap_or([1, 1])
    }
}

impl Library {
    #[inline]
    pub fn card_of(&self, ability: PowerId) -> &Card {
        &self[self[ability].card]
    }

    /// Of these cards, the place of the one with this id.
    fn find(
        &self,
        what: &str,
        id: &str,
        path: &Path,
        cards: impl Iterator<Item = u16> + Clone,
    ) -> Result<u16, Faults> {
        let ids = cards.map(|card| self[card].id.as_str());
        let missing = || {
            Faults::one(
                path.clone(),
                format!("there is no {what} `{id}`; {}", advice(id, ids.clone())),
            )
        };
        ids.clone().position(|it| it == id).map(|at| at as u16).ok_or_else(missing)
    }

    pub fn find_weapon(&self, id: &str, path: &Path) -> Result<WeaponId, Faults> {
        self.find("weapon", id, path, self.weapons.iter().map(|it| it.card)).map(WeaponId)
    }

    pub fn find_spell(&self, id: &str, path: &Path) -> Result<SpellId, Faults> {
        self.find("spell", id, path, self.spells.iter().map(|it| it.card)).map(SpellId)
    }

    pub fn find_style(&self, id: &str, path: &Path) -> Result<StyleId, Faults> {
        self.find("style", id, path, self.styles.iter().map(|it| it.card)).map(StyleId)
    }

    /// For a name in an ability, which was checked at load.
    pub fn style_named(&self, id: &str) -> StyleId {
        StyleId(self.styles.iter().position(|style| style.id == id).unwrap_or(0) as u16)
    }

    pub fn spell_named(&self, id: &str) -> SpellId {
        SpellId(self.spells.iter().position(|spell| self[spell.card].id == id).unwrap_or(0) as u16)
    }
}

macro_rules! look_up {
    ($($key:ty => $list:ident: $item:ty, |$id:ident| $index:expr;)*) => {$(
        impl Index<$key> for Library {
            type Output = $item;

            #[inline]
            fn index(&self, $id: $key) -> &$item {
                &self.$list[usize::from($index)]
            }
        }
    )*};
}

look_up! {
    u16 => cards: Card, |card| card;
    PowerId => powers: Power, |id| id.0;
    Condition => conditions: ConditionRule, |condition| condition as u8;
    StyleId => styles: Style, |id| id.0;
    WeaponId => weapons: Weapon, |id| id.0;
    SpellId => spells: Spell, |id| id.0;
}
