//! A view as numbers: the blocks of the tensor, and what goes in each.

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, features, observation};

use crate::RadiantTactics;
use crate::notation::ids;
use crate::state::State;
use crate::unit::Unit;

features! {
    Figure(state: &State, unit: Unit) {
        flag("in play") => true,
        cell("at") => state[unit].at,
        flag("activated") => state[unit].activated,
    }
}

observation! {
    /// Who is looking.
    viewer: Viewer,
    /// Those in play, in the order of the action ids.
    units: Figure[Unit::COUNT],
}

impl Observe for RadiantTactics {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, mut out) = (&view.known, Blocks::of(out));
        Viewer::of(out.viewer.only(), self, view);
        for unit in state.standing.iter() {
            Figure::write(out.units.row(unit.index()), state, unit);
        }
    }

    fn layout() -> Layout {
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), ids::describe())
    }
}
