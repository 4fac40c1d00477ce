//! Card text: what its words mean, and carrying it out.

mod checks;
mod costs;
mod effects;
mod frame;
mod meaning;
mod news;
mod power;
mod resolve;
mod scope;
mod standing;
mod words;

pub use checks::check_x;
pub use frame::{Frame, Happening, Stage, Waiting};
pub use meaning::{
    Cost, Counter, DamageKind, Destination, Effect, Filter, Hooks, Moment, Period, Right, Source,
    Span, Stat, Test, Trigger, Until,
};
pub use power::{Form, Power, PowerId, Role};
pub use words::Words;
