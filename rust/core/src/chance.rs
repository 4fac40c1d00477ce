//! Chance made explicit. Rules roll inline, so to see a roll coming we rerun them on a copy of the
//! state with a tape, and note the first request past its end.

use crate::{Game, Request, Table, TapeFault, flow};

/// Where an action stands after some results of chance.
pub enum Branch<S> {
    /// The next decision, or the end.
    Settled(S),
    /// Chance has more to say.
    Asks(Request),
}

/// Plays `action` on a copy of `state`, with `results` as the first answers of chance.
pub fn branch<G: Game>(
    game: &G,
    state: &G::State,
    action: G::Action,
    results: &[u8],
) -> Result<Branch<G::State>, TapeFault> {
    let (mut state, mut table) = (*state, Table::taped(results.to_vec()));
    flow::play(game, &mut state, action, &mut table, &mut Vec::new());
    match table.fault() {
        None => Ok(Branch::Settled(state)),
        Some(TapeFault::RanOut(request)) => Ok(Branch::Asks(request)),
        Some(fault) => Err(fault),
    }
}

/// What a state that is run a step at a time comes to next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Part of carrying an action out.
    Step,
    /// A choice on the way.
    Question,
    /// Nothing is being carried out: the turn goes on.
    Rest,
    Over,
}

/// [`Game::apply`] taken apart. Exact odds merge the lines that meet between two steps, and stop
/// where an attack does, before the turn rolls on to other dice.
pub trait Stepwise: Game {
    fn next(&self, state: &Self::State) -> Next;

    /// Plays a legal action, and no step after it.
    fn answer(&self, state: &mut Self::State, action: Self::Action, table: &mut Table<Self::Event>);

    /// Only at a [`Next::Step`].
    fn step(&self, state: &mut Self::State, table: &mut Table<Self::Event>);
}
