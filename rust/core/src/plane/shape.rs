//! Discs, capsules and convex polygons: each is all that lies within a radius of its core.

use serde::Serialize;
use serde::ser::SerializeStruct;

use super::roots::{root, root_up, squared};
use super::{Point, SLACK, Unit};

/// A shape that owns its corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    corners: Vec<Point>,
    radius: i32,
    centre: Point,
    extent: i32,
}

impl Outline {
    pub fn disc(centre: Point, radius: i32) -> Self {
        Self { corners: vec![centre], radius, centre, extent: 0 }
    }

    /// `None` unless the corners are one point, two that differ, or those of a convex polygon in order.
    pub fn new(mut corners: Vec<Point>, radius: i32) -> Option<Self> {
        if matches!(corners[..], [a, b, c, ..] if (b - a).cross(c - b) < 0) {
            corners.reverse();
        }
        let has_all_on_its_left = |(a, b): (Point, Point)| {
            let others = corners.iter().filter(|&&it| (b - a).cross(it - a) > 0);
            a != b && others.count() == corners.len() - 2
        };
        let middle = |part: fn(&Point) -> i32| {
            Some((corners.iter().map(part).min()? + corners.iter().map(part).max()?) / 2)
        };
        let centre = Point::new(middle(|it| it.x)?, middle(|it| it.y)?);
        let extent = corners.iter().map(|&corner| (corner - centre).length()).max()?;
        let is_convex = sides(&corners).all(has_all_on_its_left);
        is_convex.then_some(Self { corners, radius, centre, extent })
    }

    /// Anticlockwise.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    #[inline]
    pub fn shape(&self) -> Shape<'_> {
        let corners = if self.extent == 0 { &[][..] } else { &self.corners };
        Shape { centre: self.centre, extent: self.extent, radius: self.radius, corners }
    }
}

/// As a scene has it, in micrometres.
impl Serialize for Outline {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Outline", 2)?;
        let corners: Vec<_> = self.corners.iter().map(|it| [it.x, it.y]).collect();
        fields.serialize_field("corners", &corners)?;
        fields.serialize_field("radius", &self.radius)?;
        fields.end()
    }
}

/// None for a point, one for a line, and all the way round for a polygon.
pub(super) fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let closing = (corners.len() > 2).then(|| (corners[corners.len() - 1], corners[0]));
    corners.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape<'a> {
    pub centre: Point,
    /// No corner is farther than this from the centre.
    extent: i32,
    pub radius: i32,
    /// Empty for a disc.
    corners: &'a [Point],
}

/// Whether the segment from `a` to `b` comes nearer than `limit` to `point`.
#[inline]
fn passes_within(a: Point, b: Point, point: Point, limit: i32) -> bool {
    let (way, to_point) = (b - a, point - a);
    let (along, whole) = (way.dot(to_point), way.squared());
    if along <= 0 {
        to_point.squared() < squared(limit)
    } else if along >= whole {
        (point - b).squared() < squared(limit)
    } else {
        i128::from(way.cross(to_point)).pow(2) < i128::from(squared(limit)) * i128::from(whole)
    }
}

/// The distance from the segment to `point`, rounded down.
pub(super) fn distance_to_segment(a: Point, b: Point, point: Point) -> i32 {
    let (way, to_point) = (b - a, point - a);
    match way.dot(to_point) {
        ..=0 => a.distance(point),
        along if along >= way.squared() => b.distance(point),
        _ => root((i128::from(way.cross(to_point)).pow(2) / i128::from(way.squared())) as i64),
    }
}

