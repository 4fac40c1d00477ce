//! What a player can say.

use lanista_core::grid::{Cell, Direction};

use crate::pieces::Obstacle;
use crate::unit::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A card, by its place in the pool that is being drafted.
    Pick(u8),
    /// One player of a team: who takes a card, or who goes first.
    Player(u8),
    /// A bit for each of the Assent's five Skill cards that is taken.
    Skills(u8),
    /// The Creature that is next in the line, by its place among the side's picks.
    Next(u8),
    Obstacle(Obstacle),
    /// The field for an obstacle, or for a Gladiator that is deployed, summoned or placed.
    Place(Cell),
    /// A bit for each of the sorted Momentum dice. Of equal dice, the first ones are named.
    Reroll(u16),
    Move(Cell),
    /// Ends a move, or turns on the spot.
    Face(Direction),
    /// With the default attack, or with the weapon in Equipment slot 1 or 2.
    Attack {
        target: Unit,
        weapon: u8,
    },
    /// The Active Skill in this slot.
    Use(u8),
    Finish,
    /// Who is deployed, takes a Momentum die, activates among Summons, or is chosen by an ability.
    Choose(Unit),
    Accept,
    /// Declines whatever is offered.
    Skip,
}
