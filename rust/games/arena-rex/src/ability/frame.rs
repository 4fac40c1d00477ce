//! An ability in progress, and one that waits its turn. Saves hold both by name.

use serde::{Deserialize, Serialize};

use super::PowerId;
use crate::model::{Model, Models, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub ability: PowerId,
    /// The index of the clause that comes next.
    pub next: u8,
    pub this: Option<Model>,
    /// Who makes its choices, and whose allies `ally` means.
    pub side: Side,
    pub it: Option<Model>,
    pub chosen: Option<Model>,
    pub rolled: u8,
    /// Its place among the side's Tactics, if it is one.
    pub tactic: Option<u8>,
    /// Those whom the last clause has still to reach, and its amount.
    pub targets: Models,
    pub value: i8,
    /// Those that it has pushed, for living hazards to notice once it is over.
    pub pushed: Models,
}

impl Frame {
    #[inline]
    pub fn new(ability: PowerId, this: Option<Model>, side: Side) -> Self {
        Self { ability, this, side, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Waiting {
    pub model: Model,
    /// The Stage that the model was on, since its slots are that card's.
    pub stage: u8,
    pub slot: u8,
    pub it: Model,
}
