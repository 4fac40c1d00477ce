//! What a file may say. The doc comments here are the reference that users read.

use lanista_core::content::{AmountText, Whole};
use lanista_core::{card, named};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Sign;

card! {
    /// A Gladiator's first face: Level 1, or Level 0 of a Reinforcement. Each number is from 0 to 99, or `x`.
    pub struct GladiatorCard {
        /// What it scores. On a starting Gladiator it is also its cost in a team, and cannot be `x`.
        pub vp: AmountText,
        pub life: AmountText,
        /// Left out, it is never Raging.
        pub rage: Option<AmountText>,
        /// Left out, it cannot Attack.
        pub attack: Option<AmountText>,
        pub defense: Option<AmountText>,
        pub shield: Option<AmountText>,
        /// 1 unless it says otherwise.
        #[serde(rename = "rage-damage")]
        pub rage_damage: Option<AmountText>,
        /// Such as `["warrior", "tech 1"]`. One with no rating has the Level of the face.
        #[serde(default)]
        pub disciplines: Vec<String>,
        /// Words for abilities to find, species among them. `legend` allows a Patron Discount.
        #[serde(default)]
        #[schemars(extend("x-form" = "word"))]
        pub keywords: Vec<String>,
        /// The most that its Patron Discount takes off.
        #[serde(default)]
        pub patron: Whole<0, 99>,
        #[serde(default)]
        pub reinforcement: bool,
        /// A Reinforcement's Maintain cost.
        pub maintain: Option<AmountText>,
        /// What `x` stands for on this card: an amount, such as `1 per ally minion`.
        #[schemars(extend("x-form" = "amount"))]
        pub x: Option<AmountText>,
        /// Up to 4.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
    }
}

card! {
    /// A higher Level of a Gladiator. What it leaves out is as on the Level before.
    pub struct FaceCard {
        /// The id of the Gladiator.
        #[schemars(extend("x-names" = ["gladiator"]))]
        pub of: String,
        pub level: Whole<1, 4>,
        pub vp: Option<AmountText>,
        pub life: Option<AmountText>,
        pub rage: Option<AmountText>,
        pub attack: Option<AmountText>,
        pub defense: Option<AmountText>,
        pub shield: Option<AmountText>,
        #[serde(rename = "rage-damage")]
        pub rage_damage: Option<AmountText>,
        pub disciplines: Option<Vec<String>>,
        #[schemars(extend("x-form" = "word"))]
        pub keywords: Option<Vec<String>>,
        pub maintain: Option<AmountText>,
        #[schemars(extend("x-form" = "amount"))]
        pub x: Option<AmountText>,
        /// All that it has at this Level.
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Option<Vec<String>>,
    }
}

named!(StrategyKind { QuickHit = "quick-hit", Minion = "minion", Pump = "pump" });

card! {
    /// A Minion, Pump or Quick-Hit. Each cost and statistic is from 0 to 99, or `x`.
    pub struct StrategyCard {
        #[serde(rename = "type")]
        pub kind: StrategyKind,
        /// What playing it does to Momentum.
        pub sign: Sign,
        /// Such as `["warrior 2", "universal"]`. One with no Level needs 1.
        #[serde(default)]
        pub requires: Vec<String>,
        /// In Resources. If it is `x` and the card defines none, the player chooses it.
        pub cost: Option<AmountText>,
        /// Its Maintain cost, or `never` if it Can't be Maintained.
        pub maintain: Option<AmountText>,
        #[serde(default)]
        pub unique: bool,
        /// The most copies in a Deck, if that is not 3.
        #[serde(rename = "deck-max")]
        pub deck_max: Option<Whole<1, 120>>,
        #[serde(default)]
        #[schemars(extend("x-form" = "word"))]
        pub keywords: Vec<String>,
        /// The group that a Pump can go on, if that is not any Character.
        #[schemars(extend("x-form" = "group"))]
        pub host: Option<String>,
        /// A Minion's, as for a Gladiator.
        pub life: Option<AmountText>,
        pub rage: Option<AmountText>,
        pub attack: Option<AmountText>,
        pub defense: Option<AmountText>,
        pub shield: Option<AmountText>,
        #[serde(rename = "rage-damage")]
        pub rage_damage: Option<AmountText>,
        /// What `x` stands for on this card: an amount.
        #[schemars(extend("x-form" = "amount"))]
        pub x: Option<AmountText>,
        /// What playing it does, with any other costs, and any `while` that it needs. A Response opens with its moment.
        #[schemars(extend("x-form" = "ability"))]
        pub effect: Option<String>,
        /// Up to 4 that it has in play. Its controller uses them.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub abilities: Vec<String>,
        /// Up to 4 that a Pump gives its host, which is their `self`. The host's controller uses them.
        #[serde(default)]
        #[schemars(extend("x-form" = "ability"))]
        pub grants: Vec<String>,
    }
}

card! {
    /// A team, its Reinforcements and its Deck.
    pub struct DeckCard {
        /// A card to a line, as in `3 Card Name` or `3x Card Name`.
        #[schemars(extend("x-form" = "prose"))]
        pub list: String,
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The id of a deck for each of 2 to 4 players, clockwise.
    #[schemars(extend("x-names" = ["deck"]))]
    pub decks: Vec<String>,
}
