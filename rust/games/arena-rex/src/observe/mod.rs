//! A view as numbers: the blocks of the tensor, and what goes in each. Lengths are in inches.

mod arena;
mod cards;
mod pending;

use lanista_core::observe::{Layout, Viewer};
use lanista_core::{Observe, View, observation};

use self::arena::{Cohort, Figure, Match, Obstacle, Zone};
pub use self::cards::Sheets;
use self::pending::{Asked, Blow, InProgress, Roles, Step, Tactic, Usable};
use crate::ArenaRex;
use crate::content::{MAX_BOXES, MAX_TACTICS, MAX_TERRAIN, MAX_ZONES};
use crate::model::{MAX_MODELS, Side};
use crate::notation::ids;

/// How many of the abilities that could answer a question are described.
const USABLE: usize = 8;

observation! {
    /// Who is looking. Red is seat 0 and Blue seat 1.
    viewer: Viewer,
    /// The scenario, the rim and the turn. Lengths are in inches throughout, with x east and y
    /// north of the arena's centre.
    turn: Match,
    /// The question that is asked, whoever is to answer it.
    question: Asked,
    /// The innermost attack in progress.
    attack: Blow,
    /// The innermost ability in progress.
    in_progress: InProgress,
    /// The viewer's cohort, then the other.
    cohorts: Cohort[2],
    /// Red's 14 places, Blue's 14 and the 4 living hazards, as in the action ids. Zero if there is
    /// none, or it is defeated.
    models: Figure[MAX_MODELS],
    /// The arena's terrain, and then Damnatio's pillar.
    terrain: Obstacle[MAX_TERRAIN + 1],
    /// The Duel Zones, and then Damnatio's zone.
    zones: Zone[MAX_ZONES + 1],
    /// The boxes of the attacker's damage tree, or else of the activating model's.
    tree: Step[MAX_BOXES],
    /// The viewer's Tactics.
    tactics: Tactic[MAX_TACTICS],
    /// The first abilities that could answer the question, whether or not they can be paid for.
    usable: Usable[USABLE],
}

impl Observe for ArenaRex {
    const LAYOUT_VERSION: u32 = 1;
    const OBSERVATION_SIZE: usize = Blocks::SIZE;

    fn observe(&self, view: &View<Self>, out: &mut [f32]) {
        let (state, mut out) = (&view.known, Blocks::of(out));
        let (look, me) = (self.look(state), Side::from_index(view.seat.into()));
        let (roles, attack) = (Roles::of(look), state.work.attacks.last());

        Viewer::of(out.viewer.only(), self, view);
        Match::write(out.turn.only(), look, me);
        for (at, side) in [me, !me].into_iter().enumerate() {
            Cohort::write(out.cohorts.row(at), look, side);
        }
        for model in (state.in_play | state.in_reserve).iter() {
            Figure::write(out.models.row(model.index()), look, model, me, &roles);
        }
        for (id, hazard, shape) in look.terrain() {
            Obstacle::write(out.terrain.row(id.0.into()), hazard, &shape);
        }
        for (at, zone) in look.zones().enumerate() {
            Zone::write(out.zones.row(at), look, &zone, me);
        }
        for (number, tactic) in look.tactics(me).enumerate() {
            Tactic::write(out.tactics.row(number), look, number, tactic.power, me);
        }

        if let Some(model) = attack.map(|it| it.attacker).or(state.work.turn.activating) {
            let tree = &look.stage(model).tree;
            for (number, kind) in tree.all() {
                Step::write(out.tree.row(number.into()), tree, number, kind, attack);
            }
        }
        if let Some(attack) = attack {
            Blow::write(out.attack.only(), look, attack, me);
        }
        if let Some(frame) = state.work.frames.last() {
            InProgress::write(out.in_progress.only(), look, frame, me);
        }
        if let Some(question) = state.question() {
            Asked::write(out.question.only(), look, question, &roles);
            let mut rows = 0..USABLE;
            look.each_usable(question, |model, slot, id| {
                if let Some(row) = rows.next() {
                    Usable::write(out.usable.row(row), look, model, slot, id);
                }
            });
        }
    }

    fn layout() -> Layout {
        let actions = ids::describe().into_iter().chain(ids::describe_menus()).collect();
        Layout::new(Self::LAYOUT_VERSION, Blocks::describe(), actions)
    }
}
