//! The line that the centre of a base follows.

use smallvec::SmallVec;

use super::Point;
use super::shape::distance_to_segment;

#[derive(Clone, Debug)]
pub struct Path {
    /// From the start to the end.
    points: SmallVec<[Point; 128]>,
    /// The sum of its segments' lengths, each rounded up.
    pub length: i32,
}

impl Path {
    #[inline]
    pub fn new(from: Point, onward: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self { points: SmallVec::new(), length: 0 };
        path.points.push(from);
        onward.into_iter().for_each(|point| path.push(point));
        path
    }

    #[inline]
    pub fn push(&mut self, point: Point) {
        if point != self.end() {
            self.length = self.length.saturating_add((point - self.end()).length());
            self.points.push(point);
        }
    }

    #[inline]
    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The points between its ends.
    pub fn waypoints(&self) -> &[Point] {
        self.points.get(1..self.points.len() - 1).unwrap_or_default()
    }

    #[inline]
    pub fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// Its first `most` of length.
    pub fn cut(&self, most: i32) -> Self {
        let mut cut = Self::new(self.points[0], []);
        for (a, b) in self.segments() {
            let (length, left) = ((b - a).length(), most - cut.length);
            if length > left {
                cut.push(a + (b - a).part(left, length));
                break;
            }
            cut.points.push(b);
            cut.length += length;
        }
        cut
    }

    /// Whether its distance from `point` never rises more than `slack` above its lowest so far.
    pub fn goes_toward(&self, point: Point, slack: i32) -> bool {
        let mut lowest = i32::MAX;
        self.segments().all(|(a, b)| {
            lowest = lowest.min(distance_to_segment(a, b, point));
            b.is_within(point, lowest + slack)
        })
    }

    /// Whether its distance from `point` never falls more than `slack` below its highest so far.
    pub fn goes_away_from(&self, point: Point, slack: i32) -> bool {
        let mut highest = 0;
        self.segments().all(|(a, b)| {
            highest = highest.max(a.distance(point));
            distance_to_segment(a, b, point) >= highest - slack
        })
    }
}
