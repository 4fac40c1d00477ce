//! What the phrases compile to.

use std::ops::BitOr;

use lanista_core::ability::{Amount, Group, Who};
use lanista_core::{Seat, named};
use serde::{Deserialize, Serialize};

use super::Words;
use crate::content::{Discipline, Kind, Sign};
use crate::state::{Field, Pool};
use crate::thing::Thing;

named!(
    /// Saves hold these by name.
    Moment {
        Action = "action", Played = "played", Used = "used", Entered = "entered",
        Attacks = "attacks", Attacked = "attacked", Intercepts = "intercepts", Protects = "protects",
        Defends = "defends", AttackEnded = "attack-ended", Damaged = "damaged", Hurts = "hurts",
        WouldFall = "would-fall", Destroyed = "destroyed", Discarded = "discarded",
        Advanced = "advanced", Retreated = "retreated", Enraged = "enraged", Roared = "roared",
        Passed = "passed", GainedMomentum = "gained-momentum", WaveStart = "wave-start", WaveEnd = "wave-end",
        Determine = "determine-momentum", Regenerate = "regenerate", Maintain = "maintain",
        Promote = "promote", Maneuver = "maneuver",
    }
);

named!(DamageKind { Any = "any", Attack = "attack", Defense = "defense", Rage = "rage", Direct = "direct" });
named!(Right { Attack = "attack", Intercept = "intercept", Protect = "protect", Advance = "advance", Retreat = "retreat", Roar = "roar" });
named!(Period { Action = "action", Wave = "wave", Match = "match" });
named!(Source { Hand = "hand", Deck = "deck", Top = "top", Discard = "discard pile", Under = "under self" });
named!(Destination {
    Hand = "to hand", Top = "to top", Bottom = "to bottom", Discard = "to discard pile", Under = "under self",
    Play = "and play", Free = "and play free", Waived = "and play free ignoring disciplines",
});

named!(
    /// A number that abilities can change, or a trait that holds while its number is above 0.
    Stat {
        Life = "life", Rage = "rage", Attack = "attack", Defense = "defense", Shield = "shield",
        RageDamage = "rage damage", Vp = "worth", Maintain = "maintain cost",
        Cheer = "cheer per attack", HandSize = "max hand size", BonusCards = "bonus cards",
        Cost = "play cost", MinionCost = "minion cost", PumpCost = "pump cost", QuickHitCost = "quick-hit cost",
        Deals = "damage dealt", DealsAttack = "attack damage dealt", DealsDefense = "defense damage dealt",
        DealsRage = "rage damage dealt", DealsDirect = "direct damage dealt",
        Takes = "damage taken", TakesAttack = "attack damage taken", TakesDefense = "defense damage taken",
        TakesRage = "rage damage taken", TakesDirect = "direct damage taken",
        Ward = "damage prevented", WardAttack = "attack damage prevented", WardDefense = "defense damage prevented",
        WardRage = "rage damage prevented", WardDirect = "direct damage prevented",
        Passes = "damage passed on", PassesAttack = "attack damage passed on", PassesDefense = "defense damage passed on",
        PassesRage = "rage damage passed on", PassesDirect = "direct damage passed on",
        CanAttack = "can attack", CanIntercept = "can intercept", CanProtect = "can protect",
        CanAdvance = "can advance", CanRetreat = "can retreat", CanRoar = "can roar",
        CannotAttack = "cannot attack", CannotIntercept = "cannot intercept", CannotProtect = "cannot protect",
        CannotAdvance = "cannot advance", CannotRetreat = "cannot retreat", CannotRoar = "cannot roar",
        Blank = "no abilities", Control = "lent",
    }
);

impl Stat {
    /// How many, from the first, are printed on cards, and how many are plain numbers.
    pub const PRINTED: usize = Self::Cheer.index();
    pub const NUMBERS: usize = Self::Deals.index();

    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// Of a run that has one for each kind of Damage or each right, the one at `offset`.
    #[inline]
    pub const fn plus(self, offset: usize) -> Self {
        Self::from_index(self.index() + offset)
    }
}

impl Moment {
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }
}

/// What some abilities can do, as masks of [`Stat`]s and [`Moment`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hooks {
    pub standing: u64,
    /// Those of them that can be for others than the card and its host.
    pub auras: u64,
    pub moments: u64,
}

impl BitOr for Hooks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            standing: self.standing | other.standing,
            auras: self.auras | other.auras,
            moments: self.moments | other.moments,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub moment: Moment,
    /// Whom it must befall. With none it is the ability's own player.
    pub subject: Option<Group<Words>>,
    /// What the card played or Discarded must be.
    pub card: Option<Group<Words>>,
    pub kind: DamageKind,
    /// Of an Action. `None` is one that counts as a Pass.
    pub sign: Option<Sign>,
}

