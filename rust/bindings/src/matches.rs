//! A match, a seat's view of it, and a built-in agent to play in it.

use std::sync::Arc;

use lanista_agents::Kind;
use lanista_agents::search::CERTAIN;
use lanista_core::notation::Query;
use lanista_core::{Outcome, Rng, Seat, Status, Stream};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::{Value, json};

use crate::actions::{Action, Actions};
use crate::erased::{AnyDecision, AnyGame, AnyMatch, Refusal};
use crate::errors::{Illegal, Unreadable, guard, interruptible, misrolled, refuse};

#[pyclass(module = "lanista._engine")]
pub struct Match {
    pub game: Arc<dyn AnyGame>,
    pub inner: Box<dyn AnyMatch>,
}

pub fn outcome_json(game: &dyn AnyGame, outcome: Outcome) -> Value {
    json!({
        "ending": outcome.ending,
        "winners": outcome.winners.iter().collect::<Vec<_>>(),
        "first": outcome.first.iter().collect::<Vec<_>>(),
        "rounds": outcome.rounds,
        "rule": outcome.rule,
        "card": outcome.looping.map(|ability| game.card_of(ability)),
    })
}

fn refused(refusal: Refusal) -> PyErr {
    match refusal {
        Refusal::Unreadable(why) => Unreadable::new_err(why.0),
        Refusal::Illegal(why) => Illegal::new_err((why.reason, why.rule)),
        Refusal::Misrolled(why) => misrolled(why),
    }
}

fn share(chance: i32) -> f64 {
    f64::from(chance) / f64::from(CERTAIN)
}

#[pymethods]
impl Match {
    fn copy(&self) -> Self {
        Self { game: self.game.clone(), inner: self.inner.copy() }
    }

    #[getter]
    fn seat(&self) -> Option<Seat> {
        if let Status::Decide(seat) = self.inner.status() { Some(seat) } else { None }
    }

    #[getter]
    fn over(&self) -> bool {
        matches!(self.inner.status(), Status::Over(_))
    }

    #[getter]
    fn decisions(&self) -> usize {
        self.inner.decisions()
    }

    fn result(&self) -> Option<String> {
        let Status::Over(outcome) = self.inner.status() else { return None };
        Some(outcome_json(&*self.game, outcome).to_string())
    }

    fn legal_actions(&self) -> Actions {
        Actions(self.inner.now())
    }

    fn play(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        guard(|| {
            let played = if let Ok(action) = action.cast::<Action>() {
                self.inner.play_listed(&action.get().listed, action.get().index)
            } else if let Ok(text) = action.cast::<PyString>() {
                self.inner.play_text(&text.to_string_lossy())
            } else {
                return Err(Unreadable::new_err("give one of the legal actions, or its text"));
            };
            played.map_err(refused)
        })
    }

    fn play_by_hand(&mut self, action: &Bound<'_, PyString>, rolled: Vec<u8>) -> PyResult<()> {
        guard(|| self.inner.play_by_hand(&action.to_string_lossy(), &rolled).map_err(refused))
    }

    fn begun_by_hand(&self, rolled: Vec<u8>) -> PyResult<Self> {
        let inner = guard(|| self.inner.begun_by_hand(&rolled).map_err(misrolled))?;
        Ok(Self { game: self.game.clone(), inner })
    }

    /// Lets the built-in agent named for each seat play, until a seat that has none must decide.
    fn play_on(
        &mut self,
        py: Python<'_>,
        agents: Vec<Option<String>>,
        seed: u64,
        number: u64,
    ) -> PyResult<()> {
        let seated = |(name, seat): (Option<String>, Seat)| {
            let Some(name) = name else { return Ok(None) };
            let Agent(agent) = Agent::new(&name, seed, number, seat)?;
            check_kind(agent.kind, &*self.game).map(|_| Some(agent))
        };
        let mut agents = agents.into_iter().zip(0..).map(seated).collect::<PyResult<Vec<_>>>()?;
        interruptible(py, |go_on| self.inner.play_on(&mut agents, go_on))
    }

    /// The odds of what a legal action leads to. `None` in the middle of something else.
    fn odds(
        &self,
        py: Python<'_>,
        action: &str,
        preferred: Vec<String>,
        seed: u64,
    ) -> PyResult<Option<String>> {
        let now = self.inner.now();
        let odds = interruptible(py, |go_on| now.odds(action, &preferred, seed, go_on))?;
        Ok(odds.map(|odds| odds.to_string()))
    }

    fn view(&self, seat: Seat) -> View {
        View { decision: self.inner.now(), seat }
    }

    fn entries(&self, first: usize, scenes: bool) -> PyResult<String> {
        guard(|| Ok(json!(self.inner.entries(first, scenes)).to_string()))
    }

    fn position(&self) -> String {
        self.inner.position().to_string()
    }

    fn generator(&self) -> [u8; 32] {
        self.inner.rng().to_bytes()
    }

    /// What is wrong with the forced dice so far, and those not yet used.
    fn tape(&self) -> (Option<String>, &[u8]) {
        let (fault, spare) = self.inner.tape();
        (fault.map(|fault| fault.to_string()), spare)
    }
}

