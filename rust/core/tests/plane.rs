//! The arithmetic under the plane, against the standard library and floats.

use lanista_core::plane::{DIRECTIONS, INCH, Inches, Point, Stride, bearing, direction, inches};
use proptest::prelude::*;

fn coordinate() -> impl Strategy<Value = i32> {
    (0..30, any::<i32>()).prop_map(|(shift, bits)| bits >> 1 >> shift)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_distance_is_the_exact_root_rounded_down(x in coordinate(), y in coordinate()) {
        for point in [Point::new(x, y), Point::new(x, 0), Point::new(x, 1)] {
            prop_assert_eq!(i64::from(point.distance(Point::ORIGIN)), point.squared().isqrt());
        }
    }

    #[test]
    fn a_length_reads_back_as_it_was_written(length in -1000 * INCH..=1000 * INCH) {
        prop_assert_eq!(inches(length).to_string().parse::<Inches>(), Ok(inches(length)));
    }
}

#[test]
fn the_table_goes_round_the_circle_and_bearings_find_each_entry() {
    for index in 0..DIRECTIONS {
        let (point, angle) =
            (direction(index).times(1_000_000), f64::from(index) * std::f64::consts::TAU / 256.0);
        assert!(
            (f64::from(point.x) - 1e6 * angle.cos()).abs() < 1.01
                && (f64::from(point.y) - 1e6 * angle.sin()).abs() < 1.01
        );
        assert_eq!(bearing(point.x.into(), point.y.into(), Stride::FINE), index);
    }
}
