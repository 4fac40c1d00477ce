//! Moving from one real decision to the next. A decision with one option is taken, not asked.

use crate::{Ending, Game, Seats, Status, Table};

/// Takes every forced decision. Leaves the next one's actions in `legal`, or none if the match is over.
#[inline]
pub fn settle<G: Game>(
    game: &G,
    state: &mut G::State,
    table: &mut Table<G::Event>,
    legal: &mut Vec<G::Action>,
) {
    loop {
        legal.clear();
        game.legal(state, legal);
        if cfg!(debug_assertions) {
            assert_sound(game, state, legal);
        }
        match legal[..] {
            [only] if !game.is_open(state) => game.apply(state, only, table),
            _ => return,
        }
    }
}

/// The first real decision of a match, from its start or from a position.
pub fn begin<G: Game>(
    game: &G,
    position: Option<&G::State>,
    table: &mut Table<G::Event>,
    legal: &mut Vec<G::Action>,
) -> G::State {
    let mut state = position.copied().unwrap_or_else(|| game.start(table));
    game.resume(&mut state, table);
    settle(game, &mut state, table, legal);
    state
}

/// Plays a legal action, then [`settle`]s.
#[inline]
pub fn play<G: Game>(
    game: &G,
    state: &mut G::State,
    action: G::Action,
    table: &mut Table<G::Event>,
    legal: &mut Vec<G::Action>,
) {
    game.apply(state, action, table);
    settle(game, state, table, legal);
}

fn assert_sound<G: Game>(game: &G, state: &G::State, legal: &[G::Action]) {
    if let Err(broken) = game.invariants(state) {
        panic!("broken invariant: {broken}");
    }
    match game.status(state) {
        Status::Decide(seat) => {
            assert!(seat < game.seats(), "a seat that is not at the table is to decide");
            assert!(!legal.is_empty(), "stuck: the match goes on, and nothing is legal");
        }
        Status::Over(outcome) => {
            assert!(legal.is_empty(), "the match is over, and something is legal");
            let has_winners = outcome.winners != Seats::NONE;
            assert_eq!(has_winners, outcome.ending == Ending::Won, "only a win has winners");
        }
    }
}
