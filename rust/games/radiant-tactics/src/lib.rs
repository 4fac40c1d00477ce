//! Radiant Tactics: two squads fight for a capture zone over three turns of initiative phases.
//!
//! Questions about a state are methods of [`Look`], and changes to it are methods of [`Play`]. Both
//! are spread over the files in `rules/`, a chapter of the rulebook each, and in `ability/`.
//!
//! Three mechanisms carry the cards. A [`stat::Stat`] is any number or keyword that the rules read,
//! summed from cards, conditions and statuses. A [`sequence::Blow`] is one attack, which weapon
//! lines and triggers shape before it is saved. A [`work::Work`] is anything kept up over phases.

mod ability;
mod action;
mod content;
mod event;
mod figure;
mod invariants;
mod judge;
mod notation;
mod observe;
mod question;
mod refusals;
mod rules;
mod sequence;
mod stat;
mod state;
mod step;
mod terms;
mod unit;
mod work;

use std::sync::Arc;

use lanista_core::{Game, Illegal, Rng, Status, Table, View};

use crate::action::Action;
use crate::content::{Kit, Library, Map, Options, Setup, Terms};
use crate::event::Event;
use crate::figure::Slot;
use crate::stat::Stats;
use crate::state::State;
use crate::step::Step;
use crate::unit::Unit;

/// One battle: the cards, and what the setup makes of them.
pub struct RadiantTactics {
    library: Arc<Library>,
    map: Map,
    terms: Terms,
    /// As it was given, for staging it again with other squads.
    setup: Setup,
    options: Options,
    /// One for each unit of the setup, then one for each kind of unit that can be summoned.
    kits: Vec<Kit>,
    /// The stats that some kit changes for other units.
    auras: Stats,
    /// For each kit.
    readings: Vec<[ability::standing::Reading; stat::Stat::COUNT]>,
    /// The moments that some kit hears when they are about another unit.
    overheard: ability::Moments,
    deployed: State,
    cards_in_use: Vec<String>,
    sheets: observe::KitSheets,
}

/// A state to ask questions of.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a RadiantTactics,
    state: &'a State,
    /// The spell that the question is about, if any.
    spell: Option<Slot>,
    /// Whether a Will save that is no part of an attack is against magic.
    magic: bool,
    /// How many stats are being worked out, one for another.
    depth: u8,
}

/// A state being changed.
struct Play<'a> {
    game: &'a RadiantTactics,
    state: &'a mut State,
    table: &'a mut Table<Event>,
}

impl RadiantTactics {
    #[inline]
    fn look<'a>(&'a self, state: &'a State) -> Look<'a> {
        Look { game: self, state, spell: None, magic: false, depth: 0 }
    }
}

impl<'a> Look<'a> {
    #[inline]
    fn kit(self, unit: Unit) -> &'a Kit {
        &self.game.kits[usize::from(self.state[unit].kit)]
    }

    #[inline]
    fn library(self) -> &'a Library {
        &self.game.library
    }
}

impl<'a> Play<'a> {
    #[inline]
    fn look(&self) -> Look<'_> {
        self.game.look(self.state)
    }

    #[inline]
    fn kit(&self, unit: Unit) -> &'a Kit {
        &self.game.kits[usize::from(self.state[unit].kit)]
    }

    #[inline]
    fn library(&self) -> &'a Library {
        &self.game.library
    }

    #[inline]
    fn then<const K: usize>(&mut self, steps: [Step; K]) {
        if self.state.steps.room() < K {
            return self.overflow();
        }
        self.state.steps.then(steps);
    }

    #[inline]
    fn emit(&mut self, event: Event) {
        self.table.emit(event);
    }

    /// Logs that `unit` does something that needs no numbers to tell.
    #[inline]
    fn note(&mut self, unit: Unit, does: &'static str, rule: &'static str) {
        self.emit(Event::Note { unit, does, rule });
    }
}

impl Game for RadiantTactics {
    type State = State;
    type Action = Action;
    type Event = Event;

    fn seats(&self) -> u8 {
        2
    }

    fn start(&self, table: &mut Table<Event>) -> State {
        let mut state = self.deployed;
        let mut play = Play { game: self, state: &mut state, table };
        play.begin_battle();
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
        self.look(state).each_action(&mut |action| out.push(action));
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

    /// `info.open`
    fn hide(&self, _: &mut View<Self>) {}

    #[inline]
    fn has_secrets(&self, _: &State) -> bool {
        false
    }

    fn sample(&self, view: &View<Self>, _: &mut Rng) -> State {
        view.known
    }
}
