//! Arena Rex: two cohorts on round bases, in an arena with no grid.
//!
//! Questions about a state are methods of [`Look`], and changes to it are methods of [`Play`]. Both
//! are spread over the files in `rules/`, a chapter of the rulebook each, and in `ability/`. `menu/`
//! picks the points that agents are offered, and limits nobody.

mod ability;
mod action;
mod content;
mod event;
mod invariants;
mod judge;
mod menu;
mod model;
mod notation;
mod observe;
mod question;
mod refusals;
mod rules;
mod state;
mod step;

use lanista_core::{Game, Illegal, Rng, Status, Table, View};

use crate::ability::{Power, PowerId};
use crate::action::Action;
use crate::content::{Arena, Card, CardId, Format, Library, Options, Stage};
use crate::event::Event;
use crate::model::{Model, Side};
use crate::state::State;
use crate::step::Step;

/// Compiled content, setup and options.
pub struct ArenaRex {
    library: Library,
    arena: Arena,
    format: Format,
    options: Options,
    sheets: observe::Sheets,
}

/// A state to ask questions of.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a ArenaRex,
    state: &'a State,
}

/// A state being changed.
struct Play<'a> {
    game: &'a ArenaRex,
    state: &'a mut State,
    table: &'a mut Table<Event>,
}

impl ArenaRex {
    #[inline]
    fn card(&self, id: CardId) -> &Card {
        &self.library.cards[usize::from(id.0)]
    }

    #[inline]
    fn power(&self, id: PowerId) -> &Power {
        &self.library.powers[usize::from(id.0)]
    }

    #[inline]
    fn look<'a>(&'a self, state: &'a State) -> Look<'a> {
        Look { game: self, state }
    }
}

impl<'a> Look<'a> {
    #[inline]
    fn card(self, model: Model) -> &'a Card {
        self.game.card(self.state[model].card)
    }

    /// `stage.cards`
    #[inline]
    fn stage(self, model: Model) -> &'a Stage {
        &self.card(model).stages[usize::from(self.state[model].stage)]
    }
}

impl Play<'_> {
    #[inline]
    fn look(&self) -> Look<'_> {
        self.game.look(self.state)
    }

    #[inline]
    fn then<const K: usize>(&mut self, steps: [Step; K]) {
        self.state.work.steps.then(steps);
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        self.table.emit(event);
    }
}

impl Game for ArenaRex {
    type State = State;
    type Action = Action;
    type Event = Event;

    fn seats(&self) -> u8 {
        2
    }

    fn start(&self, table: &mut Table<Event>) -> State {
        let mut state = self.mustered();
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
        match state.work.end {
            Some(end) => Status::Over(self.look(state).outcome(end)),
            None => Status::Decide(self.look(state).decider().seat()),
        }
    }

    #[inline]
    fn legal(&self, state: &State, out: &mut Vec<Action>) {
        self.look(state).legal(out);
    }

    #[inline]
    fn is_open(&self, state: &State) -> bool {
        state.question().is_some_and(|question| question.takes_a_point())
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Illegal> {
        self.look(state).check(&action)
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action, table: &mut Table<Event>) {
        let mut play = Play { game: self, state, table };
        play.answer(&action);
        play.run();
    }

    fn invariants(&self, state: &State) -> Result<(), Illegal> {
        self.look(state).invariants()
    }

    /// `end.hidden`
    fn hide(&self, view: &mut View<Self>) {
        let viewer = Side::from_index(view.seat.into());
        if let Some(side) = self.look(&view.known).secret_duelist(viewer) {
            view.known[side].duelist = None;
        }
    }

    #[inline]
    fn has_secrets(&self, state: &State) -> bool {
        Side::BOTH.into_iter().any(|side| self.look(state).secret_duelist(side).is_some())
    }

    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> State {
        let (look, mut state) = (self.look(&view.known), view.known);
        if let Some(side) = look.secret_duelist(Side::from_index(view.seat.into())) {
            let choices = look.possible_duelists(side);
            state[side].duelist = choices.iter().nth(rng.below(choices.len().into()) as usize);
        }
        state
    }
}
