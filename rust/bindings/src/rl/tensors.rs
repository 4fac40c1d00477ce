//! One decision in numbers.

use lanista_core::history::Decision;
use lanista_core::{Playable, Seat, Status};
use numpy::PyArray1;
use pyo3::prelude::*;

use super::rewards;
use crate::erased::AnyDecision;
use crate::errors::{guard, refuse};
use crate::game::Game;
use crate::matches::{Match, View};

pub trait Tensors {
    fn observation(&self, seat: Seat) -> Vec<f32>;
    /// All false unless `seat` is to decide, since another seat's actions would tell its secrets.
    fn mask(&self, seat: Seat) -> Vec<bool>;
    fn rewards(&self) -> Vec<f32>;
}

impl<G: Playable> Tensors for Decision<G> {
    fn observation(&self, seat: Seat) -> Vec<f32> {
        let mut out = vec![0.0; G::OBSERVATION_SIZE];
        self.game.observe(&self.game.view(&self.state, seat), &mut out);
        out
    }

    fn mask(&self, seat: Seat) -> Vec<bool> {
        let mut mask = vec![false; G::ACTION_IDS as usize];
        if self.game.status(&self.state) == Status::Decide(seat) {
            self.legal.iter().for_each(|&action| mask[G::action_id(action) as usize] = true);
        }
        mask
    }

    fn rewards(&self) -> Vec<f32> {
        rewards(&*self.game, &self.state)[..self.game.seats().into()].to_vec()
    }
}

/// Where the action with this id is among the legal ones.
pub fn find(decision: &dyn AnyDecision, id: i64) -> Option<usize> {
    (0..decision.count()).find(|&index| i64::from(decision.id(index)) == id)
}

#[pyfunction]
pub fn layout(game: &Game) -> PyResult<String> {
    guard(|| Ok(game.0.layout().to_string()))
}

#[pyfunction]
pub fn observation<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyArray1<f32>>> {
    guard(|| Ok(PyArray1::from_vec(py, view.decision.observation(view.seat))))
}

#[pyfunction]
pub fn mask<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyArray1<bool>>> {
    guard(|| Ok(PyArray1::from_vec(py, view.decision.mask(view.seat))))
}

#[pyfunction]
pub fn seat_rewards(played: &Match) -> Vec<f32> {
    played.inner.now().rewards()
}

/// Plays the legal action that has this id, and says whether there was one.
#[pyfunction]
pub fn play_id(played: &mut Match, id: i64) -> PyResult<bool> {
    guard(|| {
        let now = played.inner.now();
        let Some(index) = find(&*now, id) else { return Ok(false) };
        match played.inner.play_listed(&now, index) {
            Ok(()) => Ok(true),
            Err(_) => refuse("a listed action was refused; this is a bug in lanista"),
        }
    })
}
