//! Many matches in step. A row depends only on the seed and its own actions, never on its thread.

use lanista_core::Seat;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use super::Sizes;
use super::slot::{AnySlot, Finish, Halt, MAX_SKIPPED, Seating};
use super::workers::Workers;
use crate::errors::{GoOn, Illegal, guard, refuse};
use crate::game::{Game, Position};
use crate::matches::{check_kind, kind_named};

/// The rows that a thread claims at once in self-play, where one row is too little work.
const CLAIM: usize = 16;

struct Row {
    slot: Box<dyn AnySlot>,
    /// Where this step's action is among the legal ones.
    choice: usize,
    seat: Seat,
    outcome: Result<Option<Finish>, Halt>,
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Seats, rewards, every seat's rewards, terminated, truncated and the final observations, all flat.
type Results<'py> = (
    Array<'py, i64>,
    Array<'py, f32>,
    Array<'py, f32>,
    Array<'py, bool>,
    Array<'py, bool>,
    Array<'py, f32>,
);

#[pyclass(module = "lanista._engine")]
pub struct Vector {
    rows: Vec<Row>,
    sizes: Sizes,
    claim: usize,
    workers: Workers,
    /// Whether every row is at a decision of the learner's.
    ready: bool,
}

impl Vector {
    fn advance<'py>(
        &mut self,
        mut observations: PyReadwriteArray2<'py, f32>,
        mut masks: PyReadwriteArray2<'py, u8>,
        work: impl Fn(&mut Row, GoOn<'_>) -> Result<Option<Finish>, Halt> + Sync,
    ) -> PyResult<Results<'py>> {
        let (py, claim, Sizes { observation, actions, .. }) =
            (observations.py(), self.claim, self.sizes);
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        let outputs =
            observations.chunks_mut(claim * observation).zip(masks.chunks_mut(claim * actions));
        let tasks = self.rows.chunks_mut(claim).zip(outputs);
        self.ready = false;
        self.workers.run(py, tasks, |(rows, (observations, masks)), go_on| {
            let outputs = observations.chunks_mut(observation).zip(masks.chunks_mut(actions));
            for (row, (observation, mask)) in rows.iter_mut().zip(outputs) {
                row.outcome = work(row, go_on);
                if row.outcome.is_ok() {
                    row.seat = row.slot.show(observation, mask);
                }
            }
        })?;
        if self.rows.iter().any(|row| row.outcome.is_err()) {
            return refuse(format!(
                "{MAX_SKIPPED} matches in a row ended before the learner had anything to decide"
            ));
        }
        self.ready = true;
        Ok(self.results(py))
    }

    fn results<'py>(&self, py: Python<'py>) -> Results<'py> {
        let finishes = || self.rows.iter().map(|row| row.outcome.as_ref().ok()?.as_ref());
        let reward = |finish: &Finish| finish.rewards[usize::from(finish.seat)];
        let rewards = finishes().map(|it| it.map(|it| it.rewards).unwrap_or_default());
        let last: Vec<_> = finishes().flatten().map(|it| &it.observation[..]).collect();
        (
            PyArray1::from_iter(py, self.rows.iter().map(|row| row.seat.into())),
            PyArray1::from_iter(py, finishes().map(|it| it.map_or(0.0, reward))),
            PyArray1::from_iter(py, rewards.flat_map(|it| it.into_iter().take(self.sizes.seats))),
            PyArray1::from_iter(py, finishes().map(|it| it.is_some_and(|it| !it.capped))),
            PyArray1::from_iter(py, finishes().map(|it| it.is_some_and(|it| it.capped))),
            PyArray1::from_vec(py, last.concat()),
        )
    }
}

#[pymethods]
impl Vector {
    #[new]
    fn new(
        game: &Game,
        position: Option<&Position>,
        size: usize,
        opponent: Option<&str>,
        team: Option<u8>,
        jobs: usize,
    ) -> PyResult<Self> {
        let opponent = opponent.map(|name| check_kind(kind_named(name)?, &*game.0)).transpose()?;
        let (position, rows) = (position.map(|position| &position.0), size as u64);
        let row = |row| Row {
            slot: game.0.clone().slot(position, Seating { row, rows, opponent, team }),
            choice: 0,
            seat: 0,
            outcome: Ok(None),
        };
        let claim = if opponent.is_some() { 1 } else { CLAIM };
        Ok(Self {
            rows: guard(|| Ok((0..rows).map(row).collect()))?,
            sizes: game.0.sizes(),
            claim,
            workers: Workers::new(jobs.min(size.div_ceil(claim))),
            ready: false,
        })
    }

    fn reset<'py>(
        &mut self,
        seed: u64,
        observations: PyReadwriteArray2<'py, f32>,
        masks: PyReadwriteArray2<'py, u8>,
    ) -> PyResult<Results<'py>> {
        self.advance(observations, masks, |row, go_on| row.slot.restart(seed, go_on).map(|()| None))
    }

    /// Raises `Illegal`, with the first row whose action is, before it changes any.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        observations: PyReadwriteArray2<'py, f32>,
        masks: PyReadwriteArray2<'py, u8>,
    ) -> PyResult<Results<'py>> {
        if !self.ready {
            return refuse("call reset() before the first step, and after an interrupted one");
        }
        for (at, (row, &id)) in self.rows.iter_mut().zip(actions.as_slice()?).enumerate() {
            row.choice = row.slot.find(id).ok_or_else(|| Illegal::new_err(at))?;
        }
        self.advance(observations, masks, |row, go_on| row.slot.play(row.choice, go_on))
    }
}
