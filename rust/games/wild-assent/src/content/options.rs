//! The switches, each named by the id of its rule.

use lanista_core::content::Whole;
use lanista_core::named;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether the Silvestrem card or the Momentum dice open a round.
    #[serde(rename = "round.card-or-dice")]
    pub first_step: FirstStep,
    /// Whether each player of a team rolls Momentum, or the team rolls once.
    #[serde(rename = "momentum.teams")]
    pub momentum: MomentumRolls,
    /// 2 damage and Bleed, as in the rule; or 1 damage, as in the example.
    #[serde(rename = "blades.damage")]
    pub blades: BladesDamage,
    /// When blockers that a line only grazes at a corner block it.
    #[serde(rename = "sight.corner")]
    pub grazes: Grazes,
    /// Where a back attack comes from.
    #[serde(rename = "attack.back-geometry")]
    pub back_arc: BackArc,
    /// Whether Bleed hurts in an activation that Stun skips.
    #[serde(rename = "status.stun-skip")]
    pub stunned_bleed: StunnedBleed,
    /// The round after which a match is capped.
    #[serde(rename = "match.round-limit")]
    pub round_limit: Whole<1, 1000>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            first_step: FirstStep::default(),
            momentum: MomentumRolls::default(),
            blades: BladesDamage::default(),
            grazes: Grazes::default(),
            back_arc: BackArc::default(),
            stunned_bleed: StunnedBleed::default(),
            round_limit: Whole(50),
        }
    }
}

named!(FirstStep { CardFirst = "card-first", DiceFirst = "dice-first" });
named!(MomentumRolls { PerPlayer = "per-player", PerTeam = "per-team" });
named!(BladesDamage { Rule = "rule", Example = "example" });
named!(Grazes { Never = "never", Both = "both", Any = "any" });
named!(BackArc { Wedge = "wedge", WithDiagonals = "with-diagonals", Straight = "straight" });
named!(StunnedBleed { Ticks = "ticks", Pauses = "pauses" });
