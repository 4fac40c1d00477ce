//! Convex regions that a point must stay inside, so that checking a path's corners checks all of it.

use super::roots::{root, squared};
use super::shape::sides;
use super::{Outline, Point, SLACK, Shape, Unit, bisect};

/// The edge of a table: a circle, or a convex polygon.
#[derive(Clone, Debug)]
pub struct Rim {
    outline: Outline,
    /// A corner of each side, and the way out through it. A circle has none.
    sides: Vec<(Point, Unit)>,
}

impl Rim {
    pub fn new(outline: Outline) -> Self {
        let outward = |(a, b): (Point, Point)| (a, Unit::of((a - b).left()));
        Self { sides: sides(outline.corners()).map(outward).collect(), outline }
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// How far inside `point` is, rounded down.
    #[inline]
    pub fn gap(&self, point: Point) -> i32 {
        self.gaps(point).map(|(gap, _)| gap).min().unwrap_or(0)
    }

    /// For each side, how far inside it `point` is, and a vector that points out through it.
    #[inline]
    pub fn gaps(&self, point: Point) -> impl Iterator<Item = (i32, Point)> {
        let circle = self.outline.shape();
        let round = circle
            .is_disc()
            .then(|| (circle.radius - (point - circle.centre).length(), point - circle.centre));
        let straight =
            move |&(corner, out): &(Point, Unit)| (out.along(corner - point), out.times(1 << 24));
        self.sides.iter().map(straight).chain(round)
    }

    /// The points at least `margin` inside.
    #[inline]
    pub fn less(&self, margin: i32) -> Bound<'_> {
        match self.outline.shape() {
            circle if circle.is_disc() => Bound::Round(circle.grown(-margin)),
            _ => Bound::Sides(&self.sides, margin),
        }
    }
}

/// A point may stray [`SLACK`] outside it.
#[derive(Clone, Copy, Debug)]
pub enum Bound<'a> {
    Round(Shape<'a>),
    Sides(&'a [(Point, Unit)], i32),
}

impl Bound<'_> {
    #[inline]
    pub fn holds(&self, point: Point) -> bool {
        match *self {
            Self::Round(shape) if shape.is_disc() => {
                shape.radius >= -SLACK
                    && (point - shape.centre).squared() <= squared(shape.radius + SLACK)
            }
            Self::Round(shape) => shape.grown(SLACK + 1).covers(point),
            Self::Sides(sides, margin) => {
                sides.iter().all(|&(corner, out)| out.along(corner - point) >= margin - SLACK)
            }
        }
    }

    /// How far a ray from inside goes before it leaves, up to `most`.
    #[inline(always)]
    pub fn exit(&self, from: Point, way: Unit, most: i32) -> i32 {
        let end = from + way.times(most);
        match self {
            Self::Round(shape) if shape.grown(SLACK / 2).covers(end) => most,
            _ => self.exit_before(end, from, way, most),
        }
    }

    #[inline(never)]
    fn exit_before(&self, end: Point, from: Point, way: Unit, most: i32) -> i32 {
        match *self {
            Self::Round(shape) if shape.is_disc() => {
                let to_centre = shape.centre - from;
                match squared(shape.radius) - squared(way.across(to_centre)) {
                    ..0 => 0,
                    half_chord => (way.along(to_centre) + root(half_chord)).clamp(0, most),
                }
            }
            Self::Round(shape) => bisect(most, |length| shape.covers(from + way.times(length))),
            Self::Sides(sides, margin) => {
                let crossed = sides
                    .iter()
                    .filter(|&&(corner, out)| out.along(corner - end) < margin - SLACK / 2);
                let exits = crossed.filter_map(|&(corner, out)| {
                    way.to_gain((out.along(corner - from) - margin).max(0), out)
                });
                exits.fold(most.into(), i64::min) as i32
            }
        }
    }
}
