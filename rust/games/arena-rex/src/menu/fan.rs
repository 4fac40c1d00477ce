//! Straight runs in every direction, for the entries that are the nearest or the farthest of something.
//!
//! Every 8th direction of the table is tried, and the best is then refined to a single one.

use lanista_core::plane::{Bound, DIRECTIONS, Point, SLACK, Shape, Stride, Unit, direction};

use crate::rules::Mover;

const STRIDE: Stride = Stride::COARSE;

pub struct Fan<'a, 'b> {
    mover: &'a Mover<'b>,
    /// The length and the end of each.
    runs: [(i32, Point); (DIRECTIONS / STRIDE.step) as usize],
}

#[inline(always)]
fn cast(mover: &Mover<'_>, index: i32) -> (i32, Point) {
    let length = mover.run(direction(index), mover.budget);
    (length, mover.from() + direction(index).times(length))
}

impl<'a, 'b> Fan<'a, 'b> {
    pub fn new(mover: &'a Mover<'b>) -> Self {
        let mut runs = [(0, Point::ORIGIN); (DIRECTIONS / STRIDE.step) as usize];
        runs.iter_mut().zip(STRIDE.indices()).for_each(|(run, index)| *run = cast(mover, index));
        Self { mover, runs }
    }

    /// The run in the table's direction at `index`.
    #[inline(always)]
    fn run(&self, index: i32) -> (i32, Point) {
        match index % STRIDE.step {
            0 => self.runs[(index.rem_euclid(DIRECTIONS) / STRIDE.step) as usize],
            _ => self.cast_between(index),
        }
    }

    #[inline(never)]
    fn cast_between(&self, index: i32) -> (i32, Point) {
        cast(self.mover, index)
    }

    #[inline]
    pub fn end(&self, index: i32) -> Point {
        self.run(index).1
    }

    /// The point of the direction with the highest score. `score` is given the score to beat, and
    /// answers only if it does.
    #[inline]
    fn best(&self, floor: i32, score: impl Fn(i32, i32) -> Option<(i32, Point)>) -> Option<Point> {
        let mut best: Option<(i32, i32, Point)> = None;
        let try_index = |index: i32, best: &mut Option<(i32, i32, Point)>| {
            if let Some((score, point)) = score(index, best.map_or(floor, |best| best.1)) {
                *best = Some((index, score, point));
            }
        };
        // Out of order, so that a good score comes early and few need working out.
        for at in 0..self.runs.len() as i32 {
            try_index(at * 13 * STRIDE.step % DIRECTIONS, &mut best);
        }
        for step in [4, 2, 1] {
            let (index, ..) = best?;
            [index - step, index + step].into_iter().for_each(|index| try_index(index, &mut best));
        }
        best.map(|best| best.2)
    }

    /// The end of the run that leaves the widest gap to all of `shapes`, and to the rim if it counts.
    pub fn farthest_from(&self, shapes: &[Shape<'_>], minds_rim: bool) -> Option<Point> {
        let rim = |point| minds_rim.then(|| self.mover.look.game.arena.rim.gap(point));
        let gap = |point| shapes.iter().map(|shape| shape.gap(point)).chain(rim(point)).min();
        self.best(gap(self.mover.from())?, |index, best| {
            let end = self.end(index);
            let is_beaten = shapes.iter().any(|shape| shape.grown(best + 1).covers(end));
            if is_beaten { None } else { gap(end).filter(|&gap| gap > best).map(|gap| (gap, end)) }
        })
    }

    /// How far along a run the mover's centre is first outside all of `discs`.
    fn way_out(&self, way: Unit, most: i32, discs: &[Shape<'_>]) -> Option<i32> {
        let (from, mut length) = (self.mover.from(), 0);
        while let Some(disc) =
            discs.iter().find(|disc| disc.grown(-SLACK).covers(from + way.times(length)))
        {
            let exit = Bound::Round(*disc).exit(from, way, most);
            if exit <= length {
                return None;
            }
            length = exit;
        }
        self.mover.is_vacant(from + way.times(length)).then_some(length)
    }

    /// The nearest point of a run that is outside all of `discs`, of which the first covers the mover.
    pub fn nearest_outside(&self, discs: &[Shape<'_>]) -> Option<Point> {
        let (mover, first) = (self.mover, discs.first()?);
        let (away, shortest) = (Unit::of(mover.from() - first.centre), -first.gap(mover.from()));
        if shortest > mover.budget {
            return None;
        } else if let Some(length) =
            self.way_out(away, mover.course.free_run(away, shortest), discs)
        {
            return Some(mover.from() + away.times(length));
        }
        self.best(-mover.budget - 1, |index, best| {
            let length = self.way_out(direction(index), self.run(index).0.min(-best - 1), discs)?;
            Some((-length, mover.from() + direction(index).times(length)))
        })
    }
}
