//! The ability language of Radiant Tactics: its words, and what they do in a battle.

mod checks;
mod effects;
mod frame;
mod meaning;
mod power;
mod resolve;
mod scope;
mod shaping;
pub mod standing;
mod statuses;
mod triggers;
mod words;

pub use checks::{Role, compile};
pub use frame::{Frame, Source};
pub use meaning::{
    Amount, Buffs, Cost, Effect, Moment, Moments, Period, Proviso, Script, Shaping, Test, Value,
    Words,
};
pub use power::{Holding, Power, PowerId};
pub use statuses::{Gift, Status, Until};
pub use triggers::Signal;
