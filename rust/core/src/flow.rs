//! Moving from one real decision to the next. A decision with one option is taken, not asked.

use crate::{Game, Table};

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
