//! The stack of pending steps that lets a state be copied in the middle of an attack.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

/// At most `N` steps, the next one on top. Serde has them as a list with the next one last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Steps<S: Default, const N: usize>(ArrayVec<[S; N]>);

impl<S: Copy + Default, const N: usize> Default for Steps<S, N> {
    fn default() -> Self {
        Self(ArrayVec::from_array_empty([S::default(); N]))
    }
}

impl<S: Copy + Default, const N: usize> Steps<S, N> {
    /// Puts `steps` ahead of all that is pending, to happen in the order given.
    ///
    /// Panics if they do not fit. Wherever content can nest steps, a game checks [`Steps::room`].
    #[inline]
    pub fn then<const K: usize>(&mut self, steps: [S; K]) {
        for step in steps.into_iter().rev() {
            self.0.push(step);
        }
    }

    #[inline]
    pub fn top(&self) -> Option<&S> {
        self.0.last()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<S> {
        // Unlike the list's own `pop`, this does not write a default in its place.
        let top = *self.0.last()?;
        self.0.set_len(self.0.len() - 1);
        Some(top)
    }

    #[inline]
    pub fn room(&self) -> usize {
        N - self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// In the order in which they will happen.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.0.iter().rev()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.0.iter_mut().rev()
    }

    /// The inverse of [`Steps::iter`]; `None` if there are too many.
    pub fn from_order(steps: &[S]) -> Option<Self> {
        (steps.len() <= N).then(|| Self(steps.iter().rev().copied().collect()))
    }
}
