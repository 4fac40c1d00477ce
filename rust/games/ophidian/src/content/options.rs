//! The switches, each named by the id of its rule.

use lanista_core::content::Whole;
use lanista_core::hint::advice;
use lanista_core::{Seats, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::thing::SEAT_NAMES;

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether an interceptor or protector deals its Defense Damage.
    #[serde(rename = "combat.defense-when-covering")]
    pub cover: CoverDamage,
    /// Whether a Raging Defender that dies still deals Rage Damage.
    #[serde(rename = "combat.rage-on-death")]
    pub rage: RageOnDeath,
    /// What a Legend that took a Patron Discount scores.
    #[serde(rename = "score.patron")]
    pub patron: PatronScore,
    /// What a Gladiator in a Pyre counts for in Determine Momentum.
    #[serde(rename = "rest.pyre-wounds")]
    pub pyre: PyreWounds,
    /// How many Reinforcements a player may bring in during one Breather.
    #[serde(rename = "rest.reinforcement-slots")]
    pub reinforcements: ReinforcementPace,
    /// Which opponents can be Attacked, targeted and Roared.
    #[serde(rename = "multi.reach")]
    pub reach: Reach,
    /// The Wave after which a tie is capped.
    #[serde(rename = "end.wave-cap")]
    pub wave_cap: Whole<4, 100>,
    /// The Actions after which a Wave is cut short.
    #[serde(rename = "end.action-cap")]
    pub action_cap: Whole<1, 10_000>,
    /// The seats that are asked even when they have no choice: `none`, `all`, or names such as `red blue`.
    #[serde(rename = "info.live-play")]
    #[schemars(with = "String")]
    pub never_skipped: SeatList,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cover: CoverDamage::default(),
            rage: RageOnDeath::default(),
            patron: PatronScore::default(),
            pyre: PyreWounds::default(),
            reinforcements: ReinforcementPace::default(),
            reach: Reach::default(),
            wave_cap: Whole(10),
            action_cap: Whole(500),
            never_skipped: SeatList(Seats::NONE),
        }
    }
}

named!(CoverDamage { Deals = "deals", DealsNone = "deals-none" });
named!(RageOnDeath { Always = "always", Survivor = "survivor-only" });
named!(PatronScore { Printed = "printed", Discounted = "discounted" });
named!(PyreWounds { Wounds = "wounds", Life = "printed-life" });
named!(ReinforcementPace { Any = "any", One = "one" });
named!(Reach { Anybody = "anybody", Neighbours = "neighbours" });

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct SeatList(pub Seats);

impl TryFrom<String> for SeatList {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bits = |word: &str| match (word, SEAT_NAMES.iter().position(|name| *name == word)) {
            (_, Some(seat)) => Ok(1 << seat),
            ("all", _) => Ok((1 << SEAT_NAMES.len()) - 1),
            ("none" | "", _) => Ok(0),
            _ => Err(format!(
                "there is no seat `{word}`; {}",
                advice(word, SEAT_NAMES.into_iter().chain(["all", "none"]))
            )),
        };
        text.split([' ', ','])
            .try_fold(0, |all, word| Ok(all | bits(word)?))
            .map(|all| Self(Seats(all)))
    }
}

impl From<SeatList> for String {
    fn from(list: SeatList) -> Self {
        let names: Vec<_> = list.0.iter().map(|seat| SEAT_NAMES[usize::from(seat)]).collect();
        if names.is_empty() { "none".into() } else { names.join(" ") }
    }
}
