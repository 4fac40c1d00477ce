//! What each value of an observation and each action id stands for.

use serde::Serialize;

use super::{Feature, Features};
use crate::grid::MAX_SIDE;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Layout {
    pub version: u32,
    pub size: usize,
    pub observation: Vec<ObservationBlock>,
    pub action_count: u32,
    pub actions: Vec<ActionBlock>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ObservationBlock {
    pub name: String,
    pub about: String,
    pub start: usize,
    /// In C order. Planes have the shape `[planes, rows, columns]`.
    pub shape: Vec<usize>,
    /// The names of the last axis, or of the planes. A name ends with its divisor, if it has one.
    pub features: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ActionBlock {
    pub name: String,
    pub about: String,
    pub start: u32,
    pub size: u32,
}

impl Layout {
    /// Lays the blocks end to end, whatever starts they came with.
    pub fn new(
        version: u32,
        mut observation: Vec<ObservationBlock>,
        mut actions: Vec<ActionBlock>,
    ) -> Self {
        let (mut size, mut action_count) = (0, 0);
        for block in &mut observation {
            block.start = size;
            size += block.shape.iter().product::<usize>();
        }
        for block in &mut actions {
            block.start = action_count;
            action_count += block.size;
        }
        Self { version, size, observation, action_count, actions }
    }
}

impl ObservationBlock {
    pub fn new<T: Features>(name: &str, about: &str, rows: &[usize]) -> Self {
        let features: Vec<String> = T::FEATURES.iter().flat_map(Feature::names).collect();
        let mut shape = [rows, &[features.len()]].concat();
        if T::FEATURES.iter().any(Feature::is_plane) {
            shape.extend([usize::from(MAX_SIDE); 2]);
        }
        Self { name: name.replace('_', "-"), about: about.trim().into(), start: 0, shape, features }
    }
}

impl ActionBlock {
    pub fn new(name: &str, about: &str, size: u32) -> Self {
        Self { name: name.into(), about: about.trim().into(), start: 0, size }
    }
}
