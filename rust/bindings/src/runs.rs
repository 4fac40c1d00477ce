//! A run of matches and its totals.

use std::sync::{Arc, Mutex, PoisonError};

use lanista_agents::{Lineup, Record, Tally};
use lanista_core::{Ending, Outcome, Seat, Seats};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::erased::{AnyGame, AnyState, Plan};
use crate::errors::{guard, refuse};
use crate::game::{Game, Position};
use crate::matches::{check_kind, kind_named, outcome_json};

/// The fields of an [`Outcome`], and the number of decisions.
pub type Finished = (u8, u8, u8, u16, String, Option<u16>, u32);

const ENDINGS: [Ending; 3] = [Ending::Won, Ending::Drawn, Ending::Capped];

pub fn finished(outcome: Outcome, decisions: u32) -> Finished {
    let Outcome { ending, winners, first, rounds, rule, looping } = outcome;
    (ending as u8, winners.0, first.0, rounds, rule.into(), looping, decisions)
}

/// Only a few dozen rules can end a match, so each is kept for good.
fn interned(rule: String) -> &'static str {
    static RULES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let mut rules = RULES.lock().unwrap_or_else(PoisonError::into_inner);
    rules.iter().copied().find(|&known| known == rule).unwrap_or_else(|| {
        rules.push(rule.leak());
        rules[rules.len() - 1]
    })
}

#[pyclass(module = "lanista._engine")]
pub struct Run {
    game: Arc<dyn AnyGame>,
    position: Option<AnyState>,
    seed: u64,
    /// Boxed, since its hasher needs a stricter alignment than Python gives an object.
    tally: Box<Tally>,
    /// The matches that nobody has taken yet, if they are wanted.
    rows: Option<Vec<Record>>,
}

impl Run {
    fn count(&mut self, records: &[Record]) {
        records.iter().for_each(|record| self.tally.add(record));
        if let Some(rows) = &mut self.rows {
            rows.extend(records);
        }
    }
}

#[pymethods]
impl Run {
    /// If `paired`, `agents` counts the teams, and two agents share them.
    #[new]
    fn new(
        game: &Game,
        position: Option<&Position>,
        agents: usize,
        paired: bool,
        seed: u64,
        keep_rows: bool,
    ) -> PyResult<Self> {
        let Some(lineup) = game.0.lineup(agents).map(if paired { Lineup::paired } else { |it| it })
        else {
            return refuse("give one agent for each team, or one for each seat");
        };
        let position = position.map(|position| position.0.clone());
        Ok(Self {
            game: game.0.clone(),
            position,
            seed,
            tally: Box::new(Tally::new(lineup)),
            rows: keep_rows.then(Vec::new),
        })
    }

    #[getter]
    fn matches(&self) -> u64 {
        self.tally.matches
    }

    fn agent_in(&self, number: u64, seat: Seat) -> usize {
        self.tally.lineup.agent(number, seat)
    }

    fn check_agent(&self, name: &str) -> PyResult<()> {
        check_kind(kind_named(name)?, &*self.game).map(drop)
    }

    fn deal(&self, number: u64) -> u64 {
        self.tally.lineup.deal(number)
    }

    /// Plays the next `count` matches without the GIL. If a signal handler or `progress` raises,
    /// the matches finished so far are counted before the exception goes on.
    fn play(
        &mut self,
        py: Python<'_>,
        agents: Vec<String>,
        count: u64,
        jobs: usize,
        progress: Py<PyAny>,
    ) -> PyResult<()> {
        let kind = |name: &String| check_kind(kind_named(name)?, &*self.game);
        let kinds = agents.iter().map(kind).collect::<PyResult<Vec<_>>>()?;
        let plan = Plan {
            position: self.position.as_ref(),
            kinds: &kinds,
            lineup: self.tally.lineup,
            seed: self.seed,
            jobs,
        };
        let (first, game, mut stopped) = (self.tally.matches, &self.game, Ok(()));
        let mut go_on = |started: u64| {
            stopped = Python::attach(|py| {
                py.check_signals().and_then(|()| progress.call1(py, (first + started,)).map(drop))
            });
            stopped.is_ok()
        };
        let records = guard(|| {
            let records = py.detach(|| game.run(&plan, first..first + count, &mut go_on));
            records.or_else(|error| refuse(format!("could not start {jobs} threads: {error}")))
        })?;
        self.count(&records);
        stopped
    }

    /// Counts a match that was played outside, as the next one.
    fn add(&mut self, finished: Finished) {
        let (ending, winners, first, rounds, rule, looping, decisions) = finished;
        let (ending, rule) = (ENDINGS[usize::from(ending) % ENDINGS.len()], interned(rule));
        let outcome =
            Outcome { ending, winners: Seats(winners), first: Seats(first), rounds, rule, looping };
        self.count(&[Record { number: self.tally.matches, outcome, decisions }]);
    }

    fn take_rows(&mut self) -> String {
        let lineup = self.tally.lineup;
        let row = |record: Record| {
            let mut row = outcome_json(&*self.game, record.outcome);
            row["match"] = record.number.into();
            row["decisions"] = record.decisions.into();
            row["agents"] =
                (0..lineup.seats()).map(|seat| lineup.agent(record.number, seat)).collect();
            row.to_string() + "\n"
        };
        self.rows.iter_mut().flat_map(|rows| rows.drain(..)).map(row).collect()
    }

    fn totals(&self) -> String {
        let mut totals = json!(self.tally);
        totals["loops"] = json!({});
        for (&ability, count) in &self.tally.loops {
            let total = &mut totals["loops"][self.game.card_of(ability)];
            *total = Value::from(total.as_u64().unwrap_or(0) + count);
        }
        totals.to_string()
    }
}
