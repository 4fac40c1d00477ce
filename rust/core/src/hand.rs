//! Dice that people roll at a real table. Cards and other random picks stay with the generator.

use serde::Serialize;

/// What people are asked to roll next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Call {
    /// How many dice like it come in a row, itself included.
    pub count: u8,
    /// Such as `red-wizard's skill`.
    pub purpose: String,
    /// The name of each face from 1 on, unless they are plain numbers.
    pub faces: Vec<String>,
    /// How many events came before it.
    #[serde(skip)]
    pub events: usize,
}

impl Call {
    pub(crate) fn cross_one_off(&mut self) {
        match self.count {
            0 | 1 => *self = Self::default(),
            _ => self.count -= 1,
        }
    }
}

/// Says what a table's next dice are for. The words are made only if people roll them.
#[macro_export]
macro_rules! call {
    ($table:expr, $count:expr, $($purpose:tt)*) => {
        if $table.is_by_hand() {
            let (count, purpose) = ($count as u8, format!($($purpose)*));
            $table.call(count, purpose);
        }
    };
}
