//! The switches, each named by the id of its rule.

use lanista_core::named;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::kit::Dice;

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The die that bleed and burn are tested with.
    #[serde(rename = "cond.bleed")]
    pub test_die: TestDie,
    /// Whether three empty rows lie between the formations.
    #[serde(rename = "map.size")]
    pub size: MapSize,
    /// Whether an area worded "within N tiles" counts a diagonal as 1.
    #[serde(rename = "map.distance")]
    distance: Distance,
    /// The charge dice of a unit whose card gives none.
    #[serde(rename = "engage.dice")]
    charge_die: ChargeDie,
    /// Whether links also clear at the end of each turn.
    #[serde(rename = "engage.links")]
    links: Links,
    /// What advantage does on a Burst table.
    #[serde(rename = "weapon.burst-advantage")]
    pub burst_dice: BurstDice,
}

named!(TestDie { D10 = "d10", D20 = "d20" });
named!(MapSize { Touching = "3x6", Apart = "3x9" });
named!(Distance { Orthogonal = "orthogonal", Diagonal = "diagonal" });
named!(ChargeDie { D3 = "1d3", D4 = "1d4", D6 = "1d6" });
named!(Links { Lasting = "lasting", EachTurn = "each-turn" });
named!(BurstDice { Extra = "extra-dice", Shift = "shift" });

impl TestDie {
    pub fn sides(self) -> u8 {
        [10, 20][self.index()]
    }
}

impl Options {
    pub fn counts_diagonals(self) -> bool {
        self.distance == Distance::Diagonal
    }

    pub fn clears_links(self) -> bool {
        self.links == Links::EachTurn
    }

    pub fn charge_dice(self) -> Dice {
        Dice { count: 1, sides: [3, 4, 6][self.charge_die.index()] }
    }
}
