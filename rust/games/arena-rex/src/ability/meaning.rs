//! What the phrases compile to.

use std::fmt;
use std::ops::BitOr;

use lanista_core::ability::{Amount, Group, Who};
use lanista_core::named;

use super::{Price, Words};
use crate::model::{Fatigue, Side};
use crate::rules::{AttackKind, Reaction};

named!(
    /// When an ability can be used or is set off. Saves hold these by name.
    Moment {
        Action = "action",
        MoveReaction = "move-reaction",
        AttackReaction = "attack-reaction",
        Choice = "choice",
        TreeStar = "tree-star",
        TrackStar = "track-star",
        Skull = "skull",
        Spare = "spare",
        TurnStart = "turn-start",
        TurnEnd = "turn-end",
        OpposingTurnStart = "opposing-turn-start",
        OpposingTurnEnd = "opposing-turn-end",
        ActionDeclared = "action-declared",
        ActionResolved = "action-resolved",
        Reacted = "reacted",
        ClearStart = "clear-start",
        ClearEnd = "clear-end",
        ActivationStart = "activation-start",
        ActivationEnd = "activation-end",
        MoveDeclared = "move-declared",
        MoveResolved = "move-resolved",
        AttackDeclared = "attack-declared",
        Attacked = "attacked",
        AttackWon = "attack-won",
        AttackLost = "attack-lost",
        DefenseWon = "defense-won",
        DefenseLost = "defense-lost",
        AttackResolved = "attack-resolved",
        Pushed = "pushed",
        PushedIntoHazard = "pushed-into-hazard",
        Wounded = "wounded",
        StageEntered = "stage-entered",
        Defeated = "defeated",
    }
);

named!(
    /// A number that abilities can change, or a trait that a model has while its number is above 0.
    Stat {
        Mov = "mov",
        Atk = "atk",
        Def = "def",
        Arm = "arm",
        Range = "range",
        AttackSuccesses = "attack successes",
        DefenseSuccesses = "defense successes",
        AttackRerolls = "attack rerolls",
        DefenseRerolls = "defense rerolls",
        FavorLimit = "favor limit",
        FavorTax = "favor tax",
        ReactionTax = "reaction tax",
        ExtraReactions = "extra reactions",
        AssistRange = "assist range",
        FollowUp = "follow-up",
        PushResistance = "push resistance",
        IgnoresArm = "ignores arm",
        NoFavor = "cannot spend favor",
        NoReactions = "cannot react",
        ActivatesFatigued = "activates while fatigued",
        ReactsFatigued = "reacts while fatigued",
        FullRecovery = "recovers fully",
        Tame = "spares allies when wild",
        Steered = "is steered when wild",
        Calm = "never goes wild",
        Passes = "passes through models",
        Echelon = "echelon",
        Taunt = "taunt",
        IgnoresResistance = "ignores push resistance",
        IgnoresHazardFatigue = "ignores hazard fatigue",
        Reversed = "resolves its tree in reverse",
        Relentless = "carries on out of range",
        NoFriendSuccess = "gains nothing from friends",
        Lingers = "cannot be defeated",
        Bargain = "other prices",
    }
);

impl Stat {
    /// How many, from the first, are numbers.
    pub const NUMBERS: usize = Self::IgnoresArm.index();

    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// What some abilities can do, as masks of [`Stat`]s and [`Moment`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hooks {
    /// Changed at all.
    pub stats: u64,
    /// Changed by a standing ability.
    pub standing: u64,
    /// Changed by a standing ability for others than its holder.
    pub auras: u64,
    pub moments: u64,
}

impl Hooks {
    #[inline]
    pub fn answers(self, moment: Moment) -> bool {
        self.moments >> moment.index() & 1 == 1
    }
}

impl BitOr for Hooks {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self {
            stats: self.stats | other.stats,
            standing: self.standing | other.standing,
            auras: self.auras | other.auras,
            moments: self.moments | other.moments,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub moment: Moment,
    /// Whom it must befall, if not the ability's own model.
    pub subject: Option<Group<Words>>,
}

named!(Period { Attack = "attack", Turn = "turn", ClearTurn = "clear turn", Match = "match" });

#[derive(Clone, Copy, Debug)]
pub enum Cost {
    Pay(Price),
    Once(Period),
    OncePerModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Attack,
    Activation,
    Turn,
    NextTurn,
    NextClearTurn,
    Match,
}

named!(
    /// When a status ends: as the attack, activation or turn ends, or as a side's turn begins.
    Until {
        Match = "match",
        Attack = "attack",
        Activation = "activation",
        Turn = "turn",
        RedTurn = "red-turn",
        BlueTurn = "blue-turn",
        RedClearTurn = "red-clear-turn",
        BlueClearTurn = "blue-clear-turn",
    }
);

impl Span {
    pub fn for_side(self, side: Side) -> Until {
        match self {
            Self::Attack => Until::Attack,
            Self::Activation => Until::Activation,
            Self::Turn => Until::Turn,
            Self::NextTurn => [Until::RedTurn, Until::BlueTurn][side.index()],
            Self::NextClearTurn => [Until::RedClearTurn, Until::BlueClearTurn][side.index()],
            Self::Match => Until::Match,
        }
    }
}

/// The name of a status, short enough to live in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word([u8; Self::MAX_BYTES]);

impl Word {
    pub const MAX_BYTES: usize = 16;

    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        Some(Self(bytes))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_utf8_lossy(&self.0).trim_end_matches('\0'))
    }
}

