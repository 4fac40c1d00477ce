//! Line of sight, range, and attacks from behind.

use lanista_core::grid::{Cell, Cells, Corners, Direction, MAX_SIDE, blockers, is_clear};
use lanista_core::{Illegal, require};

use crate::Look;
use crate::content::{BackArc, Grazes, Range};
use crate::pieces::Obstacle;
use crate::unit::{Unit, Units};

/// How far `to` lies ahead of a Gladiator on `from` that faces `way`, and how far to its side.
#[inline]
fn bearing(from: Cell, way: Direction, to: Cell) -> (i32, i32) {
    let offset = from.offset_to(to);
    (way.along(offset), way.right().along(offset).abs())
}

/// `sight.arc`
#[inline]
pub fn in_arc(from: Cell, way: Direction, to: Cell) -> bool {
    let (ahead, aside) = bearing(from, way, to);
    ahead >= aside.max(1)
}

/// For each Range, field and facing, the fields in range and arc.
pub struct Cones(Vec<Vec<[Cells; 4]>>);

impl Cones {
    pub fn new() -> Self {
        let fields = || (0..Cell::COUNT).map(Cell::from_number);
        let arc = |from, way| fields().filter(|&to| in_arc(from, way, to)).collect::<Cells>();
        let arcs: Vec<_> = fields().map(|from| Direction::ALL.map(|way| arc(from, way))).collect();
        let mut near: Vec<Cells> = fields().map(Cells::only).collect();
        let at_next_range = |_| {
            let cones =
                arcs.iter().zip(&near).map(|(arcs, &near)| arcs.map(|arc| arc & near)).collect();
            near.iter_mut().for_each(|fields| *fields = fields.grown());
            cones
        };
        Self((0..MAX_SIDE).map(at_next_range).collect())
    }

    #[inline]
    fn of(&self, from: Cell, way: Direction, range: i32) -> Cells {
        let range = range.clamp(0, i32::from(MAX_SIDE) - 1);
        self.0[range as usize][from.number() as usize][way as usize]
    }
}

impl Look<'_> {
    /// Full Cover and Spinning Blades.
    #[inline]
    pub fn walls(self) -> Cells {
        self.state.obstacles(Obstacle::FullCover) | self.state.obstacles(Obstacle::Blades)
    }

    #[inline]
    fn corners(self) -> Corners {
        match self.game.options.grazes {
            Grazes::Never => Corners::Never,
            Grazes::Both => Corners::Both,
            Grazes::Any => Corners::Any,
        }
    }

    /// Whether the line is clear for `unit`, were it on `from`.
    #[inline]
    pub fn line_is_clear(self, unit: Unit, from: Cell, to: Cell) -> bool {
        let others = self.state.occupied - Cells::only(self.state[unit].at);
        is_clear(from, to, self.walls() | others, self.corners())
    }

    pub fn blockers(self, from: Cell, to: Cell) -> Cells {
        blockers(from, to, self.walls() | self.state.occupied, self.corners())
    }

    #[inline]
    pub fn sees(self, unit: Unit, to: Cell) -> bool {
        let body = &self.state[unit];
        in_arc(body.at, body.facing, to) && self.line_is_clear(unit, body.at, to)
    }

    /// Those of `others` in its range and sight (`sight.needed`, `range.x-sight`).
    #[inline]
    pub fn reached(self, unit: Unit, range: Range, others: Units) -> Units {
        let Range::Fields(range) = range else { return others };
        let (body, state) = (&self.state[unit], self.state);
        let cone = self.game.cones.of(body.at, body.facing, range);
        if (cone & state.occupied).is_empty() {
            return Units::NONE;
        }
        let within = others.such_that(|other| cone.contains(state[other].at));
        within.such_that(|other| self.line_is_clear(unit, body.at, state[other].at))
    }

    pub fn check_reaches(self, unit: Unit, range: Range, to: Cell) -> Result<(), Illegal> {
        let Range::Fields(range) = range else { return Ok(()) };
        let body = &self.state[unit];
        require(body.at.distance_to(to) <= range, "range.count", "the target is out of range")?;
        require(
            in_arc(body.at, body.facing, to),
            "sight.arc",
            "the target is not in its forward quarter",
        )?;
        match self.blockers(body.at, to).into_iter().next().map(|cell| self.state.obstacle_at(cell))
        {
            None => Ok(()),
            Some(Some(Obstacle::FullCover)) => {
                require(false, "cover.full-sight", "Full Cover blocks the line")
            }
            Some(Some(Obstacle::Blades)) => {
                require(false, "blades.as-cover", "Spinning Blades block the line")
            }
            Some(_) => {
                require(false, "sight.gladiators-block", "another Gladiator blocks the line")
            }
        }
    }

    /// Whether an attack from `from` crosses the back of one on `at` facing `way` (`attack.back-geometry`).
    #[inline]
    pub fn is_behind(self, from: Cell, at: Cell, way: Direction) -> bool {
        let (behind, aside) = bearing(at, way.opposite(), from);
        behind >= 1
            && match self.game.options.back_arc {
                BackArc::Wedge => behind > aside,
                BackArc::WithDiagonals => behind >= aside,
                BackArc::Straight => aside == 0,
            }
    }
}
