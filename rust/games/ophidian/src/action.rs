//! What a player can do. A card that is out of play goes by the index of its first copy in its pile.

use crate::state::Field;
use crate::thing::Thing;

/// The highest X that can be chosen.
pub const MAX_X: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pass,
    /// Declines a Response, a cover, a Roar, a Shield or an optional part.
    Skip,
    Accept,
    Roar,
    Shield,
    /// Ends a player's Promote step.
    End,
    /// For the card that is being asked about, in Regenerate or Maintain.
    Keep,
    Drop,
    Place(Field),
    X(u8),
    Reinforce(u8),
    Advance(Thing),
    Retreat(Thing),
    Attack(Thing),
    /// The target of an Attack, a host, or whatever a cost or an effect is for.
    Choose(Thing),
    Intercept(Thing),
    Protect(Thing),
    Promote(Thing),
    Use(Thing, u8),
    Play(u8),
    Discard(u8),
    Bottom(u8),
    Take(u8),
}