#[derive(Clone, Debug)]
pub enum Effect {
    Modify {
        who: Who<Words>,
        stat: Stat,
        amount: Amount<Words>,
    },
    /// Another price for one reaction; or, with none named, for any when it is not Ready.
    Bargain {
        who: Who<Words>,
        reaction: Option<Reaction>,
        price: Price,
    },
    /// A name that is too long is `None`, for the checks to refuse.
    Status {
        who: Who<Words>,
        name: Option<Word>,
        gained: bool,
    },
    Damage(Who<Words>, Amount<Words>),
    Heal(Who<Words>, Amount<Words>),
    /// A negative amount removes it.
    Fatigue(Who<Words>, Amount<Words>),
    /// `by_model` is for what `self` earns, which a Duel Zone adds to.
    Earn {
        amount: Amount<Words>,
        by_model: bool,
    },
    Drain(Amount<Words>),
    Push {
        who: Who<Words>,
        amount: Amount<Words>,
        pulls: bool,
    },
    Shift {
        who: Who<Words>,
        amount: Amount<Words>,
        toward: bool,
    },
    Reposition(Who<Words>),
    /// The heading is whether it goes toward, and whom from or toward.
    Move {
        who: Who<Words>,
        amount: Amount<Words>,
        heading: Option<(bool, Group<Words>)>,
    },
    MoveAction(Who<Words>),
    Displace(Who<Words>),
    Place {
        who: Who<Words>,
        amount: Amount<Words>,
        of: Group<Words>,
    },
    Attack {
        by: Group<Words>,
        who: Who<Words>,
        net: Option<u8>,
    },
    AddSuccesses(Amount<Words>),
    AddDamage(Amount<Words>),
    Incite(Who<Words>),
    GoWild(Who<Words>),
    FireSkull(Who<Words>),
}

impl Effect {
    pub fn who(&self) -> Option<&Who<Words>> {
        match self {
            Self::Modify { who, .. }
            | Self::Bargain { who, .. }
            | Self::Status { who, .. }
            | Self::Damage(who, _)
            | Self::Heal(who, _)
            | Self::Fatigue(who, _)
            | Self::Push { who, .. }
            | Self::Shift { who, .. }
            | Self::Reposition(who)
            | Self::Move { who, .. }
            | Self::MoveAction(who)
            | Self::Displace(who)
            | Self::Place { who, .. }
            | Self::Attack { who, .. }
            | Self::Incite(who)
            | Self::GoWild(who)
            | Self::FireSkull(who) => Some(who),
            Self::Earn { .. } | Self::Drain(_) | Self::AddSuccesses(_) | Self::AddDamage(_) => None,
        }
    }

    pub fn amount(&self) -> Option<&Amount<Words>> {
        match self {
            Self::Modify { amount, .. }
            | Self::Damage(_, amount)
            | Self::Heal(_, amount)
            | Self::Fatigue(_, amount)
            | Self::Earn { amount, .. }
            | Self::Drain(amount)
            | Self::Push { amount, .. }
            | Self::Shift { amount, .. }
            | Self::Move { amount, .. }
            | Self::Place { amount, .. }
            | Self::AddSuccesses(amount)
            | Self::AddDamage(amount) => Some(amount),
            _ => None,
        }
    }

    /// The group that it measures from or acts through.
    pub fn other(&self) -> Option<&Group<Words>> {
        match self {
            Self::Move { heading: Some((_, group)), .. }
            | Self::Place { of: group, .. }
            | Self::Attack { by: group, .. } => Some(group),
            _ => None,
        }
    }

    /// What it changes for as long as it lasts.
    pub fn stat(&self) -> Option<Stat> {
        match self {
            Self::Modify { stat, .. } => Some(*stat),
            Self::Bargain { .. } => Some(Stat::Bargain),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Filter {
    This,
    It,
    Chosen,
    Attacker,
    Defender,
    Partner,
    Any,
    Ally,
    Enemy,
    Target,
    Not(Group<Words>),
    Within(i32, Group<Words>),
    /// Has one of the group in its range. With none given, an enemy of its own.
    Engaging(Option<Group<Words>>),
    Engaged(Option<Group<Words>>),
    Fatigue(Fatigue),
    Gladiator,
    Beast,
    Titan,
    LivingHazard,
    Ludus(String),
    Named(String),
    Larger(Group<Words>),
    Smaller(Group<Words>),
    BaseAtLeast(i32),
    Mounted,
    Rider,
    Activating,
    InZone,
    NearHazard(i32),
    Damaged,
    BoxesLeft(i32),
    HasSkull,
    HasStatus(Option<Word>),
}

impl Filter {
    pub fn inner(&self) -> Option<&Group<Words>> {
        match self {
            Self::Not(group)
            | Self::Within(_, group)
            | Self::Larger(group)
            | Self::Smaller(group) => Some(group),
            Self::Engaging(group) | Self::Engaged(group) => group.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Counter {
    BoxesLeft,
    BoxesMarked,
    Stage,
    OwnFavor,
    OpposingFavor,
    NetSuccesses,
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    Kind(AttackKind),
    Power,
    Counter,
    OwnTurn,
    ClearTurn,
}
