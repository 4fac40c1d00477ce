use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Cell, Direction, MAX_SIDE};

/// A set of cells, as a bitboard of four rows to a word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cells([u64; 3]);

impl Cells {
    pub const NONE: Self = Self([0; 3]);
    const LARGEST: Self = Self::board(MAX_SIDE, MAX_SIDE);

    /// Every cell of a board.
    pub const fn board(columns: u8, rows: u8) -> Self {
        let (mut words, mut row) = ([0; 3], 0);
        while row < rows as usize {
            words[row / 4] |= ((1 << columns) - 1) << (row % 4 * 16);
            row += 1;
        }
        Self(words)
    }

    /// Every cell from one corner to the opposite one.
    pub fn rectangle(one: Cell, other: Cell) -> Self {
        let (left, right) = (one.column().min(other.column()), one.column().max(other.column()));
        let (low, high) = (one.row().min(other.row()), one.row().max(other.row()));
        Self::board(right + 1, high + 1) - Self::board(left, high + 1) - Self::board(right + 1, low)
    }

    #[inline]
    pub fn only(cell: Cell) -> Self {
        static EACH: [Cells; 256] = {
            let (mut each, mut index) = ([Cells::NONE; 256], 0);
            while index < 3 * 64 {
                each[index] = Cells::NONE.with(Cell(index as u8));
                index += 1;
            }
            each
        };
        EACH[usize::from(cell.0)]
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 >> 6)] >> (cell.0 & 63) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Appends what `make` makes of each cell, in order. It is quicker than `extend`, which would
    /// check for room at each one.
    #[inline]
    pub fn list<T>(self, out: &mut Vec<T>, make: impl Fn(Cell) -> T) {
        for (mut word, base) in self.0.into_iter().zip([0, 64, 128]).filter(|it| it.0 != 0) {
            out.extend((0..word.count_ones()).map(|_| {
                let cell = Cell(base + word.trailing_zeros() as u8);
                word &= word - 1;
                make(cell)
            }));
        }
    }

    /// These cells, moved so that `corner` is on `a1`. Any to its left land past the board's new edge.
    #[inline]
    pub(super) fn seen_from(self, corner: Cell) -> Self {
        let ([low, middle, high], bit) = (self.0, corner.0 & 63);
        let words = [low, middle, high, 0, 0, 0, 0];
        let words = &words[usize::from(corner.0 >> 6)..];
        let pair = |at: usize| u128::from(words[at + 1]) << 64 | u128::from(words[at]);
        Self([(pair(0) >> bit) as u64, (pair(1) >> bit) as u64, (pair(2) >> bit) as u64])
    }

    pub(super) const fn with(mut self, cell: Cell) -> Self {
        self.0[(cell.0 >> 6) as usize] |= 1 << (cell.0 & 63);
        self
    }

    /// Every cell moved one step. Those that leave the largest board are lost.
    #[inline]
    pub fn shifted(self, direction: Direction) -> Self {
        let [low, middle, high] = self.0;
        match direction {
            Direction::North => {
                Self([low << 16, middle << 16 | low >> 48, high << 16 | middle >> 48])
            }
            Direction::South => {
                Self([low >> 16 | middle << 48, middle >> 16 | high << 48, high >> 16])
            }
            Direction::East => Self(self.0.map(|word| word << 1)) & Self::LARGEST,
            Direction::West => Self(self.0.map(|word| word >> 1)) & Self::LARGEST,
        }
    }

    /// Those of `open` that are one step to the left or right of these, for one facing `way`.
    #[inline]
    pub fn sideways(self, way: Direction, open: Self) -> Self {
        open & match way {
            // `open` has no cell in the spare columns, so nothing else need be masked.
            Direction::North | Direction::South => Self(self.0.map(|word| word << 1 | word >> 1)),
            Direction::East | Direction::West => {
                self.shifted(Direction::North) | self.shifted(Direction::South)
            }
        }
    }

    /// The cells that share a side with one of these.
    #[inline]
    pub fn beside(self) -> Self {
        self.shifted(Direction::North)
            | self.shifted(Direction::East)
            | self.shifted(Direction::South)
            | self.shifted(Direction::West)
    }

    /// These cells, and those that share a side or a corner with one.
    #[inline]
    pub fn grown(self) -> Self {
        let wide = self | self.shifted(Direction::East) | self.shifted(Direction::West);
        wide | wide.shifted(Direction::North) | wide.shifted(Direction::South)
    }

    /// These cells, and all that up to `steps` side-to-side steps through `open` cells can reach.
    #[inline]
    pub fn spread(self, steps: i32, open: Self) -> Self {
        let mut reached = self;
        for _ in 0..steps {
            let next =
                reached.sideways(Direction::North, open) | reached.sideways(Direction::East, open);
            let grown = reached | next;
            if (grown - reached).is_empty() {
                break;
            }
            reached = grown;
        }
        reached
    }

    /// Whether side-to-side steps join every one of these cells to every other.
    pub fn is_connected(self) -> bool {
        self.into_iter().next().is_none_or(|cell| Self::only(cell).spread(i32::MAX, self) == self)
    }

    /// The cells that have no neighbour among these in `direction`: of a board, that edge.
    pub fn edge(self, direction: Direction) -> Self {
        self - self.shifted(direction.opposite())
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}

impl FromIterator<Cell> for Cells {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::only(cell))
    }
}

/// The cells of a set, row by row from `a1`.
pub struct Iter {
    words: [u64; 3],
    base: u8,
}

impl Iterator for Iter {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.words[0] == 0 {
            if self.words[1] | self.words[2] == 0 {
                return None;
            }
            self.words = [self.words[1], self.words[2], 0];
            self.base += 64;
        }
        let cell = Cell(self.base + self.words[0].trailing_zeros() as u8);
        self.words[0] &= self.words[0] - 1;
        Some(cell)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Cell) -> B>(self, mut all: B, mut take: F) -> B {
        for (mut word, at) in self.words.into_iter().zip(0..) {
            while word != 0 {
                all = take(all, Cell(self.base + 64 * at + word.trailing_zeros() as u8));
                word &= word - 1;
            }
        }
        all
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = Iter;

    #[inline]
    fn into_iter(self) -> Iter {
        Iter { words: self.0, base: 0 }
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
