//! The rulebook, a chapter to a file.

mod activation;
mod attack;
mod deck;
mod draft;
mod health;
mod knockback;
mod loadout;
mod momentum;
mod movement;
mod placement;
mod round;
mod sight;
mod stats;
mod statuses;
mod summons;
mod victory;

pub use attack::Attack;
pub use draft::{STAGES, slots_hold};
pub use knockback::push_step;
pub use movement::Reach;
pub use sight::{Cones, in_arc};
pub use stats::Versus;
