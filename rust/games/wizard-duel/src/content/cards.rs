//! The schema: cards and setups as people write them.

use lanista_core::card;
use lanista_core::content::{AmountText, Whole};
use lanista_core::grid::Cell;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::Side;

pub type Number = Whole<0, 30>;
pub type Health = Whole<1, 99>;

card! {
    /// A Magic Discipline, with the stats of its Wizard.
    pub struct DisciplineCard {
        /// Spaces in one Move.
        pub r#move: Number,
        /// Added to its die when it acts on an enemy.
        pub skill: Number,
        /// Added to its die when an enemy acts on it.
        pub defence: Number,
        /// Starting Health.
        pub health: Health,
        /// The id of its Discipline Spell.
        #[schemars(extend("x-names" = ["spell"]))]
        pub spell: String,
        /// The id of its Minion.
        #[schemars(extend("x-names" = ["minion"]))]
        pub minion: String,
        /// Up to four triggered or standing abilities.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// A type of Minion, with its Action.
    pub struct MinionCard {
        /// Spaces in one Move.
        pub r#move: Number,
        /// Added to its die when it acts on an enemy.
        pub skill: Number,
        /// Added to its die when an enemy acts on it.
        pub defence: Number,
        /// Starting Health.
        pub health: Health,
        /// The range of its Action.
        pub range: Option<Number>,
        /// As on a spell.
        #[schemars(extend("x-form" = "group"))]
        pub target: Option<String>,
        /// As on a spell.
        #[schemars(extend("x-form" = "amount"))]
        pub damage: Option<AmountText>,
        /// As on a spell.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: Option<String>,
        /// Up to four triggered or standing abilities.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// A spell.
    pub struct SpellCard {
        /// How far off its Target may be. Needed unless the target is `none`.
        pub range: Option<Number>,
        /// `none`, `empty space`, or filters such as `ally minion`. Left out, it is any model.
        #[schemars(extend("x-form" = "group"))]
        pub target: Option<String>,
        /// Damage to the Target: a number, or an amount such as `d3+1`.
        #[schemars(extend("x-form" = "amount"))]
        pub damage: Option<AmountText>,
        /// What it does besides, in the ability language. It may start with a price.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: Option<String>,
    }
}

card! {
    /// The card that selection dice are looked up on.
    pub struct SpellTable {
        /// Six spell ids, for a roll of 1 to 6. `discipline-spell` is each Wizard's own.
        #[schemars(extend("x-names" = ["spell"], "x-words" = ["discipline-spell"]))]
        pub rows: Vec<String>,
        /// The id of the spell that can always be picked.
        #[schemars(extend("x-names" = ["spell"]))]
        pub fallback: String,
    }
}

card! {
    /// One reaction of the crowd.
    pub struct CrowdResult {
        /// What happens, in the ability language.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: String,
    }
}

card! {
    /// The crowd reaction card.
    pub struct CrowdTable {
        /// Up to twelve crowd result ids, for totals from 1 up.
        #[schemars(extend("x-names" = ["crowd-result"]))]
        pub rows: Vec<String>,
    }
}

card! {
    /// A board, with any terrain that is set out in advance.
    pub struct Arena {
        /// Spaces from west to east.
        pub columns: Whole<8, 12>,
        /// Spaces from south to north.
        pub rows: Whole<8, 12>,
        /// Spaces with terrain, such as `c3`.
        #[serde(default)]
        pub terrain: Vec<Cell>,
    }
}

/// What is agreed before a match.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Setup {
    /// The id of the arena.
    #[schemars(extend("x-names" = ["arena"]))]
    pub arena: String,
    /// If given, the arena starts bare and Player 1 places up to this many terrain pieces.
    pub terrain_pieces: Option<Whole<0, 99>>,
    /// The id of the spell card.
    #[schemars(extend("x-names" = ["spell-card"]))]
    pub spell_card: String,
    /// The id of the crowd reaction card.
    #[schemars(extend("x-names" = ["crowd-card"]))]
    pub crowd_card: String,
    /// The ids of up to 32 Disciplines to pick from. Left out, it is all of them.
    #[schemars(extend("x-names" = ["discipline"]))]
    pub disciplines: Option<Vec<String>>,
    /// `red` or `blue`. Left out, a roll-off decides.
    pub player_one: Option<Side>,
    /// Seat 0: a `discipline` in place of a pick, and the Wizard's `name` and `backstory`.
    #[serde(default)]
    pub red: SeatSetup,
    /// The same for seat 1.
    #[serde(default)]
    pub blue: SeatSetup,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SeatSetup {
    #[schemars(extend("x-names" = ["discipline"]))]
    pub discipline: Option<String>,
    #[schemars(extend("x-form" = "prose"))]
    pub name: Option<String>,
    #[schemars(extend("x-form" = "prose"))]
    pub backstory: Option<String>,
}
