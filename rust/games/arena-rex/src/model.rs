//! The two sides, and the places that models take in a state.

use std::ops::Not;

use lanista_core::{Seat, bit_set, named};
use serde::{Deserialize, Serialize};

/// The most models on a side, a condemned Gladiator included.
pub const MAX_COHORT: usize = 14;
pub const MAX_LIVING_HAZARDS: usize = 4;
pub const MAX_MODELS: usize = 2 * MAX_COHORT + MAX_LIVING_HAZARDS;

named!(Side { Red = "red", Blue = "blue" });

named!(
    /// `fatigue.levels`
    Fatigue { Ready = "ready", Fatigued = "fatigued", Exhausted = "exhausted" }
);

impl Side {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    pub const fn seat(self) -> Seat {
        self as Seat
    }

    #[inline]
    pub const fn models(self) -> Models {
        Models(((1 << MAX_COHORT) - 1) << (self as usize * MAX_COHORT))
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }
}

impl Fatigue {
    /// It stops at either end (`timing.overflow`).
    #[inline]
    pub fn plus(self, levels: i32) -> Self {
        Self::from_index((self as i32 + levels).clamp(0, 2) as usize)
    }

    /// `turn.fatigue-cap`
    #[inline]
    pub fn can_pay(self, levels: i32) -> bool {
        self as i32 + levels <= 2
    }
}

/// Red's models, then blue's, then the living hazards, each in the order listed. This is the id that
/// breaks ties (`geo.ties`).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Model(u8);

impl Model {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % MAX_MODELS
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// Whose cohort it is in. A living hazard is in nobody's.
    #[inline]
    pub fn owner(self) -> Option<Side> {
        Side::BOTH.get(self.index() / MAX_COHORT).copied()
    }

    #[inline]
    pub fn is_living_hazard(self) -> bool {
        Models::LIVING_HAZARDS.contains(self)
    }
}

impl TryFrom<u8> for Model {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < MAX_MODELS).then_some(Self(index)).ok_or("there is no such model")
    }
}

bit_set! {
    pub struct Models(u32) of Model
}

impl Models {
    pub const LIVING_HAZARDS: Self = Self(u32::MAX << (2 * MAX_COHORT));

    /// The places of a cohort, or of the living hazards.
    pub fn owned_by(owner: Option<Side>) -> Self {
        owner.map_or(Self::LIVING_HAZARDS, Side::models)
    }

    #[inline]
    pub fn without(self, model: Model) -> Self {
        self - Self::only(model)
    }
}