#[derive(Clone, Debug)]
pub enum Cost {
    Response,
    ChooseX(u8),
    Once(Period),
    Pool(Pool, Amount<Words>),
    Wounds(Amount<Words>),
    Counters(Amount<Words>),
    Discard(Amount<Words>),
    Set(Group<Words>),
    Destroy(Group<Words>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Attack,
    Action,
    Momentum,
    Wave,
    Breather,
    Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// For as long as what has it is in play.
    #[default]
    Gone,
    Attack,
    Action,
    Momentum(Seat),
    Wave,
    Breather,
    Source(Thing),
}

type Of = Who<Words>;
type By = Amount<Words>;

/// A `who` that is left out is the ability's player.
#[derive(Clone, Debug)]
pub enum Effect {
    Nothing,
    Modify { who: Of, stat: Stat, amount: By, becomes: bool },
    Redirect { who: Of, stat: Stat, to: Of },
    Damage(Of, By, DamageKind),
    Heal(Of, By),
    MoveWounds { amount: By, who: Of, to: Of },
    Set(Of, bool),
    Move(Of, Field),
    Attack(Of),
    Defend(Of),
    Counters(Of, By),
    Promote(Of),
    Destroy(Of),
    Return(Of),
    Bury(Of),
    Attach { who: Of, to: Of },
    Control(Of),
    Cancel,
    Draw(Of, By),
    Discard { who: Of, amount: By, at_random: bool },
    Mill { who: Of, amount: By, under: bool },
    Look { who: Of, top: Option<By>, reveals: bool },
    Shuffle(Of),
    Fetch { amount: By, card: Group<Words>, source: Source, who: Of, to: Destination },
    Gain { who: Of, amount: By, pool: Pool, steals: bool },
    Sign(Sign),
    CountsAsPass,
    NoRoar,
}

impl Effect {
    pub fn who(&self) -> Option<&Of> {
        use Effect::*;
        match self {
            Modify { who, .. }
            | Redirect { who, .. }
            | MoveWounds { who, .. }
            | Attach { who, .. }
            | Discard { who, .. } => Some(who),
            Mill { who, .. } | Look { who, .. } | Fetch { who, .. } | Gain { who, .. } => Some(who),
            Damage(who, ..)
            | Heal(who, _)
            | Set(who, _)
            | Move(who, _)
            | Counters(who, _)
            | Draw(who, _) => Some(who),
            Attack(who) | Defend(who) | Promote(who) | Destroy(who) | Return(who) | Bury(who)
            | Control(who) | Shuffle(who) => Some(who),
            Nothing | Cancel | Sign(_) | CountsAsPass | NoRoar => None,
        }
    }

    pub fn amount(&self) -> Option<&By> {
        use Effect::*;
        match self {
            Modify { amount, .. }
            | MoveWounds { amount, .. }
            | Discard { amount, .. }
            | Mill { amount, .. } => Some(amount),
            Fetch { amount, .. }
            | Gain { amount, .. }
            | Damage(_, amount, _)
            | Heal(_, amount)
            | Counters(_, amount)
            | Draw(_, amount) => Some(amount),
            Look { top, .. } => top.as_ref(),
            _ => None,
        }
    }

    /// Where it sends something.
    pub fn to(&self) -> Option<&Of> {
        if let Self::Redirect { to, .. } | Self::MoveWounds { to, .. } | Self::Attach { to, .. } =
            self
        {
            Some(to)
        } else {
            None
        }
    }

    /// What it changes for as long as it lasts.
    #[inline]
    pub fn stat(&self) -> Option<Stat> {
        if let Self::Modify { stat, .. } | Self::Redirect { stat, .. } = self {
            Some(*stat)
        } else {
            None
        }
    }

    /// Whether it is done to players, and not to cards.
    pub fn is_for_players(&self) -> bool {
        use Effect::*;
        let is_a_players = |stat: Stat| {
            (Stat::HandSize..=Stat::QuickHitCost).contains(&stat)
                || matches!(stat, Stat::CanRoar | Stat::CannotRoar)
        };
        matches!(
            self,
            Draw(..)
                | Discard { .. }
                | Mill { .. }
                | Look { .. }
                | Shuffle(_)
                | Fetch { .. }
                | Gain { .. }
        ) || self.stat().is_some_and(is_a_players)
    }
}

#[derive(Clone, Debug)]
pub enum Filter {
    This,
    Carrier,
    Host,
    It,
    Source,
    Chosen,
    Earlier,
    Attacker,
    Defender,
    You,
    Favorite,
    Holder,
    Player,
    Opponent,
    ControllerOf(Group<Words>),
    ControlledBy(Group<Words>),
    Ally,
    Enemy,
    Not(Group<Words>),
    Card,
    Character,
    Gladiator,
    Kind(Kind),
    Discipline(Discipline),
    Keyword(String),
    Named(String),
    Unique,
    Costing(i32),
    Level(i32),
    Set(bool),
    Raging,
    Wounds(i32),
    Counters,
    Field(Field),
    Carrying(Group<Words>),
    AttachedTo(Group<Words>),
}

impl Filter {
    pub fn inner(&self) -> Option<&Group<Words>> {
        use Filter::*;
        if let ControllerOf(group) | ControlledBy(group) | Not(group) | Carrying(group)
        | AttachedTo(group) = self
        {
            Some(group)
        } else {
            None
        }
    }

    /// Whether it says what kind of thing is meant. A group with none of these is of Characters.
    #[inline]
    pub fn sets_the_kind(&self) -> bool {
        use Filter::*;
        self.is_a_name()
            || matches!(self, Player | Opponent | ControllerOf(_) | Card | Kind(_) | AttachedTo(_))
    }

    #[inline]
    pub fn is_a_name(&self) -> bool {
        use Filter::*;
        matches!(
            self,
            This | Carrier
                | Host
                | It
                | Source
                | Chosen
                | Earlier
                | Attacker
                | Defender
                | You
                | Favorite
                | Holder
        )
    }

    /// Whether a card that is out of play can be tested by it.
    pub fn is_printed(&self) -> bool {
        use Filter::*;
        matches!(
            self,
            Card | Character
                | Kind(_)
                | Discipline(_)
                | Keyword(_)
                | Named(_)
                | Unique
                | Costing(_)
                | Not(_)
        )
    }
}

#[derive(Clone, Debug)]
pub enum Counter {
    X,
    Wave,
    Damage,
    Wounds(Group<Words>),
    Counters(Group<Words>),
    Under(Group<Words>),
    Level(Group<Words>),
    Stat(Stat, Group<Words>),
    Pool(Pool, Group<Words>),
    Cards(Source, Group<Words>),
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    InAttack,
    Covered,
}
