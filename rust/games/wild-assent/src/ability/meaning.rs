//! What the phrases of the vocabulary compile to.

use lanista_core::ability::{Amount, Group, Who};
use lanista_core::named;
use serde::{Deserialize, Serialize};

use super::Words;
use crate::content::{Kind, Range};
use crate::pieces::Status;

/// When an ability is used. An attack's moments are in the order of `attack.sequence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    MatchStart,
    RoundStart,
    RoundEnd,
    Activation,
    ActivationEnd,
    Action,
    FreeAction,
    Slain,
    Destroyed,
    Healed,
    /// On Attack, for what alters the attack.
    AlterRoll,
    EarlyDefense,
    /// On Special, for what alters the damage.
    AlterDamage,
    Damage,
    Special,
    Attack,
    LateDefense,
}

const MOMENTS: usize = Moment::LateDefense as usize + 1;
/// An ability is found by a hook: its moment, or a stat that it changes while it stands.
pub const HOOKS: usize = MOMENTS + Stat::ALL.len();

impl Moment {
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self as usize
    }

    pub fn is_defense(self) -> bool {
        matches!(self, Self::EarlyDefense | Self::LateDefense)
    }

    pub fn is_in_attack(self) -> bool {
        self as usize >= Self::AlterRoll as usize
    }
}

named!(
    /// Anything about a Gladiator that a modifier or a standing ability can change.
    Stat {
        Speed = "speed",
        Range = "range",
        Damage = "damage",
        Dice = "dice",
        Pdef = "pdef",
        Mdef = "mdef",
        Defense = "defense",
        Momentum = "momentum dice",
        Health = "health",
        Swift = "swift",
        Flight = "flight",
        Activations = "agile",
        Magical = "magical damage",
        IgnoresImmobilize = "ignores immobilize",
        IgnoresBleed = "ignores bleed",
        IgnoresFatigue = "ignores fatigue",
        IgnoresBlind = "ignores blind",
        IgnoresStun = "ignores stun",
        IgnoresKnockback = "ignores knockback",
        IgnoresBack = "ignores back attacks",
        IgnoresPits = "ignores pits",
        IgnoresCover = "ignores cover"
    }
);

impl Stat {
    /// How many come before those that are on or off.
    pub const NUMBERS: usize = Self::Swift as usize;

    pub fn ignoring(status: Status) -> Self {
        Self::from_index(Self::IgnoresImmobilize.index() + status.index())
    }

    #[inline]
    pub const fn hook(self) -> usize {
        MOMENTS + self as usize
    }

    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.hook()
    }
}

named!(
    /// How long a modifier lasts.
    Span {
        Round = "this round",
        NextRound = "next round",
        Activation = "this activation",
        NextActivation = "on its next activation",
        NextAttack = "on its next attack",
        NextDefense = "against the next attack",
        Match = "for the match"
    }
);

impl Span {
    #[inline]
    pub fn is_in_force(self) -> bool {
        !matches!(self, Self::NextRound | Self::NextActivation)
    }
}

named!(Period { Activation = "activation", Round = "round", Match = "match" });

/// What a side roll can show: the Momentum faces, then the two symbols of an Attack Die.
pub const ROLLED_FACES: [&str; 7] =
    ["damage", "defense", "speed", "healing", "blank", "success", "special"];

#[derive(Clone, Debug)]
pub struct Trigger {
    pub moment: Moment,
    /// Whom it must happen to.
    pub subject: Option<Group<Words>>,
    /// Whether the attack must be made with the same card.
    pub with_this: bool,
    /// The fewest Specials that it needs.
    pub specials: u8,
    pub for_each_special: bool,
}

