//! The one place where a game's types are erased.

use std::any::Any;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use lanista_agents::{Agent, Batch, Kind, Lineup, Record};
use lanista_core::content::Faults;
use lanista_core::history::{Decision, Entry, Match};
use lanista_core::notation::Query;
use lanista_core::scene::Scene;
use lanista_core::{Illegal, Playable, Rng, Seat, Status, Table, TapeFault, Unreadable, View};
use serde_json::{Value, json};

/// A state of the game that read it.
pub type AnyState = Arc<dyn Any + Send + Sync>;

pub enum Dice {
    Seeded(Rng),
    Taped(Vec<u8>),
}

pub enum Refusal {
    Unreadable(Unreadable),
    Illegal(Illegal),
}

pub struct Plan<'a> {
    pub position: Option<&'a AnyState>,
    pub kinds: &'a [Kind],
    pub lineup: Lineup,
    pub seed: u64,
    pub jobs: usize,
}

pub trait AnyGame: Send + Sync {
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

fn state_of<G: Playable>(position: &AnyState) -> Arc<G::State> {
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

pub trait AnyMatch: Send + Sync {
    fn copy(&self) -> Box<dyn AnyMatch>;
    fn now(&self) -> Arc<dyn AnyDecision>;
    fn status(&self) -> Status;
    fn decisions(&self) -> usize;
    fn play_text(&mut self, text: &str) -> Result<(), Refusal>;
    /// Plays an action that was listed for `listed`, which need not be the present decision.
    fn play_listed(&mut self, listed: &Arc<dyn AnyDecision>, index: usize) -> Result<(), Refusal>;
    /// Lets each seat's agent play, until a seat that has none must decide.
    fn play_on(&mut self, agents: &mut [Option<Agent>]);
    fn entries(&self, first: usize, scenes: bool) -> Vec<Entry>;
    fn position(&self) -> Value;
    fn rng(&self) -> &Rng;
    fn tape(&self) -> (Option<TapeFault>, &[u8]);
}

impl<G: Playable> AnyMatch for Match<G> {
    fn copy(&self) -> Box<dyn AnyMatch> {
        Box::new(self.clone())
    }

    fn now(&self) -> Arc<dyn AnyDecision> {
        Match::now(self).clone()
    }

    fn status(&self) -> Status {
        self.now().game.status(&self.now().state)
    }

    fn decisions(&self) -> usize {
        Match::decisions(self)
    }

    fn play_text(&mut self, text: &str) -> Result<(), Refusal> {
        let action =
            self.now().game.parse_action(&self.now().state, text).map_err(Refusal::Unreadable)?;
        self.play(action).map_err(Refusal::Illegal)
    }

    fn play_listed(&mut self, listed: &Arc<dyn AnyDecision>, index: usize) -> Result<(), Refusal> {
        if std::ptr::addr_eq(Arc::as_ptr(listed), Arc::as_ptr(self.now())) {
            return self.play(self.now().legal[index]).map_err(Refusal::Illegal);
        }
        // Typed text has short forms, and an old action must not be taken for one of them.
        let (text, now) = (listed.text(index), self.now());
        let action = now.game.parse_action(&now.state, &text).map_err(Refusal::Unreadable)?;
        if now.legal.contains(&action) && now.game.action_text(&now.state, action) != text {
            return Err(Refusal::Unreadable(Unreadable("it was listed for another moment".into())));
        }
        self.play(action).map_err(Refusal::Illegal)
    }

    fn play_on(&mut self, agents: &mut [Option<Agent>]) {
        Match::play_on(self, |game, state, seat, legal| {
            let agent = agents.get_mut(usize::from(seat))?.as_mut()?;
            Some(agent.choose(game, || game.view(state, seat), legal))
        });
    }

    fn entries(&self, first: usize, scenes: bool) -> Vec<Entry> {
        Match::entries(self, first, scenes)
    }

    fn position(&self) -> Value {
        self.now().game.write_position(&self.now().state)
    }

    fn rng(&self) -> &Rng {
        self.table().rng()
    }

    fn tape(&self) -> (Option<TapeFault>, &[u8]) {
        (self.table().fault(), self.table().spare())
    }
}

/// A state at rest. Only the actions, and what a given seat may know, can be read from it.
pub trait AnyDecision: Send + Sync {
    fn game(&self) -> &dyn AnyGame;
    fn count(&self) -> usize;
    fn text(&self, index: usize) -> String;
    fn note(&self, index: usize) -> String;
    fn id(&self, index: usize) -> u32;
    /// `None` unless `seat` is to decide.
    fn choose(&self, agent: &mut Agent, seat: Seat) -> Option<usize>;
    fn position(&self, seat: Seat) -> Value;
    fn scene(&self, seat: Seat) -> Scene;
    fn prompt(&self, seat: Seat) -> String;
    fn query(&self, seat: Seat, query: Query<'_>) -> Result<Value, String>;
}

fn view<G: Playable>(decision: &Decision<G>, seat: Seat) -> View<G> {
    decision.game.view(&decision.state, seat)
}

impl<G: Playable> AnyDecision for Decision<G> {
    fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    fn count(&self) -> usize {
        self.legal.len()
    }

    fn text(&self, index: usize) -> String {
        self.game.action_text(&self.state, self.legal[index])
    }

    fn note(&self, index: usize) -> String {
        self.game.action_note(&self.state, self.legal[index])
    }

    fn id(&self, index: usize) -> u32 {
        G::action_id(self.legal[index])
    }

    fn choose(&self, agent: &mut Agent, seat: Seat) -> Option<usize> {
        let asked = self.game.status(&self.state) == Status::Decide(seat);
        asked.then(|| agent.choose(&*self.game, || view(self, seat), &self.legal))
    }

    fn position(&self, seat: Seat) -> Value {
        self.game.write_position(&view(self, seat).known)
    }

    fn scene(&self, seat: Seat) -> Scene {
        self.game.scene(&view(self, seat).known)
    }

    fn query(&self, seat: Seat, query: Query<'_>) -> Result<Value, String> {
        self.game.query(&view(self, seat).known, query)
    }

    fn prompt(&self, seat: Seat) -> String {
        match self.game.status(&self.state) {
            Status::Decide(decider) if decider != seat => String::new(),
            _ => self.game.prompt(&view(self, seat).known),
        }
    }
}
