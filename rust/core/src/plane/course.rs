//! All that one base must keep out of and stay inside, with the base shrunk to its centre.

use smallvec::SmallVec;

use super::{Bound, Path, Point, SLACK, Shape, Unit};

/// Each obstacle and bound has a label `L`, which says what was in the way.
#[derive(Clone)]
pub struct Course<'a, L> {
    pub from: Point,
    /// The first `near` are those that a walk of `reach` could meet.
    pub(super) obstacles: SmallVec<[(Shape<'a>, L); 64]>,
    near: usize,
    reach: i32,
    /// Likewise, the first `tight`.
    bounds: SmallVec<[(Bound<'a>, L); 12]>,
    tight: usize,
}

impl<'a, L: Copy> Course<'a, L> {
    /// Questions about what is within `reach` of `from` are the quicker for it.
    #[inline]
    pub fn new(from: Point, reach: i32) -> Self {
        Self { from, obstacles: SmallVec::new(), near: 0, reach, bounds: SmallVec::new(), tight: 0 }
    }

    /// The centre may sink [`SLACK`] into `shape`, and no more.
    #[inline]
    pub fn avoid(&mut self, shape: Shape<'a>, label: L) {
        let last = self.obstacles.len();
        self.obstacles.push((shape, label));
        if shape.grown(self.reach).covers(self.from) {
            self.obstacles.swap(self.near, last);
            self.near += 1;
        }
    }

    #[inline]
    pub fn keep_inside(&mut self, bound: Bound<'a>, label: L) {
        let last = self.bounds.len();
        self.bounds.push((bound, label));
        if !matches!(bound, Bound::Round(shape) if shape.grown(-self.reach - SLACK).covers(self.from))
        {
            self.bounds.swap(self.tight, last);
            self.tight += 1;
        }
    }

    /// Those that could meet anything that lies between the points.
    #[inline]
    fn obstacles_about(&self, a: Point, b: Point) -> &[(Shape<'a>, L)] {
        let is_near = a.is_within(self.from, self.reach) && b.is_within(self.from, self.reach);
        if is_near { &self.obstacles[..self.near] } else { &self.obstacles }
    }

    #[inline]
    pub(super) fn left_at(&self, point: Point) -> Option<L> {
        self.bounds.iter().find(|(bound, _)| !bound.holds(point)).map(|&(_, label)| label)
    }

    /// The index of an obstacle on the segment.
    #[inline]
    pub(super) fn obstacle_on(&self, a: Point, b: Point) -> Option<usize> {
        let (low, high) =
            (Point::new(a.x.min(b.x), a.y.min(b.y)), Point::new(a.x.max(b.x), a.y.max(b.y)));
        self.obstacles_about(a, b).iter().position(|(shape, _)| {
            let (Point { x, y }, span) = (shape.centre, shape.span());
            let is_about =
                (x + span > low.x) & (x - span < high.x) & (y + span > low.y) & (y - span < high.y);
            is_about && shape.grown(-SLACK).meets(a, b)
        })
    }

    /// All that keeps the base from standing at `point`.
    #[inline]
    pub fn in_the_way_at(&self, point: Point) -> impl Iterator<Item = L> {
        let left = self.bounds.iter().filter(move |(bound, _)| !bound.holds(point)).map(|it| it.1);
        let met = self
            .obstacles_about(point, point)
            .iter()
            .filter(move |(shape, _)| shape.grown(-SLACK).covers(point));
        left.chain(met.map(|it| it.1))
    }

    #[inline]
    pub fn has_room_at(&self, point: Point) -> bool {
        self.left_at(point).is_none()
            && !self
                .obstacles_about(point, point)
                .iter()
                .any(|(shape, _)| shape.grown(-SLACK).covers(point))
    }

    /// Whether the base can go straight from its start to `point`.
    #[inline]
    pub fn is_clear_to(&self, point: Point) -> bool {
        self.obstacle_on(self.from, point).is_none() && self.left_at(point).is_none()
    }

    /// False if a disc lies wholly in one obstacle, or wholly outside a round bound. It spares a
    /// search that could end only by trying every path.
    pub fn could_enter(&self, disc: Shape<'_>) -> bool {
        let is_beyond = |bound: &Bound<'_>| matches!(bound, Bound::Round(shape) if !shape.grown(disc.radius + SLACK + 1).covers(disc.centre));
        !self.bounds.iter().any(|it| is_beyond(&it.0))
            && !self.obstacles.iter().any(|it| it.0.grown(-disc.radius - SLACK).covers(disc.centre))
    }

    /// Something that keeps the base from following `path`.
    pub fn in_the_way_of(&self, path: &Path) -> Option<L> {
        path.segments().find_map(|(a, b)| {
            self.left_at(b).or_else(|| Some(self.obstacles[self.obstacle_on(a, b)?].1))
        })
    }

    /// How far the base can go straight from its start, up to `most`.
    #[inline(always)]
    pub fn free_run(&self, way: Unit, most: i32) -> i32 {
        let (obstacles, bounds) = if most <= self.reach {
            (&self.obstacles[..self.near], &self.bounds[..self.tight])
        } else {
            (&self.obstacles[..], &self.bounds[..])
        };
        let most =
            obstacles.iter().fold(most, |most, (shape, _)| shape.entry(self.from, way, most));
        bounds.iter().fold(most, |most, (bound, _)| bound.exit(self.from, way, most))
    }
}
