//! The places that cards in play and players take in a state.

use lanista_core::{Seat, bit_set};
use serde::{Deserialize, Serialize};

pub const MAX_SEATS: usize = 4;
/// The most cards in play at once, over all players.
pub const MAX_PIECES: usize = 60;
pub const SEAT_NAMES: [&str; MAX_SEATS] = ["red", "blue", "green", "gold"];

/// A card in play, or a player. Abilities speak of both in the same words.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Thing(u8);

impl Thing {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % (MAX_PIECES + MAX_SEATS)
    }

    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn player(seat: Seat) -> Self {
        Self(MAX_PIECES as u8 + seat)
    }

    /// `None` for a card.
    #[inline]
    pub const fn seat(self) -> Option<Seat> {
        self.0.checked_sub(MAX_PIECES as u8)
    }
}

impl TryFrom<u8> for Thing {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        (usize::from(index) < MAX_PIECES + MAX_SEATS)
            .then_some(Self(index))
            .ok_or("there is no such place")
    }
}

bit_set! {
    pub struct Things(u64) of Thing
}

impl Things {
    pub const PIECES: Self = Self((1 << MAX_PIECES) - 1);
    pub const PLAYERS: Self = Self(!Self::PIECES.0);

    #[inline]
    pub fn without(self, thing: Thing) -> Self {
        self - Self::only(thing)
    }

    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        (self & Self::PLAYERS).iter().filter_map(Thing::seat)
    }
}
