//! A card or an ability in progress, news, and an ability that waits. Saves hold them by name.

use lanista_core::{Seat, named};
use serde::{Deserialize, Serialize};

use super::{DamageKind, Moment, PowerId};
use crate::content::CardId;
use crate::thing::{Thing, Things};

named!(Stage { Declaring = "declaring", Declared = "declared", Cancelled = "cancelled", Resolving = "resolving" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub ability: PowerId,
    /// Who makes its choices (`info.chooser`).
    pub seat: Seat,
    pub stage: Stage,
    /// The card that is being played, until it is in play or Discarded, and its owner.
    pub card: Option<CardId>,
    pub owner: Seat,
    /// The card in play that has the ability.
    pub carrier: Option<Thing>,
    /// The carrier, or the host that it grants the ability to.
    pub this: Option<Thing>,
    /// Where a Pump that is being played will go.
    pub host: Option<Thing>,
    /// What set it off.
    pub news: Option<Happening>,
    pub chosen: Option<Thing>,
    pub earlier: Option<Thing>,
    pub x: u8,
    pub has_picked_x: bool,
    pub rolled: u8,
    /// Whether it is played without its Play Cost.
    pub is_free: bool,
    /// The index of the clause that comes next.
    pub next: u8,
    /// Those whom the last clause has still to reach, and its amount.
    pub targets: Things,
    pub value: i8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Happening {
    pub moment: Moment,
    pub subject: Thing,
    /// What did it, or what it was done to.
    pub other: Option<Thing>,
    pub card: Option<CardId>,
    pub kind: DamageKind,
    pub amount: u8,
}

impl Happening {
    #[inline]
    pub fn new(moment: Moment, subject: Thing) -> Self {
        Self { moment, subject, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Waiting {
    pub piece: Thing,
    pub slot: u8,
    /// The index of the news that set it off; for a Response, of the first in its window.
    pub news: u8,
}
