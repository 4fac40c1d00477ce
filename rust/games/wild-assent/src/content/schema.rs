//! The schema: cards and setups as people write them.

use std::borrow::Cow;
use std::fmt;

use lanista_core::card;
use lanista_core::content::Whole;
use lanista_core::named;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use crate::pieces::{Face, Symbol};

pub type Number = Whole<0, 30>;

named!(Movement { Normal = "normal", Swift = "swift", Flight = "flight" });
named!(DamageType { Physical = "physical", Magical = "magical" });
named!(Size { Large = "large", Medium = "medium" });
named!(Victory { Deathmatch = "deathmatch", LastManStanding = "last-man-standing" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Fields(i32),
    /// Anywhere on the board.
    X,
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fields(fields) => write!(f, "{fields}"),
            Self::X => f.write_str("X"),
        }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok());
        match (number, value.as_str().map(str::to_lowercase).as_deref()) {
            (Some(fields @ 1..=30), _) => Ok(Self::Fields(fields as i32)),
            (_, Some("melee")) => Ok(Self::Fields(1)),
            (_, Some("x")) => Ok(Self::X),
            _ => Err(de::Error::custom(format!(
                "a Range is from 1 to 30, \"melee\" or \"x\", not {value}"
            ))),
        }
    }
}

impl JsonSchema for Range {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Range".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"] })
    }
}

