//! Every number and keyword that a card can change.

use lanista_core::{bit_set, named};

use crate::terms::Defence;

named! {
    /// In four runs: sums, numbers of which only the best counts, keywords, and those that have
    /// phrases of their own.
    Stat {
        Toughness = "toughness", Armor = "armor", Block = "block", Dodge = "dodge", Will = "will",
        Move = "move", ChargeRoll = "charge roll", Advantage = "advantage", Force = "force",
        Finesse = "finesse", Guard = "guard", Steadiness = "steadiness", Attacks = "attacks",
        Slots = "slots", FocusCap = "focus cap", SpellCost = "spell cost", Spellpower = "spellpower",
        DodgedThreats = "dodged threats", ClimbCost = "climb cost", Climb = "climb", Jump = "jump",
        SoftLanding = "soft landing", BlockRerolls = "block rerolls", ChargeRate = "charge rate",
        Stores = "stores",

        BannerAdvantage = "banner advantage", TrophyDread = "trophy dread", Relief = "relief",
        Tolerance = "tolerance", ComponentTolerance = "component tolerance", SummonSize = "summon size",

        Flight = "flight", Reach = "reach", Rooted = "rooted", NoAction = "no action",
        NoThreat = "no threat", FullDefenceOnly = "full defence only", Halting = "halting",
        NoActivation = "no activation", ShortSight = "short sight", NoMagic = "no magic",
        Dauntless = "dauntless", Pariah = "pariah", MasterStroke = "master stroke", Armed = "armed",
        CloseQuarters = "close quarters", KeepsBlock = "keeps block", Mobile = "mobile",
        FlankingShot = "flanking shot", CarefulShot = "careful shot", CurvedShot = "curved shot",
        LightCover = "light cover", HeavyCover = "heavy cover", DoubleWeight = "double weight",
        NoWeight = "no weight", Tireless = "tireless", PoiseSteps = "poise steps", Haste = "haste",
        Sluggish = "sluggish", Vengeance = "vengeance", Doublecast = "doublecast",
        NoSummons = "no summons", BindsSummons = "binds summons", Medicine = "medicine",
        KeepsStealth = "keeps stealth", DodgesOut = "dodges out", Tumbles = "tumbles",
        Throwing = "throwing", SharesRunes = "shares runes", MindArmor = "mind armor",
        DeepWounds = "deep wounds", Melodies = "melodies", Cadences = "cadences", Sustain = "sustain",
        Concert = "concert", Linger = "linger", Unison = "unison", Channelling = "channelling",
        LightChannel = "light channel", FreeChannel = "free channel", QuickChannel = "quick channel",
        SteadyCasting = "steady casting", SafeChannel = "safe channel", Innate = "innate",
        Empowering = "empowering", Primed = "primed", Underpays = "underpays",
        HeldHacking = "held hacking", SlottedHacking = "slotted hacking", SacredArms = "sacred arms",
        WalkingDomain = "walking domain", SacredWords = "sacred words", ManaChannel = "mana channel",

        MostToughness = "most toughness", MostArmor = "most armor", MostBlock = "most block",
        MostDodge = "most dodge", MostWill = "most will",
        LeastToughness = "least toughness", LeastArmor = "least armor", LeastBlock = "least block",
        LeastDodge = "least dodge", LeastWill = "least will",
        Immune = "immune", Reversed = "reversed", Favored = "favored", Halved = "halved",
        Lost = "lost", MustTarget = "must target", Sees = "sees", Pack = "pack", Origins = "origins",
    }
}

bit_set! {
    pub struct Stats(u128) of Stat
}

impl Stat {
    pub const COUNT: usize = Self::ALL.len();
    pub const NUMBERS: &[Self] = Self::ALL.split_at(Self::Flight.index()).0;
    pub const NUMBER_NAMES: &[&str] = Self::NAMES.split_at(Self::Flight.index()).0;
    pub const KEYWORDS: &[Self] =
        Self::ALL.split_at(Self::MostToughness.index()).0.split_at(Self::Flight.index()).1;
    pub const KEYWORD_NAMES: &[&str] =
        Self::NAMES.split_at(Self::MostToughness.index()).0.split_at(Self::Flight.index()).1;
    /// A ceiling is kept as how far it is below this, so that the greatest wins and 0 is none.
    pub const NO_CEILING: i32 = 200;

    pub const fn of(defence: Defence) -> Self {
        Self::from_index(defence.index())
    }

    pub const fn ceiling(defence: Defence) -> Self {
        Self::from_index(Self::MostToughness.index() + defence.index())
    }

    pub const fn floor(defence: Defence) -> Self {
        Self::from_index(Self::LeastToughness.index() + defence.index())
    }

    /// Two sources together. From `Immune` on, a value is a set in bits.
    #[inline]
    pub fn combine(self, one: i32, other: i32) -> i32 {
        if self < Self::BannerAdvantage {
            one + other
        } else if self < Self::Immune {
            one.max(other)
        } else {
            one | other
        }
    }
}
