//! The switches, each named by the id of its rule.

use lanista_core::content::Whole;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whose removed Minions earn the active player Favor.
    #[serde(rename = "favor.own-minion")]
    pub own_minion: FavorFor,
    /// What must match for selection dice to be duplicates.
    #[serde(rename = "select.duplicates")]
    pub duplicates: Duplicates,
    /// How many terrain spaces that touch the line at a corner it takes to block it.
    #[serde(rename = "sight.corner")]
    pub corner: CornerSight,
    /// When a new Minion may first activate.
    #[serde(rename = "summon.acts")]
    pub new_minion: NewMinion,
    /// The game turn after which a match is capped.
    #[serde(rename = "end.turn-cap")]
    pub turn_cap: Whole<1, 1000>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            own_minion: FavorFor::AnyMinion,
            duplicates: Duplicates::Numbers,
            corner: CornerSight::TwoBlock,
            new_minion: NewMinion::AtOnce,
            turn_cap: Whole(50),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FavorFor {
    AnyMinion,
    EnemyOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Duplicates {
    Numbers,
    Spells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CornerSight {
    TwoBlock,
    AnyBlocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NewMinion {
    AtOnce,
    NextTurn,
}
