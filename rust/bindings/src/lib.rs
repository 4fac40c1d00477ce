//! `lanista._engine`, the private extension module. Structured data crosses as JSON text.

mod actions;
mod erased;
mod errors;
mod game;
mod matches;
mod rl;
mod runs;

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::actions::{Action, Actions};
    #[pymodule_export]
    use crate::errors::{Faulty, Illegal, Misrolled, Unreadable};
    #[pymodule_export]
    use crate::game::{Draw, Game, Position, advice, describe, game_ids, glosses, nearest};
    #[pymodule_export]
    use crate::matches::{Agent, Match, View, agent_names};
    #[pymodule_export]
    use crate::rl::tensors::{layout, mask, observation, play_id, seat_rewards};
    #[pymodule_export]
    use crate::rl::{tree::Node, vector::Vector};
    #[pymodule_export]
    use crate::runs::Run;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::errors::silence_panics();
        module.add("IS_CHECKED", cfg!(debug_assertions))?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
