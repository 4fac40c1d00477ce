//! Abilities: the words for them, their checks at load, and how they resolve.

mod frame;
mod meaning;
mod power;
mod resolve;
mod scope;
mod triggers;
mod words;

pub use frame::{Frame, Outcome};
pub use meaning::{Cost, Duration, Effect, Filter, Heading, Moment, Period, RollKind, Spot, Stat};
pub use power::{Aim, Power, PowerId, Role};
pub use triggers::{Cause, MAX_ABILITIES, Slot, Slots};
pub use words::Words;
