//! A run of matches and its totals.

use std::sync::{Arc, Mutex, PoisonError};

use lanista_agents::draw::Fielding;
use lanista_agents::{Lineup, Record, Tally};
use lanista_core::{Ending, Outcome, Seat, Seats};
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::json;

use crate::erased::{AnyDraw, AnyGame, AnyState, Plan};
use crate::errors::{guard, refuse};
use crate::game::{Draw, Game, Position};
use crate::matches::{check_kind, kind_named, outcome_json};

/// What the totals need of a row.
#[derive(Deserialize)]
struct Row {
    ending: Ending,
    winners: Vec<Seat>,
    first: Vec<Seat>,
    rounds: u16,
    decisions: u32,
    rule: String,
    card: Option<String>,
    r#match: u64,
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
    draw: Option<Arc<dyn AnyDraw>>,
    seed: u64,
    /// Boxed, since its hasher needs a stricter alignment than Python gives an object.
    tally: Box<Tally>,
    /// A line of JSON for each match that nobody has taken yet, if they are wanted.
    rows: Option<String>,
}

impl Run {
    fn count(&mut self, record: &Record, fielding: Option<&Fielding>) {
        let (game, lineup) = (&*self.game, self.tally.lineup);
        self.tally.add(record, record.outcome.looping.map(|ability| game.card_of(ability)));
        let Some(rows) = &mut self.rows else { return };
        let mut row = outcome_json(game, record.outcome);
        row["match"] = record.number.into();
        row["decisions"] = record.decisions.into();
        row["agents"] = (0..lineup.seats()).map(|seat| lineup.agent(record.number, seat)).collect();
        if let Some(Fielding { rosters, usable, used }) = fielding {
            (row["rosters"], row["usable"], row["used"]) =
                (json!(rosters), json!(usable), json!(used));
        }
        rows.extend([&row.to_string(), "\n"]);
    }
}

#[pymethods]
impl Run {
    /// If `paired`, `agents` counts the teams, and two agents share them.
    #[new]
    fn new(
        game: &Game,
        position: Option<&Position>,
        draw: Option<&Draw>,
        agents: usize,
        paired: bool,
        seed: u64,
        keep_rows: bool,
    ) -> PyResult<Self> {
        let Some(lineup) = game.0.lineup(agents).map(if paired { Lineup::paired } else { |it| it })
        else {
            return refuse("give one agent for each team, or one for each seat");
        };
        let (position, draw) = (position.map(|it| it.0.clone()), draw.map(|it| it.0.clone()));
        let lineup = draw.as_ref().map_or(lineup, |draw| lineup.rotating(draw.teams()));
        Ok(Self {
            game: game.0.clone(),
            position,
            draw,
            seed,
            tally: Box::new(Tally::new(lineup)),
            rows: keep_rows.then(String::new),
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

    /// Plays `count` matches from number `first` on, without the GIL. If a signal handler or `progress` raises,
    /// the matches finished so far are counted before the exception goes on.
    fn play(
        &mut self,
        py: Python<'_>,
        agents: Vec<String>,
        first: u64,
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
        let (numbers, game, mut stopped) = (first..first + count, &self.game, Ok(()));
        let mut go_on = |started: u64| {
            stopped = Python::attach(|py| {
                py.check_signals().and_then(|()| progress.call1(py, (first + started,)).map(drop))
            });
            stopped.is_ok()
        };
        if let Some(draw) = &self.draw {
            let played =
                guard(|| py.detach(|| draw.run(&plan, numbers, &mut go_on)).or_else(refuse))?;
            played.iter().for_each(|(record, fielding)| self.count(record, Some(fielding)));
        } else {
            let records = guard(|| {
                let records = py.detach(|| game.run(&plan, numbers, &mut go_on));
                records.or_else(|error| refuse(format!("could not start {jobs} threads: {error}")))
            })?;
            records.iter().for_each(|record| self.count(record, None));
        }
        stopped
    }

    /// Counts the next matches, which were played elsewhere or earlier, from their rows.
    fn add(&mut self, rows: &str) -> PyResult<()> {
        for line in rows.lines() {
            let row: Row = serde_json::from_str(line).or_else(refuse)?;
            let (number, seats) = (self.tally.matches, self.tally.lineup.seats());
            if row.r#match != number
                || row.winners.iter().chain(&row.first).any(|&seat| seat >= seats)
            {
                return refuse(format!("this is not a row of match {number}"));
            }
            let [winners, first] = [row.winners, row.first]
                .map(|it| Seats(it.iter().fold(0, |all, seat| all | 1 << seat)));
            let (ending, rounds, rule) = (row.ending, row.rounds, interned(row.rule));
            let outcome = Outcome { ending, winners, first, rounds, rule, looping: None };
            self.tally
                .add(&Record { number, outcome, decisions: row.decisions }, row.card.as_deref());
            if let Some(kept) = &mut self.rows {
                kept.extend([line, "\n"]);
            }
        }
        Ok(())
    }

    fn take_rows(&mut self) -> String {
        self.rows.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn totals(&self) -> String {
        json!(self.tally).to_string()
    }
}
