//! An ability in progress.

use serde::{Deserialize, Serialize};

use super::PowerId;
use crate::model::{Model, Models, Side, Target};

/// How an Action came through its opposed roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    #[default]
    Plain,
    Doubled,
    Reflected,
}

/// Saves hold this by name, so a change here is a change of format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub ability: PowerId,
    /// The index of the clause that comes next.
    pub next: u8,
    /// Whether that clause's dice are on the table.
    pub dice_ready: bool,
    pub this: Model,
    /// Who `your` and `ally` refer to.
    pub side: Side,
    pub target: Target,
    pub attacker: Option<Model>,
    pub it: Option<Model>,
    pub chosen: Option<Model>,
    /// The Minions removed since it began, whose places others may have taken.
    pub gone: Models,
    /// The number that came with its [`super::Cause`].
    pub number: u8,
    pub rolled: u8,
    pub outcome: Outcome,
}

impl Frame {
    #[inline]
    pub fn new(ability: PowerId, this: Model, side: Side, target: Target) -> Self {
        Self { ability, this, side, target, ..Self::default() }
    }

    /// Who decides where a model goes, or what it does under control (`resolve.reflection`).
    pub fn mover_of(&self, model: Option<Model>) -> Side {
        let reflected = self.outcome == Outcome::Reflected && model == Some(self.this);
        if reflected { self.side.other() } else { self.side }
    }

    /// Which of the rolls on the table this ability answers.
    pub fn roll_index(&self) -> usize {
        usize::from(self.number == 1)
    }
}
