//! Rules of thumb.

use crate::Look;
use crate::action::Action;

pub fn rate(_: Look<'_>, actions: &[Action], out: &mut Vec<i32>) {
    out.extend(actions.iter().map(|action| i32::from(matches!(action, Action::Attack(_)))));
}