#[pyclass(frozen, module = "lanista._engine")]
pub struct View {
    pub decision: Arc<dyn AnyDecision>,
    #[pyo3(get)]
    pub seat: Seat,
}

type Ranked = (Action, f64, u32);

#[pymethods]
impl View {
    fn position(&self) -> PyResult<String> {
        guard(|| Ok(self.decision.position(self.seat).to_string()))
    }

    fn scene(&self) -> PyResult<String> {
        guard(|| Ok(json!(self.decision.scene(self.seat)).to_string()))
    }

    fn query(&self, kind: &str, names: Vec<String>) -> PyResult<String> {
        let query = match (kind, &names[..]) {
            ("reach", [name]) => Query::Reach(name),
            ("sight", [name]) => Query::Sight(name),
            ("targets", [name]) => Query::Targets(name),
            ("blockers", [from, to]) => Query::Blockers(from, to),
            ("distance", [from, to]) => Query::Distance(from, to),
            _ => return refuse(format!("there is no query {kind}")),
        };
        guard(|| {
            self.decision.query(self.seat, query).map(|answer| answer.to_string()).or_else(refuse)
        })
    }

    fn prompt(&self) -> PyResult<String> {
        guard(|| Ok(self.decision.prompt(self.seat)))
    }

    fn survey(&self) -> PyResult<String> {
        guard(|| Ok(json!(self.decision.survey(self.seat)).to_string()))
    }

    fn sample(&self, seed: u64) -> PyResult<Match> {
        let (game, inner) = guard(|| Ok(self.decision.sample(self.seat, seed)))?;
        Ok(Match { game, inner })
    }

    /// The chance to win, the simulations run, and the same for each action, the best first.
    fn analyse(&self, py: Python<'_>, budget: u32, seed: u64) -> PyResult<(f64, u32, Vec<Ranked>)> {
        let mut rng = Rng::new(seed, 0, Stream::Agent(self.seat));
        let analysis =
            interruptible(py, |go_on| self.decision.analyse(self.seat, budget, &mut rng, go_on))?;
        let ranked = analysis.verdicts.iter().map(|verdict| {
            let action = Action { listed: self.decision.clone(), index: verdict.action };
            (action, share(verdict.chance), verdict.simulations)
        });
        Ok((share(analysis.chance), analysis.simulations, ranked.collect()))
    }

    /// The chance to win after each action, in the same worlds, or with none as play goes on.
    fn compare(
        &self,
        py: Python<'_>,
        actions: Vec<String>,
        worlds: u32,
        seed: u64,
    ) -> PyResult<Vec<f64>> {
        let mut rng = Rng::new(seed, 0, Stream::Agent(self.seat));
        match interruptible(py, |go_on| {
            self.decision.compare(self.seat, &actions, worlds, &mut rng, go_on)
        })? {
            Some(chances) => Ok(chances.into_iter().map(share).collect()),
            None => refuse("only legal actions can be compared"),
        }
    }

    fn weigh(&self) -> Vec<(&'static str, i32, i32)> {
        self.decision.weigh(self.seat)
    }

    fn ratings(&self) -> Vec<i32> {
        self.decision.ratings(self.seat)
    }

    fn turn(&self) -> u64 {
        self.decision.turn()
    }
}

#[pyfunction]
pub fn agent_names() -> Vec<&'static str> {
    Kind::ALL.iter().map(|(name, _)| *name).collect()
}

pub fn kind_named(name: &str) -> PyResult<Kind> {
    Kind::named(name).map_or_else(|| refuse(format!("there is no agent {name}")), Ok)
}

pub fn check_kind(kind: Kind, game: &dyn AnyGame) -> PyResult<Kind> {
    if game.suits(kind) {
        return Ok(kind);
    }
    refuse("this game's rulebook prints no AI, so `printed` cannot play it; try `greedy`")
}

#[pyclass(module = "lanista._engine")]
pub struct Agent(lanista_agents::Agent);

#[pymethods]
impl Agent {
    /// Chooses as it would in that seat of that match of a batch.
    #[new]
    fn new(name: &str, seed: u64, number: u64, seat: Seat) -> PyResult<Self> {
        Ok(Self(lanista_agents::Agent::new(
            kind_named(name)?,
            Rng::new(seed, number, Stream::Agent(seat)),
        )))
    }

    fn choose(
        &mut self,
        py: Python<'_>,
        view: &View,
        actions: &Bound<'_, PyAny>,
    ) -> PyResult<Action> {
        let (decision, seat) = (&view.decision, view.seat);
        let among = Actions(decision.clone()).places_of(actions)?;
        let (agent, among) = (&mut self.0, among.as_deref());
        let choice = match check_kind(agent.kind, decision.game())? {
            Kind::Mcts(_) => interruptible(py, |go_on| decision.choose(agent, seat, among, go_on)),
            _ => guard(|| Ok(decision.choose(agent, seat, among, &mut || true))),
        };
        match choice? {
            Some(index) => Ok(Action { listed: view.decision.clone(), index }),
            None => refuse(format!("seat {} has nothing to decide", view.seat)),
        }
    }
}
