//! What every lanista game is built from. This crate knows no game.
//!
//! A game implements seven traits: [`Game`] (the rules), [`Load`] (content in), [`Notation`] (text,
//! ids, scenes and positions out), [`Observe`] (a view as numbers), [`Judge`] (what a sensible
//! player prefers), [`Muster`] (random rosters) and [`Stepwise`] (an attack, a step at a time).

pub mod ability;
pub mod chance;
pub mod content;
pub mod flow;
mod game;
pub mod grid;
pub mod hand;
pub mod hint;
pub mod history;
pub mod muster;
mod named;
pub mod notation;
pub mod observe;
pub mod plane;
mod rng;
pub mod scene;
mod set;
mod sparse;
mod steps;
mod table;

pub use chance::{Next, Stepwise};
pub use content::Load;
pub use game::{
    Ending, Game, Illegal, Judge, Outcome, Policy, Pooling, Seat, Seats, Status, View, World,
    require,
};
pub use muster::Muster;
pub use notation::{Notation, Report, Unreadable};
pub use observe::Observe;
pub use rng::{Rng, Stream};
pub use set::bits;
pub use sparse::{Sparse, Vacant};
pub use steps::Steps;
pub use table::{Request, Table, TapeFault};

/// A game with all its parts, ready to be registered.
pub trait Playable: Game + Load + Notation + Observe + Judge + Muster + Stepwise {}

impl<G: Game + Load + Notation + Observe + Judge + Muster + Stepwise> Playable for G {}
