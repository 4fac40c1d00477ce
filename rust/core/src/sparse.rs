//! A fixed number of places, of which most matches fill only a few.

use std::hash::{Hash, Hasher};

pub trait Vacant {
    /// Whether nothing in this place can bear on the match.
    fn is_vacant(&self) -> bool;
}

/// A search hashes a state at every step, so the vacant places are left out of the hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sparse<T, const N: usize>(pub [T; N]);

impl<T: Copy + Default, const N: usize> Default for Sparse<T, N> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}

impl<T: Hash + Vacant, const N: usize> Hash for Sparse<T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (at, place) in self.0.iter().enumerate() {
            if !place.is_vacant() {
                hasher.write_u8(at as u8);
                place.hash(hasher);
            }
        }
        hasher.write_u8(u8::MAX);
    }
}

/// Leaves a type out of the hash of a state, because it follows from the rest.
#[macro_export]
macro_rules! follows_from_the_rest {
    ($index:ty) => {
        impl std::hash::Hash for $index {
            fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
        }
    };
}
