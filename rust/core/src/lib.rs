//! What every lanista game is built from. This crate knows no game.
//!
//! A game implements five traits: [`Game`] (the rules), [`Load`] (content in), [`Notation`] (text,
//! ids, scenes and positions out), [`Observe`] (a view as numbers) and [`Judge`] (what a sensible
//! player prefers).

pub mod ability;
pub mod chance;
pub mod content;
pub mod flow;
mod game;
pub mod grid;
pub mod hint;
pub mod history;
mod named;
pub mod notation;
pub mod observe;
pub mod plane;
mod rng;
pub mod scene;
mod set;
mod steps;
mod table;

pub use content::Load;
pub use game::{Ending, Game, Illegal, Judge, Outcome, Policy, Seat, Seats, Status, View, require};
pub use notation::{Notation, Report, Unreadable};
pub use observe::Observe;
pub use rng::{Rng, Stream};
pub use set::bits;
pub use steps::Steps;
pub use table::{Request, Table, TapeFault};

/// A game with all its parts, ready to be registered.
pub trait Playable: Game + Load + Notation + Observe + Judge {}

impl<G: Game + Load + Notation + Observe + Judge> Playable for G {}
