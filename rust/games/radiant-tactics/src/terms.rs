//! The rulebook's fixed lists.

use lanista_core::{bit_set, named};

named! {
    /// What a d20 is rolled under (`cond.stat-order`).
    Defence { Toughness = "toughness", Armor = "armor", Block = "block", Dodge = "dodge", Will = "will" }
}

bit_set! {
    pub struct Defences(u8) of Defence
}

impl Defences {
    pub const ALL: Self = Self(0b11111);
    /// Those that a reaction can drop.
    pub const BODILY: Self = Self(0b01111);
}

named! {
    /// What an attack can inflict, or its maker gain. Its card says what saves it and what it does.
    Condition {
        MortalWound = "mortal wound", Bleed = "bleed", ArmLoss = "arm loss", LegLoss = "leg loss",
        Silence = "silence", ToughnessLoss = "toughness loss", Toxin = "toxin",
        DestroyArmor = "destroy armor", Knockdown = "knockdown", Daze = "daze", Stun = "stun",
        Blind = "blind", AgilityLoss = "agility loss", Burn = "burn", Acid = "acid", Shock = "shock",
        Frostbite = "frostbite", Scatter = "scatter", Pull = "pull", Immobilize = "immobilize",
        Batter = "batter", DestroyItem = "destroy item", Demoralize = "demoralize",
        WillLoss = "will loss", Drain = "drain", Rage = "rage", Fury = "fury", Poise = "poise",
        Advantage = "advantage", Disadvantage = "disadvantage", Parry = "parry",
    }
}

bit_set! {
    pub struct Conditions(u32) of Condition
}

impl Condition {
    pub const COUNT: usize = Self::ALL.len();

    /// The id of its card, and its word in an action.
    pub fn id(self) -> String {
        self.to_string().replace(' ', "-")
    }

    /// Whether it happens and is over, leaving nothing on the unit.
    pub fn is_instant(self) -> bool {
        use Condition::{DestroyItem, Drain, MortalWound, Pull, Scatter};
        matches!(self, MortalWound | Scatter | Pull | DestroyItem | Drain)
    }

    /// The rule that defines it.
    pub fn rule(self) -> &'static str {
        match self {
            Self::MortalWound => "cond.mortal-wound",
            Self::Bleed => "cond.bleed",
            Self::ArmLoss => "cond.arm-loss",
            Self::LegLoss => "cond.leg-loss",
            Self::Silence => "cond.silence",
            Self::ToughnessLoss | Self::AgilityLoss | Self::WillLoss => "cond.stat-loss",
            Self::Toxin => "cond.toxin",
            Self::DestroyArmor => "cond.destroy-armor",
            Self::Knockdown => "cond.knockdown",
            Self::Daze => "cond.daze",
            Self::Stun => "cond.stun",
            Self::Blind => "cond.blind",
            Self::Burn => "cond.burn",
            Self::Acid => "cond.acid",
            Self::Shock | Self::Frostbite => "cond.shock-frostbite",
            Self::Scatter => "cond.scatter",
            Self::Pull => "spell.vine-leash",
            Self::Immobilize => "cond.immobilize",
            Self::Batter => "cond.batter",
            Self::DestroyItem => "cond.break",
            Self::Demoralize => "cond.demoralize",
            Self::Drain => "spell.drain-life",
            Self::Rage => "cond.rage",
            Self::Fury => "cond.fury",
            Self::Poise => "cond.poise",
            Self::Advantage | Self::Disadvantage => "cond.advantage",
            Self::Parry => "cond.parry",
        }
    }
}

named! {
    /// An initiative class, and the phase in which it acts.
    Class { Light = "light", Medium = "medium", Heavy = "heavy" }
}

named! {
    /// Untrained, novice, advanced or master.
    Level { Untrained = "U", Novice = "N", Advanced = "A", Master = "M" }
}

impl Level {
    pub fn higher(self) -> Self {
        Self::from_index((self.index() + 1).min(Self::Master.index()))
    }

    pub fn lower(self) -> Self {
        Self::from_index(self.index().saturating_sub(1))
    }
}

named! {
    GearKind {
        Shield = "shield", Armor = "armor", Banner = "banner", Trophy = "trophy",
        Instrument = "instrument", Artifact = "artifact", Potion = "potion", Poison = "poison",
        Elixir = "elixir", Grenade = "grenade", Weapon = "weapon", NaturalWeapon = "natural weapon",
    }
}

impl GearKind {
    /// `gear.training`
    pub fn needs_training(self) -> bool {
        use GearKind::{Artifact, Banner, Grenade, Instrument, Trophy};
        matches!(self, Banner | Trophy | Instrument | Grenade | Artifact)
    }

    pub fn hands(self) -> u8 {
        use GearKind::{Artifact, Banner, Instrument, Shield, Trophy};
        matches!(self, Shield | Banner | Trophy | Instrument | Artifact).into()
    }
}

named! {
    /// How a spell finds those that it affects.
    SpellType {
        Bolt = "bolt", Buff = "buff", Hex = "hex", Touch = "touch", Direct = "direct",
        Indirect = "indirect", Cone = "cone", Ray = "ray", Mass = "mass", Aura = "aura",
        Global = "global", Summon = "summon", Assault = "assault", Instant = "instant",
    }
}

impl SpellType {
    pub fn has_one_target(self) -> bool {
        matches!(self, Self::Bolt | Self::Buff | Self::Hex | Self::Touch)
    }

    /// `magic.action`
    pub fn takes_action(self) -> bool {
        !matches!(self, Self::Assault | Self::Instant)
    }
}
