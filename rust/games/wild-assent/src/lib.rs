//! Wild Assent's Arena mode: two troupes of Gladiators, with facing, on a square grid.
//!
//! Questions about a state are methods of [`Look`], and changes to it are methods of [`Play`]. Both
//! are spread over the files in `rules/`, a chapter of the rulebook each, and in `ability/`.

mod ability;
mod action;
mod content;
mod event;
mod invariants;
mod judge;
mod ledger;
mod notation;
mod observe;
mod pieces;
mod question;
mod rules;
mod state;
mod step;
mod unit;

use lanista_core::{Game, Illegal, Rng, Seat, Status, Table, View};

use crate::ability::{Power, PowerId};
use crate::action::Action;
use crate::content::{Card, CardId, Format, Options};
use crate::event::Event;
use crate::state::State;
use crate::step::Step;
use crate::unit::Unit;

/// Compiled content, setup and options.
pub struct WildAssent {
    /// Every card of the pool, since a position may name any of them.
    cards: Vec<Card>,
    powers: Vec<Power>,
    /// The names of unique tokens, sorted.
    tokens: Vec<String>,
    format: Format,
    options: Options,
    cones: rules::Cones,
    odds: judge::Odds,
    sheets: observe::Sheets,
}

/// A state to ask questions of.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a WildAssent,
    state: &'a State,
}

/// A state being changed.
struct Play<'a> {
    game: &'a WildAssent,
    state: &'a mut State,
    table: &'a mut Table<Event>,
}

impl WildAssent {
    #[inline]
    fn card(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id.0)]
    }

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
    #[inline]
    fn card_of(self, unit: Unit) -> &'a Card {
        self.game.card(self.state[unit].card)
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

impl Game for WildAssent {
    type State = State;
    type Action = Action;
    type Event = Event;

    fn seats(&self) -> u8 {
        2 * self.format.players
    }

    fn team(&self, seat: Seat) -> u8 {
        seat % 2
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
        let look = self.look(state);
        match state.end {
            Some(end) => Status::Over(look.outcome(end)),
            None => Status::Decide(look.seat_of(look.decider())),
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

    /// The deck has no order to hide: each card is drawn at random from the rest (`match.hidden`).
    fn hide(&self, _: &mut View<Self>) {}

    #[inline]
    fn has_secrets(&self, _: &State) -> bool {
        false
    }

    fn sample(&self, view: &View<Self>, _: &mut Rng) -> State {
        view.known
    }
}