/// Declares a kind of Gladiator: the given fields, after those that all of them have.
macro_rules! gladiator {
    ($(#[$meta:meta])* pub struct $kind:ident { $($fields:tt)* }) => {
        card! {
            $(#[$meta])*
            #[serde(rename_all = "kebab-case")]
            pub struct $kind {
                /// What it can spend on steps and turns in one activation.
                pub speed: Number,
                /// Left out, it is `normal`.
                #[serde(default)]
                pub movement: Movement,
                /// Of its default attack: 1 to 30, `melee` or `x`.
                pub range: Range,
                /// The Base Damage of that attack.
                pub damage: Number,
                /// Its Attack Dice.
                pub dice: Number,
                /// Physical Defense; 0 if left out.
                #[serde(default)]
                pub pdef: Number,
                /// Magical Defense; 0 if left out.
                #[serde(default)]
                pub mdef: Number,
                /// Abilities with no name of their own.
                #[serde(default)]
                #[schemars(extend("x-form" = "ability"))]
                pub abilities: Vec<String>,
                $($fields)*
            }
        }

        impl From<&$kind> for Stats {
            fn from(card: &$kind) -> Self {
                let $kind { speed, movement, range, damage, dice, pdef, mdef, .. } = *card;
                Self { speed, movement, range, damage, dice, defense: [pdef, mdef] }
            }
        }
    };
}

/// What every Gladiator has.
pub struct Stats {
    pub speed: Number,
    pub movement: Movement,
    pub range: Range,
    pub damage: Number,
    pub dice: Number,
    pub defense: [Number; 2],
}

gladiator! {
    /// The leader of a troupe.
    pub struct Assent {
        /// Starting Health.
        pub health: Whole<1, 99>,
        /// Of its default attack.
        pub damage_type: DamageType,
        /// The ids of the two Skills on its own card.
        #[schemars(extend("x-names" = ["skill"]))]
        pub skills: Vec<String>,
        /// The ids of the five Skill cards that it takes two of.
        #[schemars(extend("x-names" = ["skill"]))]
        pub skill_cards: Vec<String>,
        /// Its two Equipment slots: each a type, or `any`.
        #[schemars(extend("x-form" = "word"))]
        pub slots: Vec<String>,
        /// Its Momentum dice; 5 if left out.
        pub momentum: Option<Whole<0, 10>>,
    }
}

gladiator! {
    /// A Creature.
    pub struct Creature {
        /// Starting Health.
        pub health: Whole<1, 99>,
        /// Of its default attack.
        pub damage_type: DamageType,
        /// Which part of the draft it is in.
        pub size: Size,
        /// The ids of the Skills on its card.
        #[serde(default)]
        #[schemars(extend("x-names" = ["skill"]))]
        pub skills: Vec<String>,
    }
}

gladiator! {
    /// What `summon ID` brings in.
    pub struct Summon {
        /// 1 if left out.
        pub health: Option<Whole<1, 99>>,
        /// Its summoner's, if left out.
        pub damage_type: Option<DamageType>,
        /// The most that one summoner can have; 4 if left out.
        pub limit: Option<Whole<1, 16>>,
    }
}

card! {
    /// A named Skill: on a Gladiator's own card, or one of an Assent's Skill cards.
    pub struct Skill {
        /// Up to three abilities.
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// An Equipment card. A weapon has `range`, `damage`, `damage-type` and `dice`.
    #[serde(rename_all = "kebab-case")]
    pub struct Equipment {
        /// Any word. A slot that names a type takes only that one.
        #[schemars(extend("x-form" = "word"))]
        pub r#type: String,
        /// 1 to 30, `melee` or `x`.
        pub range: Option<Range>,
        /// Base Damage.
        pub damage: Option<Number>,
        /// Of the weapon's attack.
        pub damage_type: Option<DamageType>,
        /// Attack Dice.
        pub dice: Option<Number>,
        /// Added to the wearer's.
        #[serde(default)]
        pub pdef: Number,
        /// Added to the wearer's.
        #[serde(default)]
        pub mdef: Number,
        /// Up to three abilities.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// A Silvestrem card. Its text is read once for each side, and means that side unless it says `enemy`.
    pub struct Decree {
        /// A Whim's happens at once. An Edict's is a standing ability, or begins `on round end:`.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: String,
    }
}

card! {
    /// A Silvestrem card that judges each side at the end of the round.
    pub struct Demand {
        /// A condition, such as `kills is at least 1`.
        #[schemars(extend("x-form" = "condition"))]
        pub condition: String,
        /// What happens for a side that meets it.
        #[schemars(extend("x-form" = "ability"))]
        pub success: String,
        /// What happens for one that does not.
        #[schemars(extend("x-form" = "ability"))]
        pub failure: String,
    }
}

card! {
    /// A ready-made troupe.
    pub struct TroupeCard {
        /// The id of its Assent.
        #[schemars(extend("x-names" = ["assent"]))]
        pub assent: String,
        /// The ids of its Creatures, in activation order.
        #[schemars(extend("x-names" = ["creature"]))]
        pub creatures: Vec<String>,
        /// Two of the Assent's Skill cards. Left out, the player chooses.
        #[schemars(extend("x-names" = ["skill"]))]
        pub skills: Option<Vec<String>>,
        /// Two Equipment cards.
        #[schemars(extend("x-names" = ["equipment"]))]
        pub equipment: Vec<String>,
    }
}

card! {
    /// A ready-made placing of obstacles and Gladiators.
    #[serde(rename_all = "kebab-case")]
    pub struct LayoutCard {
        /// One of each kind with its field, as in `pit d4`.
        pub red_obstacles: Vec<String>,
        /// The same for Blue.
        pub blue_obstacles: Vec<String>,
        /// A field for each Gladiator in order, as in `b5` or `b5 north`. It faces the enemy unless told.
        pub red_gladiators: Vec<String>,
        /// The same for Blue.
        pub blue_gladiators: Vec<String>,
    }
}

card! {
    /// A board. Each side deploys in the two columns at its end, and has the rest of its half for obstacles.
    pub struct Arena {
        /// From Red's end to Blue's.
        pub columns: Whole<6, 12>,
        /// Across the board.
        pub rows: Whole<2, 12>,
    }
}

card! {
    /// An Attack Die.
    pub struct AttackDie {
        /// `blank`, `success` or `special`, for a roll of 1, 2 and so on.
        pub faces: Vec<Symbol>,
    }
}

card! {
    /// A Momentum die.
    pub struct MomentumDie {
        /// `damage`, `defense`, `speed`, `healing` or `blank`, for a roll of 1, 2 and so on.
        pub faces: Vec<Face>,
    }
}

/// What is agreed before a match.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Setup {
    /// 2, or 4 in two teams.
    pub players: Whole<2, 4>,
    /// Left out, it is `deathmatch`.
    #[serde(default)]
    pub victory: Victory,
    /// The id of the arena.
    #[schemars(extend("x-names" = ["arena"]))]
    pub arena: String,
    /// The id of the Attack Die.
    #[schemars(extend("x-names" = ["attack-die"]))]
    pub attack_die: String,
    /// The id of the Momentum die.
    #[schemars(extend("x-names" = ["momentum-die"]))]
    pub momentum_die: String,
    /// Large Creatures for each player: 2, or 1 in a team, if left out.
    pub large: Option<Whole<0, 7>>,
    /// Medium Creatures for each player: 3, or 2 in a team, if left out.
    pub medium: Option<Whole<0, 7>>,
    /// The id of a troupe for each seat. An empty list means a draft.
    #[schemars(extend("x-names" = ["troupe"]))]
    pub troupes: Vec<String>,
    /// The ids of the Assents, Creatures and Equipment to draft from. Left out, it is all of them.
    #[schemars(extend("x-names" = ["creature", "assent", "equipment"]))]
    pub pool: Option<Vec<String>>,
    /// The id of a layout, in place of placing things by turns.
    #[schemars(extend("x-names" = ["layout"]))]
    pub layout: Option<String>,
    /// The ids of the Silvestrem cards. Left out, it is all of them; an empty list is no deck.
    #[schemars(extend("x-names" = ["whim", "edict", "demand"]))]
    pub deck: Option<Vec<String>>,
}
