//! What the phrases of the vocabulary compile to.

use lanista_core::ability::{Amount, Group, Who};
use serde::{Deserialize, Serialize};

use super::Words;

/// Anything about a model that a status or a standing ability can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stat {
    #[default]
    Move,
    Skill,
    Defence,
    Damage,
    Range,
    Reduction,
    /// The Damage that it takes for leaving an enemy.
    Leaving,
    /// Added to its die in an explosion.
    Explosion,
    SelectionDice,
    NoMove,
    NoAction,
    NoFavor,
    BestSkill,
    BestDefence,
    Flight,
    IgnoresTerrain,
    SharedSight,
    AnySpell,
    /// The status's value is the model that must be the Target.
    MustTarget,
    /// Damage in each of its Start Phases.
    Lingering,
    Doomed,
    Tag,
}

impl Stat {
    /// Those that are numbers, in the order of [`Stat::NAMES`].
    pub const NUMBERS: [Self; 9] = [
        Self::Move,
        Self::Skill,
        Self::Defence,
        Self::Damage,
        Self::Range,
        Self::Reduction,
        Self::Leaving,
        Self::Explosion,
        Self::SelectionDice,
    ];
    pub const NAMES: [&str; 9] = [
        "move",
        "skill",
        "defence",
        "damage",
        "range",
        "damage reduction",
        "leaving damage",
        "explosion roll",
        "selection dice",
    ];

    #[inline]
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RollKind {
    Skill,
    Defence,
    Explosion,
    Selection,
    Crowd,
    Damage,
    /// Any other die that an ability asks for.
    Effect,
}

impl RollKind {
    pub const ALL: [Self; 7] = [
        Self::Skill,
        Self::Defence,
        Self::Explosion,
        Self::Selection,
        Self::Crowd,
        Self::Damage,
        Self::Effect,
    ];
    pub const NAMES: [&str; 7] =
        ["skill", "defence", "explosion", "selection", "crowd", "damage", "effect"];
}

/// Something that happens to a model, and that abilities can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    /// Happens to the active Wizard, as does the end of the turn.
    StartPhase,
    EndOfTurn,
    IsSummoned,
    IsRemoved,
    Hits,
    IsHit,
    DealsDamage,
    Rolls(RollKind),
}

impl Moment {
    pub const COUNT: usize = 7 + RollKind::ALL.len();

    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Rolls(kind) => kind as usize,
            Self::StartPhase => 7,
            Self::EndOfTurn => 8,
            Self::IsSummoned => 9,
            Self::IsRemoved => 10,
            Self::Hits => 11,
            Self::IsHit => 12,
            Self::DealsDamage => 13,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub moments: Vec<Moment>,
    /// Whom it must happen to.
    pub subject: Group<Words>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Turn,
    GameTurn,
    Match,
}

#[derive(Clone, Copy, Debug)]
pub enum Cost {
    Favor(i32),
    Health(i32),
    Once(Period),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duration {
    ThisTurn,
    UntilYourTurn,
    OnItsNextTurn,
    ThroughItsTurns(u8),
    UntilAction,
    Lasting,
}

/// Where a model is summoned or placed.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Target,
    /// An empty space within this distance of `self`.
    Near(i32),
}

#[derive(Clone, Copy, Debug)]
pub enum Heading {
    Away,
    YourEdge,
    EnemyEdge,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// `late` Damage lands on its own, after the effects before it.
    Damage {
        who: Who<Words>,
        amount: Amount<Words>,
        splash: bool,
        late: bool,
    },
    Heal {
        who: Who<Words>,
        amount: Amount<Words>,
    },
    Status {
        who: Who<Words>,
        stat: Stat,
        amount: Amount<Words>,
        detail: Detail,
        whole_side: bool,
    },
    Untag {
        who: Who<Words>,
        tag: String,
    },
    Summon(Spot),
    Remove(Who<Words>),
    Control(Who<Words>),
    GainFavor(Amount<Words>),
    DrainFavor(Amount<Words>),
    Swap(Who<Words>, Who<Words>),
    Push {
        who: Who<Words>,
        amount: Amount<Words>,
        heading: Heading,
        if_blocked: u8,
    },
    Shift {
        who: Who<Words>,
        amount: Amount<Words>,
        over: bool,
    },
    Place(Who<Words>, Spot),
    Reroll,
    AdjustRoll(Amount<Words>),
}

/// What a status needs besides a number.
#[derive(Clone, Debug)]
pub enum Detail {
    None,
    Tag(String),
    Model(Who<Words>),
}

impl Effect {
    /// The models that it is done to.
    #[inline]
    pub fn who(&self) -> Option<&Who<Words>> {
        match self {
            Self::Damage { who, .. }
            | Self::Heal { who, .. }
            | Self::Status { who, .. }
            | Self::Untag { who, .. }
            | Self::Push { who, .. }
            | Self::Shift { who, .. }
            | Self::Remove(who)
            | Self::Control(who)
            | Self::Swap(who, _)
            | Self::Place(who, _) => Some(who),
            Self::Summon(_)
            | Self::GainFavor(_)
            | Self::DrainFavor(_)
            | Self::Reroll
            | Self::AdjustRoll(_) => None,
        }
    }

    #[inline]
    pub fn amount(&self) -> Option<&Amount<Words>> {
        match self {
            Self::Damage { amount, .. }
            | Self::Heal { amount, .. }
            | Self::Status { amount, .. }
            | Self::Push { amount, .. }
            | Self::Shift { amount, .. }
            | Self::GainFavor(amount)
            | Self::DrainFavor(amount)
            | Self::AdjustRoll(amount) => Some(amount),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Filter {
    This,
    Target,
    Chosen,
    It,
    Attacker,
    YourWizard,
    EnemyWizard,
    Any,
    Ally,
    Enemy,
    Wizard,
    Minion,
    OtherThan(Group<Words>),
    /// From `least` to `most` spaces from somebody in the group.
    Distant {
        least: i32,
        most: i32,
        from: Group<Words>,
    },
    BesideTerrain,
    InSight,
    Damaged,
    Tagged(String),
}

#[derive(Clone, Debug)]
pub enum Counter {
    Favor,
    EnemyFavor,
    Health(Group<Words>),
    DamageDealt,
    GameTurn,
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    ActionIsDamaging,
    YourTurn,
}
