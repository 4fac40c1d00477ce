//! The one place where a game's types are erased.

mod decision;
mod draw;
mod matches;

use std::any::Any;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use lanista_agents::{Batch, Kind, Lineup, Record};
use lanista_core::content::Faults;
use lanista_core::history::Match;
use lanista_core::{Playable, Rng, Table};
use serde_json::{Value, json};

pub use self::decision::AnyDecision;
pub use self::draw::{AnyDraw, new_draw};
pub use self::matches::{AnyMatch, Refusal};
use crate::rl::AnyEnvironment;

/// A state of the game that read it.
pub type AnyState = Arc<dyn Any + Send + Sync>;

pub enum Dice {
    Seeded(Rng),
    Taped(Vec<u8>),
}

pub struct Plan<'a> {
    pub position: Option<&'a AnyState>,
    pub kinds: &'a [Kind],
    pub lineup: Lineup,
    pub seed: u64,
    pub jobs: usize,
}

pub trait AnyGame: AnyEnvironment + Send + Sync {
    fn facts(&self, position: Option<&AnyState>) -> Value;
    fn card_of(&self, ability: u16) -> &str;
    fn restage(&self, setup: &Value) -> Option<Result<Arc<dyn AnyGame>, Faults>>;
    fn suits(&self, agent: Kind) -> bool;
    fn lineup(&self, agents: usize) -> Option<Lineup>;
    fn read_position(&self, position: &Value) -> Result<AnyState, Faults>;
    fn new_match(self: Arc<Self>, position: Option<&AnyState>, dice: Dice) -> Box<dyn AnyMatch>;
    fn run(
        &self,
        plan: &Plan<'_>,
        numbers: Range<u64>,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> io::Result<Vec<Record>>;
}

pub fn state_of<G: Playable>(position: &AnyState) -> Arc<G::State> {
    position.clone().downcast().expect("a position belongs to the game that read it")
}

impl<G: Playable> AnyGame for G {
    fn facts(&self, position: Option<&AnyState>) -> Value {
        let seats = || 0..self.seats();
        json!({
            "seats": seats().map(|seat| self.seat_name(seat)).collect::<Vec<_>>(),
            "teams": seats().map(|seat| self.team(seat)).collect::<Vec<_>>(),
            "options": self.options(),
            "cards_in_use": self.cards_in_use(position.map(state_of::<G>).as_deref()),
        })
    }

    fn card_of(&self, ability: u16) -> &str {
        G::card_of(self, ability)
    }

    fn restage(&self, setup: &Value) -> Option<Result<Arc<dyn AnyGame>, Faults>> {
        Some(G::restage(self, setup)?.map(|game| Arc::new(game) as _))
    }

    fn suits(&self, agent: Kind) -> bool {
        agent.can_play::<G>()
    }

    fn lineup(&self, agents: usize) -> Option<Lineup> {
        Lineup::new(self, agents)
    }

    fn read_position(&self, position: &Value) -> Result<AnyState, Faults> {
        Ok(Arc::new(G::read_position(self, position)?))
    }

    fn new_match(self: Arc<Self>, position: Option<&AnyState>, dice: Dice) -> Box<dyn AnyMatch> {
        let table = match dice {
            Dice::Seeded(rng) => Table::new(rng),
            Dice::Taped(results) => Table::taped(results),
        };
        Box::new(Match::new(self, position.map(state_of::<G>), table))
    }

    fn run(
        &self,
        plan: &Plan<'_>,
        numbers: Range<u64>,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> io::Result<Vec<Record>> {
        let (position, &Plan { kinds, lineup, seed, jobs, .. }) =
            (plan.position.map(state_of::<G>), plan);
        Batch { game: self, position: position.as_deref(), kinds, lineup, seed }
            .run(numbers, jobs, go_on)
    }
}
