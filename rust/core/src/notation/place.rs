//! Where something is, in the same terms for actions, units and terrain.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::grid::Cell;
use crate::plane::{Point, inches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Cell),
    Point(Point),
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

/// The very number that actions and positions write for this length.
pub fn in_inches(length: i32) -> f64 {
    inches(length).to_string().parse().expect("a length is written as a decimal")
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Place", 2)?;
        match *self {
            Self::Cell(cell) => {
                fields.serialize_field("cell", &cell)?;
                fields.serialize_field("at", &cell.point())?;
            }
            Self::Point(Point { x, y }) => fields.serialize_field("at", &[x, y].map(in_inches))?,
        }
        fields.end()
    }
}
