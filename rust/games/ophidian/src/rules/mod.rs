//! The rules, a chapter to a file.

mod attack;
mod breather;
mod damage;
mod fetching;
mod momentum;
mod playing;
mod setup;
mod winning;
mod zones;

pub use attack::Attack;
pub use momentum::Deed;
pub use winning::LAST_WAVE;
