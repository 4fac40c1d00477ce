//! Ophidian 2360: a card game of Gladiators for two to four players, with hidden hands.
//!
//! Questions about a state are methods of [`Look`], and changes to it are methods of [`Play`]. Both
//! are spread over the files in `rules/` and in `ability/`. All that a seat may not know lies in
//! [`piles::Held`] cards, which `secrets.rs` blanks and deals out again.

mod ability;
mod action;
mod content;
mod event;
mod invariants;
mod judge;
mod notation;
mod observe;
mod piles;
mod question;
mod refusals;
mod rules;
mod secrets;
mod state;
mod step;
mod thing;

use lanista_core::{Game, Illegal, Rng, Seat, Status, Table, View};

use crate::ability::{Power, PowerId};
use crate::action::Action;
use crate::content::{Card, CardId, Deck, Face, Library, Options};
use crate::event::Event;
use crate::state::State;
use crate::step::Step;
use crate::thing::Thing;

/// Compiled content, setup and options.
pub struct Ophidian {
    library: Library,
    /// One for each seat.
    decks: Vec<Deck>,
    options: Options,
    sheets: observe::Sheets,
}

/// A state to ask questions of.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a Ophidian,
    state: &'a State,
}

/// A state being changed.
struct Play<'a> {
    game: &'a Ophidian,
    state: &'a mut State,
    table: &'a mut Table<Event>,
}

impl Ophidian {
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
    /// Those who are out too.
    fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        0..self.game.decks.len() as Seat
    }

    #[inline]
    fn card(self, piece: Thing) -> &'a Card {
        self.game.card(self.state[piece].card)
    }

    /// The side of a card in play that is showing.
    #[inline]
    fn face(self, piece: Thing) -> &'a Face {
        &self.card(piece).faces[usize::from(self.state[piece].face)]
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

    /// The event is made only if there is a log to keep it.
    #[inline]
    fn emit(&mut self, event: impl FnOnce(Look<'_>) -> Event) {
        if self.table.is_logged() {
            self.table.emit(event(self.look()));
        }
    }
}

impl Game for Ophidian {
    type State = State;
    type Action = Action;
    type Event = Event;

    fn seats(&self) -> u8 {
        self.decks.len() as u8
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
        match (state.work.end, state.question()) {
            (Some(end), _) => Status::Over(self.look(state).outcome(end)),
            (None, asked) => Status::Decide(asked.map_or(state.momentum, |(seat, _)| seat)),
        }
    }

    #[inline]
    fn legal(&self, state: &State, out: &mut Vec<Action>) {
        self.look(state).legal(out);
    }

    /// `info.live-play`
    #[inline]
    fn is_open(&self, state: &State) -> bool {
        state.question().is_some_and(|(seat, _)| self.options.never_skipped.0.contains(seat))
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
        view.known.hide_from(view.seat);
    }

    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> State {
        self.deal_secrets(&view.known, view.seat, rng)
    }
}