fn cross_over((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let splits = |from: Point, to: Point, one: Point, other: Point| {
        (to - from).cross(one - from).signum() * (to - from).cross(other - from).signum() < 0
    };
    splits(a, b, c, d) && splits(c, d, a, b)
}

/// Where the edges of two discs cross, if they do.
pub fn crossings(a: Shape<'_>, b: Shape<'_>) -> Option<[Point; 2]> {
    let (way, apart) = (Unit::of(b.centre - a.centre), a.centre.distance(b.centre));
    ((a.radius - b.radius).abs() < apart && apart <= a.radius + b.radius).then(|| {
        let along = ((squared(apart) + squared(a.radius) - squared(b.radius))
            / (2 * i64::from(apart))) as i32;
        let across = root((squared(a.radius) - squared(along)).max(0));
        [across, -across].map(|across| a.centre + way.times(along) + way.left().times(across))
    })
}

/// How far a ray goes before it enters a disc. One that only grazes it does not enter.
#[inline]
fn enters_disc(to_centre: Point, radius: i32, way: Unit) -> Option<i32> {
    let (along, across) = (way.along(to_centre), way.across(to_centre));
    (along > 0 && across.abs() < radius - SLACK / 2)
        .then(|| (along - root_up(squared(radius) - squared(across))).max(0))
}

impl Shape<'_> {
    #[inline]
    pub const fn disc(centre: Point, radius: i32) -> Self {
        Self { centre, extent: 0, radius, corners: &[] }
    }

    #[inline]
    pub const fn grown(self, by: i32) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    #[inline]
    pub fn is_disc(&self) -> bool {
        self.corners.is_empty()
    }

    /// No part of it is farther than this from its centre.
    #[inline]
    pub const fn span(&self) -> i32 {
        self.extent + self.radius
    }

    /// The corners of its core, or the centre of a disc.
    #[inline]
    pub fn corners(&self) -> &[Point] {
        if self.is_disc() { std::slice::from_ref(&self.centre) } else { self.corners }
    }

    fn core_holds(&self, point: Point) -> bool {
        self.corners.len() > 2 && sides(self.corners).all(|(a, b)| (b - a).cross(point - a) >= 0)
    }

    /// Whether [`Shape::gap`] is below 0.
    #[inline]
    pub fn covers(&self, point: Point) -> bool {
        point.is_within(self.centre, self.extent + self.radius - 1)
            && (self.is_disc() || self.sides_meet(point, point))
    }

    /// Whether it covers any point of the segment.
    #[inline]
    pub fn meets(&self, a: Point, b: Point) -> bool {
        passes_within(a, b, self.centre, (self.extent + self.radius).max(0))
            && (self.is_disc() || self.sides_meet(a, b))
    }

    #[inline(never)]
    fn sides_meet(&self, a: Point, b: Point) -> bool {
        let limit = self.radius;
        let meets = |(c, d)| {
            passes_within(c, d, a, limit)
                || passes_within(c, d, b, limit)
                || cross_over((a, b), (c, d))
        };
        limit > 0
            && (self.corners.iter().any(|&corner| passes_within(a, b, corner, limit))
                || sides(self.corners).any(meets)
                || self.core_holds(a))
    }

    /// How far outside it `point` is, rounded down.
    #[inline(always)]
    pub fn gap(&self, point: Point) -> i32 {
        (if self.is_disc() { self.centre.distance(point) } else { self.distance_to_sides(point) })
            - self.radius
    }

    #[inline(never)]
    fn distance_to_sides(&self, point: Point) -> i32 {
        let each = sides(self.corners).map(|(a, b)| distance_to_segment(a, b, point));
        if self.core_holds(point) { 0 } else { each.min().unwrap_or(0) }
    }

    /// The point on the edge of its core that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let feet = sides(self.corners).map(|(a, b)| {
            let way = Unit::of(b - a);
            a + way.times(way.along(point - a).clamp(0, a.distance(b)))
        });
        feet.min_by_key(|&foot| (foot - point).squared()).unwrap_or(self.centre)
    }

    /// How far a ray from outside goes before it enters, up to `most`.
    #[inline(always)]
    pub fn entry(&self, from: Point, way: Unit, most: i32) -> i32 {
        if self.is_disc() {
            enters_disc(self.centre - from, self.radius, way).map_or(most, |entry| entry.min(most))
        } else {
            self.entry_by_sides(from, way, most)
        }
    }

    #[inline(never)]
    fn entry_by_sides(&self, from: Point, way: Unit, most: i32) -> i32 {
        if !self.grown(-SLACK / 2).meets(from, from + way.times(most)) {
            return most;
        }
        let at_corners =
            self.corners.iter().filter_map(|&it| enters_disc(it - from, self.radius, way));
        let at_sides = sides(self.corners).filter_map(|(a, b)| {
            let side = Unit::of(b - a);
            let inward = if side.across(from - a) > 0 { side.left().back() } else { side.left() };
            let entry = way.to_gain((inward.along(a - from) - self.radius).max(0), inward)?;
            let entry = entry.min(most.into()) as i32;
            let (reached, length) = (side.along(from + way.times(entry) - a), side.along(b - a));
            let (corner, short, onward) = match reached {
                ..0 => (a, -reached, side),
                _ if reached > length => (b, reached - length, side.back()),
                _ => return Some(entry),
            };
            // One that grazes the corner comes alongside a hair inside, and would sink further.
            let entry = (i64::from(entry) + way.to_gain(short, onward)?).min(most.into()) as i32;
            (from + way.times(entry)).is_within(corner, self.radius).then_some(entry)
        });
        at_corners.chain(at_sides).fold(most, i32::min)
    }
}
