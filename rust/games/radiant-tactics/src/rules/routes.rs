//! Where a unit can go, and by which way.

use lanista_core::grid::{Cell, Cells};
use tinyvec::ArrayVec;

use crate::Look;
use crate::content::Edge;
use crate::stat::Stat;
use crate::unit::Unit;

const CELLS: usize = Cell::COUNT as usize;
/// A route's key is its cost in these, plus the threatened tiles that it leaves.
const COST: u16 = 64;

/// The cheapest ways from one tile; of equal ones, those that leave the fewest threatened tiles.
pub struct Routes {
    pub reached: Cells,
    keys: [u16; CELLS],
    previous: [Cell; CELLS],
}

impl Routes {
    #[inline]
    pub fn cost(&self, to: Cell) -> Option<u8> {
        self.reached.contains(to).then(|| (self.keys[to.number() as usize] / COST) as u8)
    }

    /// The tiles entered on the way, the last first.
    pub fn backwards(&self, to: Cell) -> impl Iterator<Item = Cell> {
        let before = |&cell: &Cell| Some(self.previous[cell.number() as usize]);
        std::iter::successors(Some(to), before)
            .take_while(|&cell| self.cost(cell).is_some_and(|cost| cost > 0))
    }
}

/// What a unit makes of height and gaps.
#[derive(Clone, Copy, Default)]
struct Gait {
    climb: i32,
    climb_cost: i32,
    jump: i32,
    /// The least drop that hurts it.
    fall: i32,
}

impl Look<'_> {
    fn gait(self, unit: Unit) -> Gait {
        let fall = i32::from(self.library().numbers.fall_knockdown);
        if self.game.map.is_plain {
            return Gait { fall, ..Gait::default() };
        }
        let stat = |stat| self.stat(unit, stat).max(0);
        let fall = fall + stat(Stat::SoftLanding);
        Gait {
            climb: stat(Stat::Climb),
            climb_cost: stat(Stat::ClimbCost),
            jump: stat(Stat::Jump),
            fall,
        }
    }

    /// Looks no further than `most`, and stops at `goal`. `threatened` only breaks ties.
    pub fn routes(self, unit: Unit, most: u8, goal: Option<Cell>, threatened: Cells) -> Routes {
        let (map, from, gait) = (&self.game.map, self.state.at(unit), self.gait(unit));
        let foes = self.state.taken[unit.side().other().index()];
        let blocking = foes | map.walls;
        let mut routes =
            Routes { reached: Cells::NONE, keys: [u16::MAX; CELLS], previous: [from; CELLS] };
        // Each with the least key that the goal could have by way of it, and whether it was fallen
        // onto, which ends a move.
        let mut frontier: ArrayVec<[(u16, Cell, bool); CELLS]> = ArrayVec::new();
        routes.keys[from.number() as usize] = 0;
        frontier.push((0, from, false));
        // Of equals, the last. A key and its place are packed so that the scan has no branch.
        let packed =
            |(at, it): (usize, &(u16, Cell, bool))| u32::from(it.0) << 8 | !at as u8 as u32;
        while let Some(least) = frontier.iter().enumerate().map(packed).min() {
            let (_, cell, has_fallen) = frontier.swap_remove(usize::from(!least as u8));
            routes.reached |= Cells::only(cell);
            if goal == Some(cell) {
                break;
            }
            let key = routes.keys[cell.number() as usize] + u16::from(threatened.contains(cell));
            for edge in if has_fallen { &[] } else { map.edges(cell) } {
                let to = edge.to.number() as usize;
                let offered = key + COST * cost_of(edge, gait);
                // move.enemies, map.squeeze
                if offered >= routes.keys[to]
                    || offered / COST > most.into()
                    || foes.contains(edge.to)
                    || edge.between.is_some_and(|cut| cut.iter().all(|&it| blocking.contains(it)))
                    || i32::from(edge.gap) > gait.jump
                {
                    continue;
                }
                let rest = goal.map_or(0, |goal| COST * goal.steps_to(edge.to) as u16);
                let entry = (offered + rest, edge.to, -i32::from(edge.rise) >= gait.fall);
                let known = if routes.keys[to] == u16::MAX { 0 } else { frontier.len() };
                match frontier[..known].iter_mut().find(|waiting| waiting.1 == edge.to) {
                    Some(waiting) => *waiting = entry,
                    None => frontier.push(entry),
                }
                (routes.keys[to], routes.previous[to]) = (offered, cell);
            }
        }
        routes
    }

    /// Whether the cheapest way is known without a search.
    #[inline]
    pub fn is_one_plain_step(self, unit: Unit, to: Cell) -> bool {
        let (map, foes) = (&self.game.map, self.state.taken[unit.side().other().index()]);
        let is_step =
            map.is_plain && self.state.at(unit).steps_to(to) == 1 && (map.open - foes).contains(to);
        debug_assert!(!is_step || self.routes(unit, 1, Some(to), Cells::NONE).cost(to) == Some(1));
        is_step
    }

    /// The free tiles that it could end on for this much movement, and its own.
    #[inline]
    pub fn reach(self, unit: Unit, movement: u8) -> Cells {
        let (map, here) = (&self.game.map, Cells::only(self.state.at(unit)));
        let reached = if self.has(unit, Stat::Flight) {
            return self.flight_range(unit, movement);
        } else if map.is_plain {
            // A diagonal costs as much as the two steps round it, one of which must be open.
            here.spread(movement.into(), map.open - self.state.taken[unit.side().other().index()])
        } else {
            self.routes(unit, movement, None, Cells::NONE).reached
        };
        (reached - self.state.occupied()) | here
    }

    /// `move.fly`
    pub fn flight_range(self, unit: Unit, movement: u8) -> Cells {
        let (map, here) = (&self.game.map, Cells::only(self.state.at(unit)));
        here.spread(movement.into(), map.board) & (map.open - self.state.occupied()) | here
    }

    /// What it costs the unit to get there, if it can at all.
    pub fn cost_to(self, unit: Unit, to: Cell) -> Option<u8> {
        let from = self.state.at(unit);
        if from == to || self.has(unit, Stat::Flight) {
            return Some(from.steps_to(to) as u8);
        }
        self.routes(unit, u8::MAX, Some(to), Cells::NONE).cost(to)
    }

    /// The free tile nearest to this one, the first in reading order among equals.
    pub fn nearest_free(self, tile: Cell) -> Option<Cell> {
        let free = (self.game.map.open - self.state.occupied()).into_iter();
        free.min_by_key(|&cell| (tile.steps_to(cell), crate::state::reading_order(cell)))
    }
}

/// `tactical.terrain`
#[inline]
fn cost_of(edge: &Edge, gait: Gait) -> u16 {
    let rise = i32::from(edge.rise);
    let climbing = if rise == 0 { 0 } else { (rise - gait.climb).max(0) + gait.climb_cost };
    u16::from(edge.cost) + climbing.min(99) as u16
}
