//! The rules of a game, as agents and runners see them.

use std::fmt::Debug;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::{Rng, Table};

/// A place at the table, counted from 0.
pub type Seat = u8;

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(pub u8);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    /// The most seats that a game may have.
    pub const MAX: usize = 6;

    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat)
    }

    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..Self::MAX as Seat).filter(move |&seat| self.contains(seat))
    }
}

/// How a match ended. A cap is a limit of ours, never a result of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Won,
    Drawn,
    Capped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub ending: Ending,
    pub winners: Seats,
    /// The seats of the team that had the first turn.
    pub first: Seats,
    /// The round in which the match ended.
    pub rounds: u16,
    /// The id of the rule that ended it.
    pub rule: &'static str,
    /// The ability that would not stop, for [`crate::Notation::card_of`] to name.
    pub looping: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Decide(Seat),
    Over(Outcome),
}

/// Why an action is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} ({rule})")]
pub struct Illegal {
    pub rule: &'static str,
    pub reason: &'static str,
}

/// Refuses an action, citing `rule`, unless `allowed`.
#[inline]
pub fn require(allowed: bool, rule: &'static str, reason: &'static str) -> Result<(), Illegal> {
    if allowed { Ok(()) } else { Err(Illegal { rule, reason }) }
}

/// What one seat may know: the state with every secret of the others blanked.
pub struct View<G: Game> {
    pub seat: Seat,
    pub known: G::State,
}

/// A whole state, held so that it can itself be lent as a view while it has no secrets.
pub struct World<G: Game>(View<G>);

impl<G: Game> World<G> {
    #[inline]
    pub fn new(state: G::State) -> Self {
        Self(View { seat: 0, known: state })
    }

    #[inline]
    pub fn state(&self) -> &G::State {
        &self.0.known
    }

    #[inline]
    pub fn state_mut(&mut self) -> &mut G::State {
        &mut self.0.known
    }

    /// Shows `then` the view of a seat, and the whole state.
    #[inline]
    pub fn show<T>(
        &mut self,
        game: &G,
        seat: Seat,
        then: impl FnOnce(&View<G>, &G::State) -> T,
    ) -> T {
        self.0.seat = seat;
        let mut copy;
        let view = if game.has_secrets(self.state()) {
            copy = View { seat, known: *self.state() };
            game.hide(&mut copy);
            &copy
        } else {
            &self.0
        };
        then(view, self.state())
    }
}

/// Compiled content, setup and options, with the rules that act on them.
pub trait Game: Sized + Send + Sync + 'static {
    /// Of fixed size: indices, and no pointers, strings or random generator.
    type State: Copy + Eq + Hash + Debug + Send + Sync + 'static;
    type Action: Copy + Eq + Debug + Send + Sync;
    type Event: Copy + Debug + Send + Sync;

    fn seats(&self) -> u8;

    /// Teams are numbered from 0 with no gaps. Unless a game says otherwise, each seat is its own.
    fn team(&self, seat: Seat) -> u8 {
        seat
    }

    fn teams(&self) -> u8 {
        (0..self.seats()).map(|seat| self.team(seat) + 1).max().unwrap_or(1)
    }

    fn start(&self, table: &mut Table<Self::Event>) -> Self::State;

    /// Runs on to the next decision from a position that has just been read.
    fn resume(&self, state: &mut Self::State, table: &mut Table<Self::Event>);

    fn status(&self, state: &Self::State) -> Status;

    /// Appends the legal actions in a fixed order: at least one, until the match is over.
    fn legal(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// Whether the decision is asked even if it lists one action: because it is of a point on the
    /// table, and the list is only a menu, or because its seat is never to be skipped.
    fn is_open(&self, _state: &Self::State) -> bool {
        false
    }

    /// Accepts all that [`Game::legal`] lists. Of the actions that have an id, it accepts no other.
    fn check(&self, state: &Self::State, action: Self::Action) -> Result<(), Illegal>;

    /// Plays a legal action and runs on to the next decision, which may have a single option.
    /// [`crate::flow`] takes those.
    fn apply(&self, state: &mut Self::State, action: Self::Action, table: &mut Table<Self::Event>);

    /// What the rules keep true at every decision and at the end. A build with debug assertions
    /// checks it at each, in [`crate::flow`]. It must not allocate.
    fn invariants(&self, state: &Self::State) -> Result<(), Illegal>;

    /// Blanks all that the view's seat may not know.
    fn hide(&self, view: &mut View<Self>);

    fn view(&self, state: &Self::State, seat: Seat) -> View<Self> {
        let mut view = View { seat, known: *state };
        self.hide(&mut view);
        view
    }

    /// False promises that [`Game::hide`] would change nothing, which spares agents a copy.
    fn has_secrets(&self, _state: &Self::State) -> bool {
        true
    }

    /// A whole state that could lie behind `view`. It has nothing else to go on, so it cannot leak.
    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> Self::State;
}

/// Picks one of the legal actions, by its place among them.
pub type Policy<G> = fn(&G, &View<G>, &[<G as Game>::Action]) -> usize;

/// How a search tells decisions apart in a game of hidden hands, where a rival seldom knows the same
/// in two worlds.
pub struct Pooling<G: Game> {
    /// Differs between decisions of different kinds.
    pub kind_of: fn(&G::State) -> u8,
    /// Whether it passes or declines, which is always worth a try.
    pub is_idle: fn(G::Action) -> bool,
}

/// A game's rules of thumb for playing well.
pub trait Judge: Game {
    /// Appends one rating for each action; higher is better. Ratings compare only within one call.
    fn rate(&self, view: &View<Self>, actions: &[Self::Action], out: &mut Vec<i32>);

    /// Changes whenever a new turn begins, in the sense that suits a search: a stretch of play at
    /// whose start [`Judge::weigh`] can be trusted.
    fn turn(&self, state: &Self::State) -> u64;

    /// How many turns a search of this many simulations sees begin before it weighs the state.
    fn horizon(budget: u32) -> u32;

    /// Whether a search should play on from here, past its horizon, since the end tells more than
    /// [`Judge::weigh`] could.
    fn is_nearly_over(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether a search that began at `root` should weigh `state`, though it is short of its horizon.
    fn is_at_a_break(&self, _root: &Self::State, _state: &Self::State, _budget: u32) -> bool {
        false
    }

    /// How much of an agent's budget the decision in this state is worth.
    fn effort(&self, _state: &Self::State, budget: u32) -> u32 {
        budget
    }

    /// If given, a search learns from the actions that led to a decision, and not from what is known there.
    const POOLING: Option<Pooling<Self>> = None;

    /// A search needs this many times the usual evidence to overrule [`Judge::rate`].
    const TRUST: i64 = 1;

    /// Tells `add` the name, weight and amount of each thing that bears on a team's chances. Its odds
    /// against another team double for each 65,536 that it leads by in the sum of weight times amount.
    ///
    /// The weights are fitted to played matches by `benches/weights.py`.
    fn weigh(&self, state: &Self::State, team: u8, add: impl FnMut(&'static str, i32, i32));

    /// The rulebook's own enemy AI, if it prints one.
    const PRINTED: Option<Policy<Self>> = None;
}
