//! The rulebook, a chapter to a file.

mod activation;
mod combat;
mod crowd;
mod damage;
mod dice;
mod forced_movement;
mod movement;
mod selection;
mod setup;
mod stats;
mod statuses;
mod summoning;
mod targeting;
mod turn;
mod winning;

pub use selection::FALLBACK_ROW;
pub use setup::check_layout;
pub use stats::Versus;
