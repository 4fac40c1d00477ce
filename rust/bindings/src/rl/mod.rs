//! What `lanista.rl` is built on: tensors, many matches in step, and a tree with chance nodes.

mod node;
mod slot;
pub mod tensors;
pub mod tree;
pub mod vector;
mod workers;

use std::sync::Arc;

use lanista_core::{Ending, Game, Playable, Seat, Seats, Status};
use serde_json::{Value, json};

use self::node::{AnyNode, Node};
use self::slot::{AnySlot, Seating, Slot};
use crate::erased::{AnyState, state_of};

#[derive(Clone, Copy)]
pub struct Sizes {
    pub observation: usize,
    pub actions: usize,
    pub seats: usize,
}

/// A game, as a learner meets it.
pub trait AnyEnvironment {
    fn layout(&self) -> Value;
    fn sizes(&self) -> Sizes;
    fn slot(self: Arc<Self>, position: Option<&AnyState>, seating: Seating) -> Box<dyn AnySlot>;
    fn root(self: Arc<Self>, position: Option<&AnyState>) -> Box<dyn AnyNode>;
}

impl<G: Playable> AnyEnvironment for G {
    fn layout(&self) -> Value {
        json!(<G as lanista_core::Observe>::layout())
    }

    fn sizes(&self) -> Sizes {
        Sizes {
            observation: G::OBSERVATION_SIZE,
            actions: G::ACTION_IDS as usize,
            seats: self.seats().into(),
        }
    }

    fn slot(self: Arc<Self>, position: Option<&AnyState>, seating: Seating) -> Box<dyn AnySlot> {
        Box::new(Slot::new(self, position.map(state_of::<G>), seating))
    }

    fn root(self: Arc<Self>, position: Option<&AnyState>) -> Box<dyn AnyNode> {
        Box::new(Node::root(self, position.map(state_of::<G>)))
    }
}

/// 1 for each seat of the team that won and -1 for the others. Otherwise, and until then, 0.
fn rewards<G: Game>(game: &G, state: &G::State) -> [f32; Seats::MAX] {
    let mut rewards = [0.0; Seats::MAX];
    if let Status::Over(outcome) = game.status(state)
        && outcome.ending == Ending::Won
    {
        let won = |seat: Seat| outcome.winners.iter().any(|it| game.team(it) == game.team(seat));
        for (seat, reward) in (0..game.seats()).zip(&mut rewards) {
            *reward = if won(seat) { 1.0 } else { -1.0 };
        }
    }
    rewards
}
