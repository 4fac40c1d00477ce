//! Agents and the batch runner, for any game.

mod agent;
mod batch;
mod lineup;
pub mod search;
mod tally;

pub use agent::{Agent, Kind};
pub use batch::{Batch, Record, Worker};
pub use lineup::Lineup;
pub use tally::Tally;
