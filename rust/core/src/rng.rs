//! The one source of randomness: xoshiro256++, seeded through SplitMix64.

use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::Seat;

/// Who draws from a generator. Each has its own, so that thinking never moves the dice.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Dice,
    Agent(Seat),
    Rosters,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// The generator for one stream of match `number` in the run that has `seed`.
    pub fn new(seed: u64, number: u64, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Dice => 0,
            Stream::Agent(seat) => 1 + u64::from(seat),
            Stream::Rosters => u64::MAX,
        };
        let mix = |key: u64, part: u64| SplitMix64::seed_from_u64(key ^ part).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64([seed, number, stream].into_iter().fold(0, mix)))
    }

    /// Uniform in `0..bound`, without bias, by Lemire's multiply and reject.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        debug_assert!(bound > 0);
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// The items in a random order. Each is drawn only when it is asked for.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let mut rest: Vec<T> = items.into_iter().collect();
        std::iter::from_fn(move || {
            (!rest.is_empty()).then(|| rest.swap_remove(self.below(rest.len() as u32) as usize))
        })
    }

    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.state()
    }

    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(bytes))
    }
}
