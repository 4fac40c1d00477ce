//! The wizard duel: two Wizards and their Minions on a square grid.
//!
//! Questions about a state are methods of [`Look`], and changes to it are methods of [`Play`]. Both
//! are spread over the files in `rules/`, a chapter of the rulebook each, and in `ability/`.

mod ability;
mod action;
mod content;
mod event;
mod invariants;
mod judge;
mod model;
mod notation;
mod observe;
mod rules;
mod state;
mod step;

use lanista_core::grid::Cells;
use lanista_core::{Game, Illegal, Rng, Status, Table, View};

use crate::ability::{Power, PowerId};
use crate::action::Action;
use crate::content::{Discipline, Options, Profile, Seating, StatusOrigin};
use crate::event::Event;
use crate::model::{Model, Side};
use crate::state::State;
use crate::step::Step;

/// Compiled content, setup and options.
pub struct WizardDuel {
    columns: u8,
    rows: u8,
    board: Cells,
    preset_terrain: Cells,
    /// How many pieces Player 1 may add to the preset.
    pieces: u8,
    /// Player 1, if the players have agreed on one.
    player_one: Option<Side>,
    seating: [Seating; 2],
    disciplines: Vec<Discipline>,
    /// The spell card; `None` is the Discipline Spell.
    spell_rows: [Option<PowerId>; 6],
    /// The spell that can always be picked.
    fallback: PowerId,
    crowd_rows: Vec<PowerId>,
    powers: Vec<Power>,
    status_origins: Vec<StatusOrigin>,
    /// A bit for each stat that any card in use can change.
    changeable: u32,
    options: Options,
    cards_in_use: Vec<String>,
    sheets: observe::Sheets,
}

/// A state to ask questions of.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a WizardDuel,
    state: &'a State,
}

/// A state being changed.
struct Play<'a> {
    game: &'a WizardDuel,
    state: &'a mut State,
    table: &'a mut Table<Event>,
}

impl WizardDuel {
    #[inline]
    fn power(&self, id: PowerId) -> &Power {
        &self.powers[usize::from(id.0)]
    }

    #[inline]
    fn look<'a>(&'a self, state: &'a State) -> Look<'a> {
        Look { game: self, state }
    }
}

impl<'a> Look<'a> {
    /// Until a side has picked, it has no model in play and any Discipline will do.
    #[inline]
    fn discipline(self, side: Side) -> &'a Discipline {
        &self.game.disciplines[usize::from(self.state[side].discipline.unwrap_or(0))]
    }

    #[inline]
    fn profile(self, model: Model) -> &'a Profile {
        &self.discipline(model.owner()).profiles[usize::from(!model.is_wizard())]
    }
}

impl Play<'_> {
    #[inline]
    fn look(&self) -> Look<'_> {
        self.game.look(self.state)
    }

    #[inline]
    fn then<const K: usize>(&mut self, steps: [Step; K]) {
        self.state.steps.then(steps);
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        self.table.emit(event);
    }
}

impl Game for WizardDuel {
    type State = State;
    type Action = Action;
    type Event = Event;

    fn seats(&self) -> u8 {
        2
    }

    fn start(&self, table: &mut Table<Event>) -> State {
        let mut state = State::default();
        let mut play = Play { game: self, state: &mut state, table };
        play.begin_setup();
        play.run();
        state
    }

    fn resume(&self, state: &mut State, table: &mut Table<Event>) {
        Play { game: self, state, table }.run();
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        match state.end {
            Some(end) => Status::Over(self.look(state).outcome(end)),
            None => Status::Decide(self.look(state).decider().seat()),
        }
    }

    #[inline]
    fn legal(&self, state: &State, out: &mut Vec<Action>) {
        self.look(state).legal(out);
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        self.look(state).check(action)
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        let mut play = Play { game: self, state, table };
        play.answer(action);
        play.run();
    }

    fn invariants(&self, state: &State) -> Result<(), Illegal> {
        self.look(state).invariants()
    }

    fn hide(&self, view: &mut View<Self>) {
        if self.look(&view.known).red_pick_is_secret() && view.seat != Side::Red.seat() {
            view.known[Side::Red].discipline = None;
        }
    }

    #[inline]
    fn has_secrets(&self, state: &State) -> bool {
        self.look(state).red_pick_is_secret()
    }

    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> State {
        let mut state = view.known;
        if self.look(&state).red_pick_is_secret() {
            let guess = || rng.below(self.disciplines.len() as u32) as u8;
            state[Side::Red].discipline.get_or_insert_with(guess);
        }
        state
    }
}
