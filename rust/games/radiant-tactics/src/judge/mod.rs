//! The two agents: the rulebook's enemy AI, and rules of thumb for playing well.

mod bench;
mod greedy;
mod printed;

use lanista_core::{Judge, Policy, View};

use crate::RadiantTactics;
use crate::action::Action;
use crate::state::State;
use crate::unit::{Side, Units};

impl Judge for RadiantTactics {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        greedy::rate(self.look(&view.known), actions, out);
    }

    fn turn(&self, state: &State) -> u64 {
        let begun = Units::ALL.such_that(|unit| state[unit].activated).len();
        u64::from(state.turn) << 8 | u64::from(begun)
    }

    fn horizon(_budget: u32) -> u32 {
        4
    }

    fn is_nearly_over(&self, state: &State) -> bool {
        self.look(state).is_near_the_count()
    }

    /// Its ratings are worked out from the odds, and its dice are wild.
    const TRUST: i64 = 2;

    fn weigh(&self, state: &State, team: u8, add: impl FnMut(&'static str, i32, i32)) {
        self.look(state).weigh([Side::Red, Side::Blue][usize::from(team)], add);
    }

    const PRINTED: Option<Policy<Self>> =
        Some(|game, view, actions| printed::choose(game.look(&view.known), actions));
}
