//! Abilities, passives and Tactics: what their words mean, and carrying them out.

mod checks;
mod frame;
mod meaning;
mod power;
mod resolve;
mod scope;
mod standing;
mod triggers;
mod words;

pub use frame::{Frame, Waiting};
pub use meaning::{
    Cost, Counter, Effect, Filter, Hooks, Moment, Period, Span, Stat, Test, Trigger, Until, Word,
};
pub use power::{Power, PowerId, Price, Role, mentions};
pub use words::Words;
