//! A decision in any game.

use std::sync::Arc;

use lanista_agents::Agent;
use lanista_agents::odds::Reckoning;
use lanista_agents::search::{Analysis, Search};
use lanista_core::history::{Decision, Match};
use lanista_core::notation::{Parts, Query, Survey};
use lanista_core::scene::Scene;
use lanista_core::{Next, Playable, Rng, Seat, Status, View};
use serde_json::{Value, json};

use super::{AnyGame, AnyMatch};
use crate::errors::GoOn;
use crate::rl::tensors::Tensors;

/// A state at rest. Only the actions, and what a given seat may know, can be read from it.
pub trait AnyDecision: Tensors + Send + Sync {
    fn game(&self) -> &dyn AnyGame;
    fn count(&self) -> usize;
    fn text(&self, index: usize) -> String;
    fn note(&self, index: usize) -> String;
    fn parts(&self, index: usize) -> Parts;
    fn id(&self, index: usize) -> u32;
    /// `None` unless `seat` is to decide.
    fn choose(
        &self,
        agent: &mut Agent,
        seat: Seat,
        among: Option<&[usize]>,
        go_on: GoOn<'_>,
    ) -> Option<usize>;
    fn analyse(&self, seat: Seat, budget: u32, rng: &mut Rng, go_on: GoOn<'_>) -> Analysis;
    /// The seat's chances after each action, or with none as play goes on. `None` if one is illegal.
    fn compare(
        &self,
        seat: Seat,
        actions: &[String],
        worlds: u32,
        rng: &mut Rng,
        go_on: GoOn<'_>,
    ) -> Option<Vec<i32>>;
    /// The name, weight and amount of each thing that a search weighs for the seat's team.
    fn weigh(&self, seat: Seat) -> Vec<(&'static str, i32, i32)>;
    /// What the rules of thumb make of each legal action.
    fn ratings(&self, seat: Seat) -> Vec<i32>;
    fn turn(&self) -> u64;
    /// Unlike the rest, it goes by the whole state. `None` unless the action is legal, and begins something or aims it.
    fn odds(&self, action: &str, preferred: &[String], seed: u64, go_on: GoOn<'_>)
    -> Option<Value>;
    fn position(&self, seat: Seat) -> Value;
    fn scene(&self, seat: Seat) -> Scene;
    fn survey(&self, seat: Seat) -> Survey;
    fn prompt(&self, seat: Seat) -> String;
    fn query(&self, seat: Seat, query: Query<'_>) -> Result<Value, String>;
    /// A match that could lie behind the seat's view, with its game.
    fn sample(&self, seat: Seat, seed: u64) -> (Arc<dyn AnyGame>, Box<dyn AnyMatch>);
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

    fn parts(&self, index: usize) -> Parts {
        self.game.action_parts(&self.state, self.legal[index])
    }

    fn id(&self, index: usize) -> u32 {
        G::action_id(self.legal[index])
    }

    fn choose(
        &self,
        agent: &mut Agent,
        seat: Seat,
        among: Option<&[usize]>,
        go_on: GoOn<'_>,
    ) -> Option<usize> {
        let asked = self.game.status(&self.state) == Status::Decide(seat);
        asked.then(|| agent.think(&*self.game, &view(self, seat), &self.legal, among, go_on))
    }

    fn analyse(&self, seat: Seat, budget: u32, rng: &mut Rng, go_on: GoOn<'_>) -> Analysis {
        let asked = self.game.status(&self.state) == Status::Decide(seat);
        let actions = if asked { &self.legal[..] } else { &[] };
        Search { game: &*self.game, view: &view(self, seat), actions, budget, go_on }.analyse(rng)
    }

    fn compare(
        &self,
        seat: Seat,
        actions: &[String],
        worlds: u32,
        rng: &mut Rng,
        go_on: GoOn<'_>,
    ) -> Option<Vec<i32>> {
        let (game, state) = (&*self.game, &self.state);
        let asked = game.status(state) == Status::Decide(seat);
        let read = |text: &String| {
            game.parse_action(state, text).ok().filter(|&it| asked && game.check(state, it).is_ok())
        };
        let actions: Vec<_> = actions.iter().map(read).collect::<Option<_>>()?;
        Some(
            Search { game, view: &view(self, seat), actions: &actions, budget: worlds, go_on }
                .compare(rng),
        )
    }

    fn weigh(&self, seat: Seat) -> Vec<(&'static str, i32, i32)> {
        let (known, mut terms) = (view(self, seat).known, Vec::new());
        let add = |name, weight, amount| terms.push((name, weight, amount));
        self.game.weigh(&known, self.game.team(seat), add);
        terms
    }

    fn ratings(&self, seat: Seat) -> Vec<i32> {
        let mut ratings = Vec::new();
        if self.game.status(&self.state) == Status::Decide(seat) {
            self.game.rate(&view(self, seat), &self.legal, &mut ratings);
        }
        ratings
    }

    fn odds(
        &self,
        action: &str,
        preferred: &[String],
        seed: u64,
        go_on: GoOn<'_>,
    ) -> Option<Value> {
        let (game, state) = (&*self.game, &self.state);
        let action = game.parse_action(state, action).ok()?;
        game.check(state, action).ok()?;
        let aims = || {
            let Parts { target, place, .. } = game.action_parts(state, action);
            (target.is_some() || place.is_some()) && game.survey(state).round > 0
        };
        (game.next(state) == Next::Rest || self.legal.contains(&action) && aims()).then(|| {
            let mut odds = json!(Reckoning::new(game, state, action, preferred).odds(seed, go_on));
            odds["action"] = game.action_text(state, action).into();
            odds
        })
    }

    fn turn(&self) -> u64 {
        self.game.turn(&self.state)
    }

    fn position(&self, seat: Seat) -> Value {
        self.game.write_position(&view(self, seat).known)
    }

    fn scene(&self, seat: Seat) -> Scene {
        self.game.scene(&view(self, seat).known)
    }

    fn survey(&self, seat: Seat) -> Survey {
        let survey = self.game.survey(&view(self, seat).known);
        let asked = self.game.status(&self.state) == Status::Decide(seat);
        Survey { question: survey.question.filter(|_| asked), ..survey }
    }

    fn query(&self, seat: Seat, query: Query<'_>) -> Result<Value, String> {
        self.game.query(&view(self, seat).known, query)
    }

    fn sample(&self, seat: Seat, seed: u64) -> (Arc<dyn AnyGame>, Box<dyn AnyMatch>) {
        (self.game.clone(), Box::new(Match::sample(self.game.clone(), &view(self, seat), seed)))
    }

    fn prompt(&self, seat: Seat) -> String {
        match self.game.status(&self.state) {
            Status::Decide(decider) if decider != seat => String::new(),
            _ => self.game.prompt(&view(self, seat).known),
        }
    }
}
