//! What the phrases mean, as data.

use lanista_core::{ability, bit_set, named};

use crate::stat::Stat;
use crate::terms::{Class, Condition, Defence, Defences, GearKind, SpellType};

#[derive(Clone, Debug)]
pub struct Words;

pub type Script = ability::Ability<Words>;
pub type Amount = ability::Amount<Words>;
pub type Group = ability::Group<Words>;
pub type Who = ability::Who<Words>;
/// The grammar's condition. A condition in this game is what an attack inflicts.
pub type Proviso = ability::Condition<Words>;

named! {
    Moment {
        Use = "use", Action = "action", Inspire = "inspire", Soothe = "soothe", Cadence = "cadence",
        BattleStart = "battle-start", TurnStart = "turn-start", PhaseStart = "phase-start",
        TurnEnd = "turn-end", Activates = "activates", Moves = "moves", Casts = "casts",
        Concentrates = "concentrates", Targeted = "targeted", Suffers = "suffers", Falls = "falls",
        Attacks = "attacks", Finishes = "finishes", Defends = "defends", Charges = "charges",
        Saves = "saves", Blocks = "blocks", Strikes = "strikes", Forces = "forces", Forced = "forced",
        Hits = "hits", Inflicts = "inflicts", Gains = "gains", KnocksOut = "knocks-out",
    }
}

bit_set! {
    pub struct Moments(u32) of Moment
}

impl Moment {
    pub const COUNT: usize = Self::ALL.len();

    /// Whether the unit chooses it from its activation's menu.
    pub fn is_activated(self) -> bool {
        self <= Self::Cadence
    }

    pub fn is_melody(self) -> bool {
        matches!(self, Self::Inspire | Self::Soothe)
    }

    /// Whether it is about the maker of one attack.
    pub fn is_of_a_blow(self) -> bool {
        self >= Self::Strikes
    }

    pub fn is_of_a_sequence(self) -> bool {
        self >= Self::Attacks
    }

    /// Whether the dice are still to be rolled, so that the attack can be changed.
    pub fn is_before_saves(self) -> bool {
        matches!(self, Self::Strikes | Self::Forces | Self::Saves)
    }
}

#[derive(Clone, Debug)]
pub struct Trigger {
    pub moment: Moment,
    /// Whom it must be about; `None` is the holder.
    pub subject: Option<Group>,
    pub condition: Option<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Phase,
    Turn,
    Battle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Focus(u8),
    /// `None` is all of them, and at least one.
    Stacks(Condition, Option<u8>),
    Movement,
    Cast,
    UseUp,
    Once(Period),
}

#[derive(Clone, Debug)]
pub enum Duration {
    Attack,
    Sequence,
    Activation,
    Phase,
    Turns(Amount),
    ItsActivation,
    MyActivation,
    ThroughActivation,
    Spell,
    Battle,
}

#[derive(Clone, Debug)]
pub enum Value {
    Amount(Amount),
    /// A ceiling, to be kept as [`Stat::NO_CEILING`] says.
    Ceiling(Amount),
    Bits(i32),
    Units(Group),
}

/// A change to the attack being made.
#[derive(Clone, Debug)]
pub enum Shaping {
    Add(Condition, Amount),
    Replace(Condition, Condition),
    DoubleStacks(Condition),
    DoubleFirst,
    Halve(Defence),
    Double(Defence),
    Undouble(Defence),
    Lower(Defence, Amount),
    Treat(Defence, Amount),
    Raise(Defence, Amount),
    Forbid(Defence),
    Reroll(Defences),
    Favor(Defence),
    Only(Defence),
    WillFor(Defence),
    HalveCover,
    Pierce(Amount),
    Splash,
    BreakOnBlock,
    Straight,
    Spread(Condition, Who),
}

#[derive(Clone, Debug)]
pub enum Effect {
    Modify(Who, Stat, Value),
    FightsWith(String),
    FightsIn(String),
    Tag(String),

    /// As part of the attack being made.
    Inflict(Condition, Amount),
    Shape(Shaping),
    LowerEither([Defence; 2], Amount),
    /// The flag is whether it can be saved.
    InflictOn(Who, Condition, Amount, bool),
    /// `None` is all its stacks.
    Lose(Who, Condition, Option<Amount>),
    LoseFocus(Who, Amount),
    TestWill(Who),

    Boon(Who, Amount),
    FieldBoon,
    LoseBoon(Who),
    SpendBoon(Amount),

