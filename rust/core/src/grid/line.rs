//! The straight line between the centres of two cells, in whole numbers.

use std::cmp::Ordering;

use super::{Cell, Cells, MAX_SIDE};

/// When a line through the very corner between two cells is blocked by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    Never,
    /// Both are blockers.
    Both,
    /// Either is.
    Any,
}

/// The cells that a diagonal of a rectangle meets, with that rectangle's lower left cell on `a1`.
#[derive(Clone, Copy)]
struct Diagonal {
    crossed: Cells,
    /// Those that it touches only at a corner.
    grazed: Cells,
}

impl Diagonal {
    const fn new(width: u8, height: u8, falls: bool) -> Self {
        let (mut diagonal, mut number) = (Self { crossed: Cells::NONE, grazed: Cells::NONE }, 1);
        let (width, height) = (width as i32, height as i32);
        while number < (width + 1) * (height + 1) - 1 {
            let (column, row) = (number % (width + 1), number / (width + 1));
            let cell = Cell::new(column as u8, if falls { height - row } else { row } as u8);
            let spare = width + height - 2 * (column * height - row * width).abs();
            if spare > 0 {
                diagonal.crossed = diagonal.crossed.with(cell);
            } else if spare == 0 {
                diagonal.grazed = diagonal.grazed.with(cell);
            }
            number += 1;
        }
        diagonal
    }
}

/// By the number of the rectangle's upper right cell: the rising one, and the falling one.
static DIAGONALS: [[Diagonal; 2]; Cell::COUNT as usize] = {
    let (mut all, mut number) = ([[Diagonal::new(0, 0, false); 2]; Cell::COUNT as usize], 0);
    while number < Cell::COUNT as u8 {
        let (width, height) = (number % MAX_SIDE, number / MAX_SIDE);
        all[number as usize] =
            [Diagonal::new(width, height, false), Diagonal::new(width, height, true)];
        number += 1;
    }
    all
};

/// Whether the line from `from` to `to` passes all `blockers`. The two ends never block.
#[inline]
pub fn is_clear(from: Cell, to: Cell, blockers: Cells, corners: Corners) -> bool {
    let (east, north) = from.offset_to(to);
    let far = Cell::new(east.unsigned_abs() as u8, north.unsigned_abs() as u8);
    let diagonal = &DIAGONALS[far.number() as usize][usize::from(east * north < 0)];
    let corner = Cell::new(from.column().min(to.column()), from.row().min(to.row()));
    let near = blockers.seen_from(corner);
    (near & diagonal.crossed).is_empty()
        && ((near & diagonal.grazed).is_empty() || walks_clear(from, to, blockers, corners))
}

/// The same, a cell at a time.
#[inline(never)]
fn walks_clear(from: Cell, to: Cell, blockers: Cells, corners: Corners) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_walk_for_every_line_and_blocker() {
        let cells = || (0..Cell::COUNT).map(Cell::from_number);
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            for blocker in cells().map(Cells::only) {
                for corners in [Corners::Never, Corners::Any] {
                    let expected = walks_clear(from, to, blocker, corners);
                    assert_eq!(is_clear(from, to, blocker, corners), expected, "{from} {to}");
                }
            }
        }
    }
}
