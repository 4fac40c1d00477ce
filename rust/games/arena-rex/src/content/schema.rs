//! What a file may say. The doc comments here are the reference that users read.

use lanista_core::card;
use lanista_core::content::{AmountText, Whole};
use lanista_core::plane::{Inches, Millimetres, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Edge, Executioner, Hazard, Kind, Scenario};

card! {
    /// A Gladiator, Beast or Titan, with the numbers of its first Stage.
    pub struct ModelCard {
        /// A Gladiator, unless it says otherwise. A `titan-beast` is a Titan that goes Wild.
        #[serde(default, rename = "type")]
        pub kind: Kind,
        /// The id of its Ludus, if it has one.
        #[schemars(extend("x-names" = ["ludus"]))]
        pub ludus: Option<String>,
        /// The diameter of its base, in millimetres. An inch is 25.4.
        pub base: Millimetres,
        /// Inches in a Move Action.
        pub mov: Whole<0, 30>,
        /// Dice when it attacks.
        pub atk: Whole<0, 30>,
        /// Dice when it defends.
        pub def: Whole<0, 30>,
        /// Taken off the damage of each attack.
        pub arm: Whole<0, 30>,
        /// Its engagement range in inches, from 0 to 12, if that is not 1.
        pub range: Option<Inches>,
        /// Its damage tree, such as `2 > (push > push > 3 | 1 > fatigue > 2)`.
        pub tree: AmountText,
        /// Its vitality track, such as `12, favor 4 8, skull 12`.
        pub vitality: AmountText,
        /// Up to 8.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
        /// The ids of its later Stages, in order; up to 4.
        #[serde(default)]
        #[schemars(extend("x-names" = ["stage"]))]
        pub stages: Vec<String>,
        /// The id of the model that it rides.
        #[schemars(extend("x-names" = ["model"]))]
        pub mount: Option<String>,
        /// Whether a cohort may have only one.
        #[serde(default)]
        pub unique: bool,
    }
}

card! {
    /// A later Stage of a model. Its fields are those of the model, and it inherits none of them.
    pub struct StageCard {
        pub mov: Whole<0, 30>,
        pub atk: Whole<0, 30>,
        pub def: Whole<0, 30>,
        pub arm: Whole<0, 30>,
        pub range: Option<Inches>,
        pub tree: AmountText,
        pub vitality: AmountText,
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// A school, with the benefits of a cohort that has three quarters of its Gladiators from it.
    pub struct LudusCard {
        /// The ids of its passives, with up to 8 abilities among them.
        #[serde(default)]
        #[schemars(extend("x-names" = ["passive"]))]
        pub passives: Vec<String>,
        /// The ids of up to 6 Tactics.
        #[serde(default)]
        #[schemars(extend("x-names" = ["tactic"]))]
        pub tactics: Vec<String>,
    }
}

card! {
    /// Abilities that a Ludus gives to its Gladiators, who have them as their own.
    pub struct PassiveCard {
        /// Whether every model of the cohort has them, whatever its type or Ludus.
        #[serde(default, rename = "whole-cohort")]
        pub whole_cohort: bool,
        /// The id of the rule that the log cites for it, if it is in the rulebook.
        #[schemars(extend("x-form" = "word"))]
        pub rule: Option<String>,
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// Something that a player may do in their own clear turn.
    pub struct TacticCard {
        /// The group from which the player picks the model that is `self`. Left out, there is none.
        #[schemars(extend("x-form" = "group"))]
        pub who: Option<String>,
        /// Its prices, limits and effects, with no trigger. The player pays its Favor, and `self` the rest.
        #[schemars(extend("x-form" = "ability"))]
        pub ability: String,
        /// The id of the rule that the log cites for it, if it is in the rulebook.
        #[schemars(extend("x-form" = "word"))]
        pub rule: Option<String>,
    }
}

card! {
    /// A list of models.
    pub struct CohortCard {
        /// The ids of up to 13.
        #[schemars(extend("x-names" = ["model"]))]
        pub models: Vec<String>,
    }
}

card! {
    /// The floor and all that stands on it. Lengths are inches, and a point is `[x, y]` from the centre.
    pub struct ArenaCard {
        /// Of a round arena.
        pub diameter: Option<Inches>,
        /// Of a convex polygon round the centre, in order.
        #[serde(default)]
        pub corners: Vec<Point>,
        /// What the rim does to a model that is pushed into it; `plain` unless it says otherwise.
        #[serde(default)]
        pub rim: Hazard,
        /// What terrain of the hazard `drop` counts as; `lethal` unless it says otherwise.
        pub drops: Option<Hazard>,
        /// The quarters of the first and the second player; `south` and `north` unless it says otherwise.
        pub edges: Option<[Edge; 2]>,
        /// Up to 24, each with an `id` and a `hazard`. A disc has `at` and `diameter`, a wall two `points` and a `width`, and a convex polygon up to 12 `points`.
        #[serde(default)]
        pub terrain: Vec<TerrainSpec>,
        /// Up to 4 living hazards, each with a `model` and `at`.
        #[serde(default)]
        pub living: Vec<LivingSpec>,
        /// Up to 4 Duel Zones, each with `at` and `diameter`.
        #[serde(default)]
        pub zones: Vec<ZoneSpec>,
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TerrainSpec {
    #[schemars(extend("x-form" = "word"))]
    pub id: String,
    #[serde(default)]
    pub hazard: Hazard,
    pub at: Option<Point>,
    pub diameter: Option<Inches>,
    #[serde(default)]
    pub points: Vec<Point>,
    pub width: Option<Inches>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LivingSpec {
    #[schemars(extend("x-names" = ["model"]))]
    pub model: String,
    pub at: Point,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ZoneSpec {
    pub at: Point,
    pub diameter: Inches,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChainSpec {
    pub model: String,
    pub to: String,
    pub length: Option<Inches>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// `open` is a fight with no scenario.
    #[serde(default)]
    pub scenario: Scenario,
    /// The id of the arena.
    #[schemars(extend("x-names" = ["arena"]))]
    pub arena: String,
    /// The ids of red's and blue's.
    #[schemars(extend("x-names" = ["cohort"]))]
    pub cohorts: Vec<String>,
    /// The number of combatants that each cohort must have, if one has been agreed.
    pub size: Option<Whole<1, 65>>,
    /// The ids of up to 6 Tactics that every cohort has.
    #[serde(default)]
    #[schemars(extend("x-names" = ["tactic"]))]
    pub tactics: Vec<String>,
    /// The ids of the Gladiators from whom the condemned are drawn. Those in a cohort are passed over.
    #[serde(default)]
    #[schemars(extend("x-names" = ["model"]))]
    pub condemned: Vec<String>,
    /// Who is the executioner in Damnatio.
    #[serde(default)]
    pub executioner: Executioner,
    /// The centres of Geminae's zones, if they are not `[-7, 0]` and `[7, 0]`.
    pub zones: Option<[Point; 2]>,
    /// Up to 6, each with a `model`, the model or terrain that it is chained `to`, and a `length` if not 4.
    #[serde(default)]
    pub chains: Vec<ChainSpec>,
}
