//! A node of a match's tree, in OpenSpiel's terms. Results of chance are counted from 0.

use lanista_core::{Rng, Seat, Status, Stream};
use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;

use super::Sizes;
use super::node::AnyNode;
use super::tensors::find;
use crate::errors::{guard, refuse};
use crate::game::{Game, Position};

const CHANCE: i8 = -1;
const TERMINAL: i8 = -4;

#[pyclass(frozen, module = "lanista._engine")]
pub struct Node {
    inner: Box<dyn AnyNode>,
    sizes: Sizes,
}

impl Node {
    fn beside(&self, inner: Box<dyn AnyNode>) -> Self {
        Self { inner, sizes: self.sizes }
    }

    /// Where a legal action or a possible result is among the others.
    fn find(&self, id: i64) -> Option<usize> {
        match self.inner.request() {
            Some(request) => request.results().position(|(it, _)| i64::from(it) - 1 == id),
            None => find(self.inner.rest()?, id),
        }
    }
}

#[pymethods]
impl Node {
    #[new]
    fn new(game: &Game, position: Option<&Position>) -> PyResult<Self> {
        let position = position.map(|position| &position.0);
        guard(|| Ok(Self { inner: game.0.clone().root(position), sizes: game.0.sizes() }))
    }

    #[getter]
    fn player(&self) -> i8 {
        match self.inner.status() {
            None => CHANCE,
            Some(Status::Decide(seat)) => seat as i8,
            Some(Status::Over(_)) => TERMINAL,
        }
    }

    /// The ids of a seat's actions, in rising order.
    fn legal(&self) -> Vec<u32> {
        let Some(rest) = self.inner.status().and(self.inner.rest()) else { return Vec::new() };
        let mut ids: Vec<_> = (0..rest.count()).map(|index| rest.id(index)).collect();
        ids.sort_unstable();
        ids
    }

    fn outcomes(&self) -> Vec<(u8, f64)> {
        let results = || self.inner.request().into_iter().flat_map(|request| request.results());
        let total = results().map(|(_, weight)| weight).sum::<u64>() as f64;
        results().map(|(result, weight)| (result - 1, weight as f64 / total)).collect()
    }

    /// `None` unless it is legal here.
    fn text(&self, id: i64) -> PyResult<Option<String>> {
        let text = |index| match self.inner.request() {
            Some(request) => Some(format!("{} on {request}", id + 1)),
            None => Some(self.inner.rest()?.text(index)),
        };
        guard(|| Ok(self.find(id).and_then(text)))
    }

    /// `None` unless it is legal here.
    fn child(&self, id: i64) -> PyResult<Option<Self>> {
        guard(|| Ok(self.find(id).map(|index| self.beside(self.inner.child(index)))))
    }

    fn rewards(&self) -> Vec<f32> {
        self.inner.rest().map_or_else(|| vec![0.0; self.sizes.seats], |rest| rest.rewards())
    }

    fn tensor<'py>(&self, py: Python<'py>, seat: Seat) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let blank = || vec![0.0; self.sizes.observation];
        let tensor = guard(|| Ok(self.inner.rest().map_or_else(blank, |it| it.observation(seat))))?;
        Ok(PyArray1::from_vec(py, tensor))
    }

    /// What `seat` sees, and what it is asked.
    fn observation(&self, seat: Seat) -> PyResult<String> {
        guard(|| {
            let Some(rest) = self.inner.rest() else { return Ok(format!("seat {seat}")) };
            let mut position = rest.position(seat);
            // Work in progress would show who else is being asked.
            position.as_object_mut().map(|keys| keys.shift_remove("pending"));
            let prompt = self.inner.status().map(|_| rest.prompt(seat)).unwrap_or_default();
            Ok(format!("seat {seat}\n{position}\n{prompt}"))
        })
    }

    fn recall(&self, seat: Seat) -> PyResult<String> {
        guard(|| Ok(format!("{:016x}", self.inner.recall(seat))))
    }

    fn resample(&self, seat: Seat, seed: u64) -> PyResult<Self> {
        let mut rng = Rng::new(seed, 0, Stream::Agent(seat));
        guard(|| match self.inner.resample(seat, &mut rng) {
            Some(inner) => Ok(self.beside(inner)),
            None => refuse("a state cannot be resampled at a chance node"),
        })
    }

    fn save(&self) -> PyResult<String> {
        guard(|| Ok(json!(self.inner.save()).to_string()))
    }

    fn load(&self, saved: &str) -> PyResult<Self> {
        guard(|| match serde_json::from_str(saved).ok().and_then(|it| self.inner.load(it)) {
            Some(inner) => Ok(self.beside(inner)),
            None => refuse("this is not a saved state of this game"),
        })
    }
}
