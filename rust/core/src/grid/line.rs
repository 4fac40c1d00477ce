//! The straight line between the centres of two cells, in whole numbers.

use std::cmp::Ordering;

use super::{Cell, Cells};

/// When a line through the very corner between two cells is blocked by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    Never,
    /// Both are blockers.
    Both,
    /// Either is.
    Any,
}

/// Whether the line from `from` to `to` passes all `blockers`. The two ends never block.
#[inline]
pub fn is_clear(from: Cell, to: Cell, blockers: Cells, corners: Corners) -> bool {
    let (east, north) = from.offset_to(to);
    let (across, up) = (east.signum() as i8, north.signum() as i8 * 16);
    let moved = |cell: Cell, by: i8| Cell(cell.0.wrapping_add_signed(by));
    // Positive while the line meets the next column's side before the next row's.
    let mut lean = east.abs() - north.abs();
    let mut cell = from;
    while cell != to {
        if cell != from && blockers.contains(cell) {
            return false;
        }
        match lean.cmp(&0) {
            Ordering::Greater => (cell, lean) = (moved(cell, across), lean - 2 * north.abs()),
            Ordering::Less => (cell, lean) = (moved(cell, up), lean + 2 * east.abs()),
            Ordering::Equal => {
                let [one, other] = [across, up].map(|by| blockers.contains(moved(cell, by)));
                match corners {
                    Corners::Both if one && other => return false,
                    Corners::Any if one || other => return false,
                    _ => (cell, lean) = (moved(cell, across + up), 2 * (east.abs() - north.abs())),
                }
            }
        }
    }
    true
}

/// Those of `cells` that block the line: each alone, or as one of a pair at a corner.
pub fn blockers(from: Cell, to: Cell, cells: Cells, corners: Corners) -> Cells {
    let blocks = |some: Cells| !is_clear(from, to, some, corners);
    let alone: Cells = cells.into_iter().filter(|&cell| blocks(Cells::only(cell))).collect();
    let rest = cells - alone;
    let paired =
        |&cell: &Cell| rest.into_iter().any(|other| blocks(Cells::only(cell) | Cells::only(other)));
    alone | rest.into_iter().filter(paired).collect()
}
