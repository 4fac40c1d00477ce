//! Agents, exact odds and the batch runner, for any game.

mod agent;
mod batch;
mod digest;
pub mod draw;
mod lineup;
pub mod odds;
pub mod search;
mod tally;
mod threads;

pub use agent::{Agent, Kind};
pub use batch::{Batch, Record, Worker};
pub use lineup::Lineup;
pub use tally::Tally;