    AddAttacks(Amount),
    OneAttack,
    AttackAgain {
        two_handed: bool,
    },
    Attack(Who, With),
    MayShoot(Who),
    Counterattack,
    GoOn(String),
    Echo,
    /// The flag is whether it may dash instead.
    MayCharge(Who, bool),
    FailCharge,
    Leap,
    Shove(Who),
    MayStep(Who),
    Vault,
    Exchange(Who),
    RegainMovement,
    StandStill,
    Hide(Amount),

    CancelSpell,
    LockSlot,
    TurnSpell(Who),
    Burst(String),
    Rain(String),
    Equip {
        biome: bool,
    },
    Surge,
    Precast(Buffs),
    Raise(Amount),
    Revive(Who),
    RestoreLimbs(Who, Amount),
    Reinforce,
    Retreat(Amount),
    Restore(GearKind),
    Jam(Who, bool),
    Hone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum With {
    Any,
    This,
    Every,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buffs {
    One,
    Every,
    /// One of its trees', on the whole squad.
    Blessing,
}

impl Effect {
    /// Those whom it is carried out on, one at a time.
    pub fn who(&self) -> Option<&Who> {
        match self {
            Self::Modify(who, ..)
            | Self::InflictOn(who, ..)
            | Self::Lose(who, ..)
            | Self::LoseFocus(who, _)
            | Self::TestWill(who)
            | Self::Boon(who, _)
            | Self::LoseBoon(who)
            | Self::Attack(who, _)
            | Self::MayShoot(who)
            | Self::MayCharge(who, _)
            | Self::Shove(who)
            | Self::MayStep(who)
            | Self::Exchange(who)
            | Self::TurnSpell(who)
            | Self::Revive(who)
            | Self::RestoreLimbs(who, _)
            | Self::Jam(who, _) => Some(who),
            _ => None,
        }
    }

    /// The amount that is worked out, and rolled, once for all of them.
    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Modify(_, _, Value::Amount(amount) | Value::Ceiling(amount))
            | Self::Inflict(_, amount)
            | Self::LowerEither(_, amount)
            | Self::InflictOn(_, _, amount, _)
            | Self::Lose(_, _, Some(amount))
            | Self::LoseFocus(_, amount)
            | Self::Boon(_, amount)
            | Self::SpendBoon(amount)
            | Self::AddAttacks(amount)
            | Self::Hide(amount)
            | Self::Raise(amount)
            | Self::RestoreLimbs(_, amount)
            | Self::Retreat(amount)
            | Self::Shape(
                Shaping::Add(_, amount)
                | Shaping::Lower(_, amount)
                | Shaping::Treat(_, amount)
                | Shaping::Raise(_, amount)
                | Shaping::Pierce(amount),
            ) => Some(amount),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Filter {
    This,
    It,
    Target,
    Chosen,
    Earlier,
    Giver,
    Any,
    Ally,
    Foe,
    OtherThan(Group),
    Within(i32),
    /// `None` is the holder.
    Adjacent(Option<Group>),
    Tagged(String),
    With(Stat),
    Suffering(Condition),
    Holding(GearKind),
    OfClass(Class),
    Fallen,
    Hidden,
    Disabled,
    Infantry,
    Armored,
    Unarmed,
    Unmoved,
    Unseen,
    Pinnable,
    Captain,
    InSight,
    InClearLine,
    InWeaponRange,
    InPotionRange,
    WithBoon,
    RaisedFocusCap,
    LostTech,
    Jammed,
}

#[derive(Clone, Debug)]
pub enum Counter {
    Stat(Stat, Who),
    Stacks(Condition, Who),
    Focus(Who),
    Shield(Who),
    AttackAdvantage,
    FoeArmor,
    Distance,
    Inflicted,
    Phases,
    Level(i32),
    Boon,
    Turn,
}

#[derive(Clone, Debug)]
pub enum Test {
    Melee,
    Ranged,
    Magic,
    AttackAction,
    Charge,
    Opportunity,
    Counterattack,
    Riposte,
    Flanking,
    Pincering,
    FromStealth,
    TwoHanded,
    Burst(bool),
    Plain,
    Style(String),
    ThisWeapon,
    ChosenWeapon,
    Inflicting(Condition),
    Fails(Defence),
    Passed,
    Charged,
    Channelled,
    Empowered,
    Casting(SpellType),
    CastingFrom(String),
    CastingBiome,
    Hacking { held: bool },
    Attuned,
    Exhausted,
    Behind,
    Phase(Class),
}
