//! A view as numbers, for reinforcement learning.
//!
//! A game declares tables with [`features!`](crate::features), where each line gives both a name and
//! its value, and lays them end to end with [`observation!`](crate::observation). The tensor and its
//! [`Layout`] come from those same lines.
//!
//! ```
//! use lanista_core::{features, observation};
//!
//! features! {
//!     Fighter(health: u8, is_mine: bool) {
//!         flag("mine") => is_mine,
//!         number("health", 20) => health,
//!     }
//! }
//! observation! {
//!     /// Each place for a fighter.
//!     fighters: Fighter[2],
//! }
//!
//! let mut out = [0.0; Blocks::SIZE];
//! Fighter::write(Blocks::of(&mut out).fighters.row(1), 5, true);
//! assert_eq!(out, [0.0, 0.0, 1.0, 0.25]);
//! assert_eq!(Blocks::describe()[0].features, ["mine", "health / 20"]);
//! ```

mod abilities;
mod feature;
mod layout;
mod macros;
mod rows;

pub use abilities::{Grammar, effects, typical};
pub use feature::{Feature, Features, Kinds, Number, Pen, place_of};
pub use layout::{ActionBlock, Layout, ObservationBlock};
pub use rows::{Row, Rows, Sheet};

use crate::grid::Direction;
use crate::{Game, Seat, Seats, Status, View};

pub trait Observe: Game {
    /// Covers the layouts of the observation and of the action ids together.
    const LAYOUT_VERSION: u32;

    /// The same whatever the content, setup and options.
    const OBSERVATION_SIZE: usize;

    /// `out` is [`Self::OBSERVATION_SIZE`] long, and zeroed by the caller. Every value is from -1
    /// to 1. This allocates nothing, and reads nothing that the view's seat may not know.
    fn observe(&self, view: &View<Self>, out: &mut [f32]);

    fn layout() -> Layout;
}

/// Labels for the four directions, by their place in [`Direction::ALL`].
pub const DIRECTIONS: [&str; 4] = {
    let [north, east, south, west] = Direction::ALL;
    [north.name(), east.name(), south.name(), west.name()]
};

/// Labels for up to 16 things that are only counted off, from 0.
pub const fn numbered(count: usize) -> &'static [&'static str] {
    const NUMBERS: &[&str] =
        &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
    NUMBERS.split_at(count).0
}

crate::features! {
    /// Who is looking. Every game's observation starts with this.
    pub Viewer(seat: Seat, team: u8, status: Status) {
        one_of("seat", numbered(Seats::MAX)) => usize::from(seat),
        one_of("team", numbered(Seats::MAX)) => usize::from(team),
        flag("to decide") => status == Status::Decide(seat),
        flag("match over") => matches!(status, Status::Over(_)),
        flag("has won") => matches!(status, Status::Over(end) if end.winners.contains(seat)),
    }
}

impl Viewer {
    #[inline]
    pub fn of<G: Game>(row: Row<'_, Self>, game: &G, view: &View<G>) {
        Self::write(row, view.seat, game.team(view.seat), game.status(&view.known));
    }
}
