//! An action taken apart, so that no program need read its text.

use serde::Serialize;

use super::Place;
use crate::grid::Direction;

/// Units and cards go by the ids that a [`super::Survey`] uses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Parts {
    /// The word that its text opens with, or the words, joined by hyphens.
    pub verb: &'static str,
    /// Who does it.
    pub unit: Option<String>,
    /// Whom it is aimed at or picks.
    pub target: Option<String>,
    /// The card that it picks, plays or uses.
    pub card: Option<String>,
    pub place: Option<Place>,
    pub direction: Option<Direction>,
    pub number: Option<i32>,
    pub choices: Vec<String>,
}

impl Parts {
    pub fn new(verb: &'static str) -> Self {
        Self { verb, ..Self::default() }
    }

    pub fn unit(self, id: impl Into<Option<String>>) -> Self {
        Self { unit: id.into(), ..self }
    }

    pub fn target(self, id: impl Into<Option<String>>) -> Self {
        Self { target: id.into(), ..self }
    }

    pub fn card<'a>(self, id: impl Into<Option<&'a str>>) -> Self {
        Self { card: id.into().map(str::to_owned), ..self }
    }

    pub fn place(self, place: impl Into<Place>) -> Self {
        Self { place: Some(place.into()), ..self }
    }

    pub fn direction(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    pub fn number(self, number: impl Into<i32>) -> Self {
        Self { number: Some(number.into()), ..self }
    }

    pub fn choice(self, choice: impl ToString) -> Self {
        self.choices([choice])
    }

    pub fn choices(mut self, choices: impl IntoIterator<Item = impl ToString>) -> Self {
        self.choices.extend(choices.into_iter().map(|choice| choice.to_string()));
        self
    }
}