#[derive(Clone, Debug)]
pub enum Cost {
    Health(i32),
    Tokens(i32, String),
    Limit(i32, Period),
    Automatically,
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub dice: Amount<Words>,
    pub damage: Amount<Words>,
    pub magical: bool,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// With no profile, it has the default attack's numbers.
    Attack {
        who: Who<Words>,
        profile: Option<Box<Profile>>,
    },
    FreeAttack(Who<Words>),
    Retaliate,
    AddDice(Amount<Words>),
    AddDamage(Amount<Words>),
    Assign,
    LifeSteal,
    IgnoreAttack,
    /// One that `waits` comes after the other effects of its Gladiator's own attack.
    Knockback {
        who: Who<Words>,
        amount: Amount<Words>,
        waits: bool,
    },
    Damage {
        who: Who<Words>,
        amount: Amount<Words>,
    },
    Heal {
        who: Who<Words>,
        amount: Amount<Words>,
    },
    Inflict(Status, Who<Words>),
    Lift(Option<Status>, Who<Words>),
    Move {
        who: Who<Words>,
        amount: Amount<Words>,
    },
    Place {
        who: Who<Words>,
        within: u8,
        of: Group<Words>,
    },
    /// Asks for a field; one that is `sighted` must be in the arc and sight of `self`.
    PickField {
        within: u8,
        sighted: bool,
    },
    PlaceOnField(Who<Words>),
    /// The rest of the ability is as if this Gladiator had it.
    As(Who<Words>),
    Summon(String),
    Destroy(Who<Words>),
    Escape(Who<Words>),
    FreeActivation(Who<Words>),
    /// A gain stops at `most`.
    Tokens {
        who: Who<Words>,
        amount: Amount<Words>,
        name: String,
        most: i32,
    },
    Modify {
        who: Who<Words>,
        stat: Stat,
        amount: Amount<Words>,
    },
    SideRoll {
        count: u8,
        momentum: bool,
    },
}

impl Effect {
    /// The Gladiators that it is done to.
    #[inline]
    pub fn who(&self) -> Option<&Who<Words>> {
        use Effect::*;
        match self {
            Attack { who, .. }
            | Knockback { who, .. }
            | Damage { who, .. }
            | Heal { who, .. }
            | Move { who, .. } => Some(who),
            Place { who, .. }
            | Tokens { who, .. }
            | Modify { who, .. }
            | Inflict(_, who)
            | Lift(_, who) => Some(who),
            PlaceOnField(who) | As(who) | FreeAttack(who) | Destroy(who) | Escape(who)
            | FreeActivation(who) => Some(who),
            Retaliate
            | AddDice(_)
            | AddDamage(_)
            | Assign
            | LifeSteal
            | IgnoreAttack
            | Summon(_)
            | PickField { .. }
            | SideRoll { .. } => None,
        }
    }

    #[inline]
    pub fn amount(&self) -> Option<&Amount<Words>> {
        use Effect::*;
        match self {
            Knockback { amount, .. }
            | Damage { amount, .. }
            | Heal { amount, .. }
            | Move { amount, .. } => Some(amount),
            Tokens { amount, .. } | Modify { amount, .. } | AddDice(amount) | AddDamage(amount) => {
                Some(amount)
            }
            _ => None,
        }
    }

    pub fn alters_attack(&self) -> bool {
        matches!(self, Self::AddDice(_) | Self::AddDamage(_) | Self::Assign | Self::LifeSteal)
    }

    pub fn is_harmful(&self) -> bool {
        use Effect::*;
        match self {
            Attack { .. }
            | Knockback { .. }
            | Damage { .. }
            | Inflict(..)
            | Destroy(_)
            | Escape(_) => true,
            Modify { amount, .. } => amount.sign < 0,
            _ => false,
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
    Summoner,
    YourAssent,
    Any,
    Ally,
    Enemy,
    Assent,
    Creature,
    Summon,
    OwnSummon,
    Size(Kind),
    Melee(bool),
    OtherThan(Group<Words>),
    /// From `least` to `most` fields from somebody in the group.
    Distant {
        least: i32,
        most: i32,
        from: Group<Words>,
    },
    NearField(i32),
    InRange(Range),
    Damaged,
    Slain,
    Has(Status),
    HasTokens(String),
    ByCover,
    InPit,
    InEnemyHalf,
}

#[derive(Clone, Debug)]
pub enum Counter {
    Tokens(String, Group<Words>),
    Health(Group<Words>),
    Wounds(Group<Words>),
    Faces(usize),
    Specials,
    HealthLost,
    Round,
    DamageDealt,
    Kills,
    AttacksMade,
    BackAttacksMade,
    MovesMade,
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    BackAttack,
    Rolled(usize),
}
