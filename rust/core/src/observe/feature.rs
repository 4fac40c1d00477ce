//! The kinds of line in a table of features. Each has a constructor on [`Feature`] that names it,
//! and a method of the same name on [`Pen`] that writes it.

use super::Row;
use crate::grid::{Cell, MAX_SIDE};

/// A table that [`features!`](crate::features) has declared.
pub trait Features {
    const FEATURES: &'static [Feature];
    /// How many values it has.
    const WIDTH: usize = width(Self::FEATURES);
}

#[derive(Clone, Copy)]
pub struct Feature {
    name: &'static str,
    divisor: u32,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Single,
    Labelled(&'static [&'static str]),
    Part(&'static [Feature]),
    Plane,
}

const fn width(features: &[Feature]) -> usize {
    let (mut sum, mut at) = (0, 0);
    while at < features.len() {
        sum += features[at].width();
        at += 1;
    }
    sum
}

impl Feature {
    /// 1 or 0.
    pub const fn flag(name: &'static str) -> Self {
        Self::number(name, 1)
    }

    /// A number over `divisor`, clamped.
    pub const fn number(name: &'static str, divisor: u32) -> Self {
        Self { name, divisor, form: Form::Single }
    }

    /// 1 for the label at an index, if there is one.
    pub const fn one_of(name: &'static str, labels: &'static [&'static str]) -> Self {
        Self::amounts(name, labels, 1)
    }

    /// 1 for the labels at some indices.
    pub const fn any_of(name: &'static str, labels: &'static [&'static str]) -> Self {
        Self::amounts(name, labels, 1)
    }

    /// For each label, the sum of the numbers given with its index, over `divisor` and clamped.
    pub const fn amounts(
        name: &'static str,
        labels: &'static [&'static str],
        divisor: u32,
    ) -> Self {
        Self { name, divisor, form: Form::Labelled(labels) }
    }

    /// A column and a row counted from 1, so that 0 is nowhere.
    pub const fn cell(name: &'static str) -> Self {
        Self::amounts(name, &["column", "row"], MAX_SIDE as u32)
    }

    /// Another table. Its names follow `name`, which may be empty.
    pub const fn part<T: Features>(name: &'static str) -> Self {
        Self { name, divisor: 1, form: Form::Part(T::FEATURES) }
    }

    /// A flag for each cell, by [`Cell::number`]. A table with planes has nothing else.
    pub const fn plane(name: &'static str) -> Self {
        Self::relief(name, 1)
    }

    /// A plane of numbers over `divisor`, clamped.
    pub const fn relief(name: &'static str, divisor: u32) -> Self {
        Self { name, divisor, form: Form::Plane }
    }

    pub(super) const fn is_plane(&self) -> bool {
        matches!(self.form, Form::Plane)
    }

    const fn width(&self) -> usize {
        match self.form {
            Form::Single => 1,
            Form::Labelled(labels) => labels.len(),
            Form::Part(features) => width(features),
            Form::Plane => Cell::COUNT as usize,
        }
    }

    pub(super) fn names(&self) -> Vec<String> {
        let scale = if self.divisor == 1 { String::new() } else { format!(" / {}", self.divisor) };
        let under = |label: &str| match self.name {
            "" => format!("{label}{scale}"),
            name => format!("{name}: {label}{scale}"),
        };
        match self.form {
            Form::Single | Form::Plane => vec![format!("{}{scale}", self.name)],
            Form::Labelled(labels) => labels.iter().map(|label| under(label)).collect(),
            Form::Part(features) => {
                features.iter().flat_map(Self::names).map(|name| under(&name)).collect()
            }
        }
    }
}

pub trait Number: Copy {
    fn float(self) -> f32;
}

macro_rules! numbers {
    ($($kind:ty),*) => {
        $(impl Number for $kind {
            #[inline]
            fn float(self) -> f32 {
                self as f32
            }
        })*
    };
}

numbers!(u8, i8, u16, i16, u32, i32, usize, f32);

/// Writes a row from left to right.
pub struct Pen<'a>(&'a mut [f32]);

impl<'a> Pen<'a> {
    #[inline]
    pub fn new<T: Features>(row: Row<'a, T>) -> Self {
        Self(&mut row.values[..T::WIDTH])
    }

    #[inline]
    fn take(&mut self, width: usize) -> &'a mut [f32] {
        let (taken, rest) = std::mem::take(&mut self.0).split_at_mut(width);
        self.0 = rest;
        taken
    }

    #[inline]
    pub fn flag(&mut self, _: Feature, value: bool) {
        self.take(1)[0] = value.into();
    }

    #[inline]
    pub fn number(&mut self, feature: Feature, value: impl Number) {
        self.take(1)[0] = (value.float() / feature.divisor as f32).clamp(-1.0, 1.0);
    }

    #[inline]
    pub fn one_of(&mut self, feature: Feature, index: impl Into<Option<usize>>) {
        self.any_of(feature, index.into());
    }

    #[inline]
    pub fn any_of(&mut self, feature: Feature, indices: impl IntoIterator<Item = usize>) {
        let values = self.take(feature.width());
        indices.into_iter().for_each(|index| values[index] = 1.0);
    }

    #[inline]
    pub fn amounts<N: Number>(
        &mut self,
        feature: Feature,
        amounts: impl IntoIterator<Item = (usize, N)>,
    ) {
        let values = self.take(feature.width());
        amounts.into_iter().for_each(|(index, amount)| values[index] += amount.float());
        for value in values {
            *value = (*value / feature.divisor as f32).clamp(-1.0, 1.0);
        }
    }

    #[inline]
    pub fn cell(&mut self, feature: Feature, cell: impl Into<Option<Cell>>) {
        let (column, row) = cell.into().map_or((0, 0), |at| (at.column() + 1, at.row() + 1));
        self.number(feature, column);
        self.number(feature, row);
    }

    #[inline]
    pub fn part<T: Features>(&mut self, _: Feature, write: impl FnOnce(Row<'a, T>)) {
        write(Row::new(self.take(T::WIDTH)));
    }

    #[inline]
    pub fn plane(&mut self, feature: Feature, cells: impl IntoIterator<Item = Cell>) {
        self.any_of(feature, cells.into_iter().map(|cell| cell.number() as usize));
    }

    #[inline]
    pub fn relief(&mut self, feature: Feature, cells: impl IntoIterator<Item = (Cell, i32)>) {
        self.amounts(feature, cells.into_iter().map(|(cell, it)| (cell.number() as usize, it)));
    }
}

/// Names for the kinds of a `T`, from [`kinds!`](crate::kinds).
pub struct Kinds<T> {
    pub names: &'static [&'static str],
    pub index: fn(&T) -> usize,
}

impl<T> Kinds<T> {
    /// The index of its kind among the names.
    #[inline]
    pub fn of(&self, value: &T) -> usize {
        (self.index)(value)
    }
}

/// For [`kinds!`](crate::kinds), at compile time, where `==` cannot compare strings.
#[doc(hidden)]
pub const fn place_of(name: &str, names: &[&str]) -> usize {
    const fn are_equal(one: &[u8], other: &[u8]) -> bool {
        match (one, other) {
            ([a, one @ ..], [b, other @ ..]) => *a == *b && are_equal(one, other),
            _ => one.is_empty() && other.is_empty(),
        }
    }
    let mut at = 0;
    while !are_equal(names[at].as_bytes(), name.as_bytes()) {
        at += 1;
    }
    at
}
