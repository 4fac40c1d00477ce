//! Everything that changes in a match.

use std::ops::{Index, IndexMut};

use lanista_core::Steps;
use lanista_core::ability::MAX_DICE;
use lanista_core::grid::{Cell, Cells, Direction};
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::ability::{Frame, PowerId, Slots, Stat};
use crate::model::{Model, Models, Side};
use crate::step::Step;

/// The most statuses on one model. Content that could give it more is refused.
pub const MAX_STATUSES: usize = 16;
/// The most abilities that can be in progress, one inside another.
pub const MAX_FRAMES: usize = 10;
pub const MAX_STEPS: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub terrain: Cells,
    pub in_play: Models,
    /// Where each model stands, or last stood.
    pub at: [Cell; 8],
    pub health: [u8; 8],
    /// Those that have had their activation this turn, or are having it.
    pub activated: Models,
    /// Those that the other player is controlling.
    pub controlled: Models,
    pub players: [Player; 2],
    pub player_one: Side,
    pub active: Side,
    /// The game turn; 0 during set-up.
    pub turn: u16,
    pub phase: Phase,
    /// This turn's spell.
    pub spell: Option<PowerId>,
    /// The abilities spent, by [`crate::ability::Period`].
    pub used: [Slots; 3],
    /// How many abilities and Actions have begun this turn.
    pub begun: u8,
    /// The dice on the table: a roll, and the roll that opposes it.
    pub rolls: [Roll; 2],
    pub harm: Harm,
    pub end: Option<End>,
    pub steps: Steps<Step, MAX_STEPS>,
    /// The abilities in progress, innermost last.
    pub frames: ArrayVec<[Frame; MAX_FRAMES]>,
    pub statuses: [ArrayVec<[Status; MAX_STATUSES]>; 8],
}

const _: () = assert!(size_of::<State>() <= 1440);

impl State {
    #[inline]
    pub fn at(&self, model: Model) -> Cell {
        self.at[model as usize]
    }

    #[inline]
    pub fn health(&self, model: Model) -> u8 {
        self.health[model as usize]
    }

    #[inline]
    pub fn statuses(&self, model: Model) -> &[Status] {
        &self.statuses[model as usize]
    }

    /// The models in play that fight for `side` at present.
    #[inline]
    pub fn team(&self, side: Side) -> Models {
        (side.models() ^ self.controlled) & self.in_play
    }

    /// The side that `model` fights for at present.
    #[inline]
    pub fn side_of(&self, model: Model) -> Side {
        if self.controlled.contains(model) { model.owner().other() } else { model.owner() }
    }

    #[inline]
    pub fn enemies_of(&self, model: Model) -> Models {
        self.team(self.side_of(model).other())
    }

    pub fn model_at(&self, cell: Cell) -> Option<Model> {
        self.in_play.iter().find(|&model| self.at(model) == cell)
    }

    /// The innermost ability in progress.
    #[inline]
    pub fn frame(&self) -> &Frame {
        self.frames.last().expect("a step of an ability has its frame")
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a step of an ability has its frame")
    }
}

impl Index<Side> for State {
    type Output = Player;

    fn index(&self, side: Side) -> &Player {
        &self.players[side as usize]
    }
}

impl IndexMut<Side> for State {
    fn index_mut(&mut self, side: Side) -> &mut Player {
        &mut self.players[side as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Player {
    pub discipline: Option<u8>,
    pub favor: u16,
    pub edge: Option<Direction>,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    #[default]
    SetUp,
    Start,
    Selection,
    Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Unconscious,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    WonBy(Side),
    BothFell,
    TurnCap,
    /// Abilities kept setting each other off, and this one was next.
    Loop {
        ability: PowerId,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Status {
    /// The clause that gave it, as an index of the game's status origins.
    pub origin: u8,
    pub stat: Stat,
    pub value: i8,
    /// How many more player turns must end for it to lapse; 0 if it lasts.
    pub turns: u8,
    /// How many must end before it takes effect.
    pub wait: u8,
}

/// Every die is a D6; a D3 is halved when it is read.
pub type Dice = ArrayVec<[u8; MAX_DICE]>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Roll {
    pub dice: Dice,
    /// What abilities have added after seeing it.
    pub bonus: i8,
}

/// Damage that has been worked out and waits to land together (`resolve.together`).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Harm {
    pub victims: Models,
    /// Those among them for whom there is more than splash.
    pub struck: Models,
    pub damage: [u8; 8],
    pub splash: [u8; 8],
}
