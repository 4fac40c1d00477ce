//! A view as numbers: the blocks of the tensor, and what goes in each.

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, features, observation};

use crate::ArenaRex;
use crate::model::{MAX_MODELS, Model};
use crate::notation::ids;
use crate::state::State;

features! {
    Figure(state: &State, unit: Model) {
        flag("in play") => true,
        number("x", 508_000) => state[unit].at.x,
        number("y", 508_000) => state[unit].at.y,
        number("marked", 20) => state[unit].marked,
    }
}

observation! {
    /// Who is looking.
    viewer: Viewer,
    /// Those in play, in the order of the action ids.
    units: Figure[MAX_MODELS],
}

impl Observe for ArenaRex {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, mut out) = (&view.known, Blocks::of(out));
        Viewer::of(out.viewer.only(), self, view);
        for unit in state.in_play.iter() {
            Figure::write(out.units.row(unit.index()), state, unit);
        }
    }

    fn layout() -> Layout {
        Layout::new(
            Self::LAYOUT_VERSION,
            Blocks::describe(),
            ids::describe().into_iter().chain(ids::describe_menus()).collect(),
        )
    }
}
