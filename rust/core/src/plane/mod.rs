//! Round bases on a table with no grid, in exact integer geometry.
//!
//! Lengths are micrometres, so that inches and millimetres are both whole. Nothing here uses a float
//! or an angle, so every machine gets the same points.
//!
//! ```
//! use lanista_core::plane::{Course, INCH, Point, Shape, Stride};
//!
//! // A base 1" across walks round a column 2" across.
//! let mut course = Course::new(Point::new(-3 * INCH, 0), 10 * INCH);
//! course.avoid(Shape::disc(Point::ORIGIN, INCH).grown(INCH / 2), "column");
//! let path = course.route(Point::new(3 * INCH, 0), 0, 10 * INCH, Stride::COARSE).unwrap();
//! assert_eq!(path.length * 100 / INCH, 677);
//! ```

mod bound;
mod course;
mod directions;
mod length;
mod path;
mod point;
mod roots;
mod route;
mod shape;

pub use bound::{Bound, Rim};
pub use course::Course;
pub use directions::{DIRECTIONS, Stride, Unit, bearing, direction};
pub use length::{INCH, Inches, Length, Millimetres, inches};
pub use path::Path;
pub use point::Point;
pub use shape::{Outline, Shape, crossings};

/// How far two solids may sink into each other. It absorbs the rounding of a slide along a wall.
pub const SLACK: i32 = 25;

/// The largest of `0..=most` that passes `test`, which must pass up to some number and then fail.
/// It is 0 if none passes.
pub fn bisect(most: i32, test: impl Fn(i32) -> bool) -> i32 {
    if test(most) {
        return most;
    }
    let (mut passes, mut fails) = (0, most);
    while fails - passes > 1 {
        let middle = passes + (fails - passes) / 2;
        if test(middle) { passes = middle } else { fails = middle }
    }
    passes
}
