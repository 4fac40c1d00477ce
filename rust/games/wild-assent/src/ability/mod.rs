//! Skills and card text: the words for them, their checks at load, and how they resolve.

mod checks;
mod frame;
mod meaning;
mod power;
mod resolve;
mod scope;
mod triggers;
mod words;

pub use frame::Frame;
pub use meaning::{Cost, Counter, Effect, Filter, HOOKS, Moment, Period, ROLLED_FACES, Span, Stat};
pub use power::{Power, PowerId, Role};
pub use resolve::Reading;
pub use words::Words;
