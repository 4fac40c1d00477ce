//! What a player can say.

use lanista_core::grid::{Cell, Direction};

use crate::ability::Slot;
use crate::model::{Model, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// By its place among those on offer.
    Discipline(u8),
    Terrain(Cell),
    Edge(Direction),
    /// Deploys, summons or places a model.
    Place(Cell),
    /// Favor for the crowd roll.
    Pay(u8),
    /// A row of the spell card from 0, or [`crate::rules::FALLBACK_ROW`].
    Spell(u8),
    Activate(Model),
    EndTurn,
    Move(Cell),
    /// Takes the model's Action.
    Act(Target),
    /// Spends the model's Action to end statuses.
    Recover,
    /// Ends an activation, or the placing of terrain.
    Finish,
    Use(Slot),
    Accept,
    /// Declines an ability, an optional part of one, or a move that one offers.
    Skip,
    Choose(Model),
    Push(Direction),
    /// A die, by its place in the roll from 0.
    Reroll(u8),
}
