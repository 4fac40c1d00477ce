//! Rules of thumb.

use lanista_core::{Judge, View};

use crate::RadiantTactics;
use crate::action::Action;

impl Judge for RadiantTactics {
    fn rate(&self, _: &View<Self>, actions: &[Action], out: &mut Vec<i32>) {
        out.extend(actions.iter().map(|action| i32::from(matches!(action, Action::Attack(_)))));
    }
}
