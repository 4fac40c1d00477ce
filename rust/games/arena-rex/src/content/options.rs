//! The switches, each named by the id of its rule.

use lanista_core::content::Whole;
use lanista_core::named;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// When a Move Action's fatigue is paid.
    #[serde(rename = "timing.cost-first")]
    pub move_cost: MoveCost,
    /// Whether the free push on an Exhausted model deals 1 damage.
    #[serde(rename = "hit.free-push")]
    pub free_push: FreePush,
    /// Whether a wounding hazard gives fatigue as well as damage.
    #[serde(rename = "hit.wounding-fatigue")]
    pub wounding: WoundingFatigue,
    /// How much of a model with Stages a lethal hazard takes.
    #[serde(rename = "hit.lethal-stages")]
    pub lethal: LethalStages,
    /// What a player may react to in the opponent's clear turn.
    #[serde(rename = "hit.clear-turn-reactions")]
    pub clear_reactions: ClearReactions,
    /// Whether a living hazard can answer again, its own push included, up to 10 times.
    #[serde(rename = "feral.living-repeat")]
    pub living: LivingRepeats,
    /// How many turns in a row with no box marked cap a match.
    #[serde(rename = "end.stall")]
    pub stall: Whole<1, 10_000>,
    /// How many turns in all cap a match.
    #[serde(rename = "end.turn-limit")]
    pub turn_limit: Whole<1, 10_000>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            move_cost: MoveCost::default(),
            free_push: FreePush::default(),
            wounding: WoundingFatigue::default(),
            lethal: LethalStages::default(),
            clear_reactions: ClearReactions::default(),
            living: LivingRepeats::default(),
            stall: Whole(100),
            turn_limit: Whole(1000),
        }
    }
}

named!(MoveCost { Before = "before-move", After = "after-move" });
named!(FreePush { Damage = "damage", NoDamage = "no-damage" });
named!(WoundingFatigue { Fatigue = "fatigue", NoFatigue = "no-fatigue" });
named!(LethalStages { All = "all-stages", One = "one-stage" });
named!(ClearReactions { Open = "open", ActivationOnly = "activation-only" });
named!(LivingRepeats { Once = "once", Repeats = "repeats" });
