//! Square grids of up to 12 x 12 cells, named as in chess.
//!
//! ```
//! use lanista_core::grid::{Cell, Cells};
//!
//! let (a1, c2): (Cell, Cell) = ("a1".parse()?, "c2".parse()?);
//! assert_eq!(a1.steps_to(c2), 3);
//! assert!(Cells::only(a1).spread(3, Cells::board(8, 8)).contains(c2));
//! # Ok::<(), String>(())
//! ```

mod cell;
mod cells;
mod line;

pub use cell::{Cell, Direction};
pub use cells::Cells;
pub use line::{Corners, blockers, is_clear};

/// The most columns, and the most rows.
pub const MAX_SIDE: u8 = 12;
