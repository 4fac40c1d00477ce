//! What units keep up from phase to phase: phased attacks, spells and songs.

use lanista_core::grid::{Cell, Direction};
use lanista_core::named;
use serde::{Deserialize, Serialize};

use crate::ability::PowerId;
use crate::content::{SpellId, StyleId};
use crate::figure::{Item, Items, Slot};
use crate::unit::Unit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub unit: Unit,
    /// The clock when it began, and when it last went on.
    pub began: u8,
    pub stamp: u8,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// A sequence that has yet to be made.
    Waiting {
        target: Unit,
        style: StyleId,
        weapons: Items,
    },
    /// Attacks that follow one that was.
    Repeating {
        target: Unit,
        style: StyleId,
        weapon: Item,
        attacks: u8,
    },
    Echo {
        tile: Cell,
        weapon: Item,
        attacks: u8,
    },
    Charging(Casting),
    Stored(Casting),
    Channel(Casting),
    Mass {
        casting: Casting,
        at: Cell,
    },
    Melody {
        ability: PowerId,
        instrument: Item,
        repeats: bool,
    },
    Egress {
        turns: u8,
    },
}

impl Default for Task {
    fn default() -> Self {
        Self::Egress { turns: 0 }
    }
}

impl Task {
    /// The rule by which it is kept up.
    pub fn rule(self) -> &'static str {
        match self {
            Self::Charging(_) => "magic.charging",
            Self::Channel(_) => "magic.channelling",
            Self::Melody { .. } => "bard.sustain",
            Self::Egress { .. } => "priest.egress",
            _ => "phased.frame",
        }
    }

    /// Whether it takes concentration, and so can be interrupted or dropped.
    pub fn is_kept_up(self) -> bool {
        match self {
            Self::Echo { .. } | Self::Stored(_) | Self::Mass { .. } => false,
            Self::Melody { repeats, .. } => repeats,
            _ => true,
        }
    }
}

named! {
    Form { Plain = "plain", Charged = "charged", Channelled = "channelled" }
}

/// How strongly a spell is cast. Its abilities and boons can ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Potency {
    pub form: Form,
    /// 1, plus what it has gained by charging or channelling.
    pub level: u8,
    pub empowered: bool,
    /// Whether it is a locked assault, which no attack uses up (`zealot.sacred-arms`).
    pub locked: bool,
}

impl Potency {
    pub const PLAIN: Self = Self { form: Form::Plain, level: 1, empowered: false, locked: false };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub caster: Unit,
    /// Whom it starts from (`geomancer.pack-link`).
    pub origin: Unit,
    pub spell: SpellId,
    /// `None` if an ability sets it off.
    pub slot: Option<Slot>,
    pub potency: Potency,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    #[default]
    Nowhere,
    Unit(Unit),
    Tile(Cell),
    /// From one corner to the other.
    Area(Cell, Cell),
    Way(Direction),
}
