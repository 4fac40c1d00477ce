//! Slices of a tensor that know which table they are for.

use std::marker::PhantomData;

use super::Features;

/// Zeroed room for the values of one `T`.
pub struct Row<'a, T> {
    pub(super) values: &'a mut [f32],
    table: PhantomData<T>,
}

impl<'a, T> Row<'a, T> {
    #[inline]
    pub(super) fn new(values: &'a mut [f32]) -> Self {
        Self { values, table: PhantomData }
    }
}

/// One block of a tensor.
pub struct Rows<'a, T> {
    values: &'a mut [f32],
    table: PhantomData<T>,
}

impl<'a, T: Features> Rows<'a, T> {
    /// Cuts `count` rows off the front of `rest`.
    #[inline]
    pub fn take(rest: &mut &'a mut [f32], count: usize) -> Self {
        let (values, later) = std::mem::take(rest).split_at_mut(count * T::WIDTH);
        *rest = later;
        Self { values, table: PhantomData }
    }

    /// In a block of several axes, rows are counted in C order.
    #[inline]
    pub fn row(&mut self, index: usize) -> Row<'_, T> {
        Row::new(&mut self.values[index * T::WIDTH..][..T::WIDTH])
    }

    /// The row of a block that has just one.
    #[inline]
    pub fn only(&mut self) -> Row<'_, T> {
        self.row(0)
    }
}

/// Rows that content alone decides, worked out at load.
#[derive(Clone, Debug)]
pub struct Sheet<T> {
    values: Vec<f32>,
    table: PhantomData<T>,
}

impl<T> Default for Sheet<T> {
    fn default() -> Self {
        Self { values: Vec::new(), table: PhantomData }
    }
}

impl<T: Features> Sheet<T> {
    pub fn new<I>(items: impl IntoIterator<Item = I>, write: impl Fn(Row<'_, T>, I)) -> Self {
        let mut values = Vec::new();
        for item in items {
            let start = values.len();
            values.resize(start + T::WIDTH, 0.0);
            write(Row::new(&mut values[start..]), item);
        }
        Self { values, table: PhantomData }
    }

    #[inline]
    pub fn copy(&self, row: Row<'_, T>, index: impl Into<usize>) {
        row.values.copy_from_slice(&self.values[index.into() * T::WIDTH..][..T::WIDTH]);
    }

    /// With no index, the row stays zero.
    #[inline]
    pub fn copy_any(&self, row: Row<'_, T>, index: Option<impl Into<usize>>) {
        if let Some(index) = index {
            self.copy(row, index);
        }
    }
}
