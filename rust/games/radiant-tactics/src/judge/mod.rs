//! The two agents: the rulebook's enemy AI, and rules of thumb for playing well.

mod bench;
mod greedy;
mod printed;

use lanista_core::{Judge, Policy, View};

use crate::RadiantTactics;
use crate::action::Action;

impl Judge for RadiantTactics {
    fn rate(&self, view: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        greedy::rate(self.look(&view.known), actions, out);
    }

    const PRINTED: Option<Policy<Self>> =
        Some(|game, view, actions| printed::choose(game.look(&view.known), actions));
}
