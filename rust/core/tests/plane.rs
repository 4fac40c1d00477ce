//! The arithmetic under the plane, against the standard library and floats.

use lanista_core::plane::{
    DIRECTIONS, INCH, Inches, Outline, Point, SLACK, Stride, Unit, bearing, direction, inches,
};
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

/// From every place that touches a wall near its end, at every slight angle to its side.
#[test]
fn a_run_that_grazes_the_end_of_a_wall_does_not_sink_into_its_side() {
    let ends = [Point::new(3 * INCH, 5 * INCH), Point::new(7 * INCH, 4 * INCH)];
    let wall = Outline::new(ends.to_vec(), 21_350).unwrap();
    for (end, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        let along = Unit::of(other - end);
        for (back, tilt) in (0..1500).step_by(25).flat_map(|it| (-300..300).map(move |to| (it, to)))
        {
            let outward = Unit::of(along.left().times(21_350) - along.times(back));
            let from = end + outward.times(21_351);
            let way = Unit::of(along.times(100_000) + along.left().times(tilt * 10));
            let to = from + way.times(wall.shape().entry(from, way, 4 * INCH));
            assert!(!wall.shape().grown(-SLACK).meets(from, to), "{from:?} to {to:?}");
        }
    }
}
