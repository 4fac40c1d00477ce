use std::collections::BTreeSet;

use lanista_core::grid::{Cell, Cells, Corners, Direction, is_clear};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn cell() -> impl Strategy<Value = Cell> {
    (0..Cell::COUNT).prop_map(Cell::from_number)
}

fn set(cells: Cells) -> BTreeSet<Cell> {
    cells.into_iter().collect()
}

/// Twice the distance of `other` from the line, less what would just graze it, in the line's units.
fn clearance(from: Cell, to: Cell, other: Cell) -> Option<i32> {
    let ((dx, dy), (i, j)) = (from.offset_to(to), from.offset_to(other));
    let between = (dx.min(0)..=dx.max(0)).contains(&i) && (dy.min(0)..=dy.max(0)).contains(&j);
    (between && other != from && other != to)
        .then(|| 2 * (dx * j - dy * i).abs() - dx.abs() - dy.abs())
}

#[test]
fn one_blocker_stops_a_line_just_where_the_closed_form_says() {
    let all = || (0..Cell::COUNT).map(Cell::from_number);
    for (from, to) in all().flat_map(|from| all().map(move |to| (from, to))) {
        for other in all() {
            let gap = clearance(from, to, other).unwrap_or(1);
            let clear = |corners| is_clear(from, to, Cells::only(other), corners);
            assert_eq!(clear(Corners::Never), gap >= 0, "{from} to {to} past {other}");
            assert_eq!(clear(Corners::Both), gap >= 0, "{from} to {to} past {other}");
            assert_eq!(clear(Corners::Any), gap > 0, "{from} to {to} past {other}");
        }
    }
}

#[test]
fn names_run_from_a1_to_l12() {
    assert_eq!("a1".parse(), Ok(Cell::new(0, 0)));
    assert_eq!("L12".parse(), Ok(Cell::new(11, 11)));
    for text in ["", "a", "a0", "a13", "m1", "1a", "a+1", "é1", "aé", "a1 "] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn the_edges_of_a_board_are_its_outer_rows_and_columns() {
    let board = Cells::board(8, 10);
    assert_eq!(
        set(board.edge(Direction::North)),
        (0..8).map(|column| Cell::new(column, 9)).collect()
    );
    assert_eq!(set(board.edge(Direction::West)), (0..10).map(|row| Cell::new(0, row)).collect());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn listing_and_folding_go_in_the_order_of_the_cells(
        cells in prop::collection::btree_set(cell(), 0..40),
        skipped in 0_usize..40,
    ) {
        let (all, mut listed) = (cells.iter().copied().collect::<Cells>(), Vec::new());
        all.list(&mut listed, |cell| cell);
        prop_assert!(listed.iter().eq(&cells));
        listed.clear();
        all.into_iter().skip(skipped).for_each(|cell| listed.push(cell));
        prop_assert!(listed.iter().eq(cells.iter().skip(skipped)));
    }

    #[test]
    fn spreading_agrees_with_a_slow_search(
        from in cell(),
        walls in prop::collection::vec(cell(), 0..60),
        steps in 0..20,
    ) {
        let open = Cells::board(12, 12) - walls.iter().copied().collect();
        let mut reached = BTreeSet::from([from]);
        for _ in 0..steps {
            let near = |cell: &Cell| reached.iter().any(|known| known.steps_to(*cell) == 1);
            let new: Vec<Cell> = (0..Cell::COUNT).map(Cell::from_number).filter(near).collect();
            reached.extend(new.into_iter().filter(|cell| !walls.contains(cell)));
        }
        prop_assert_eq!(set(Cells::only(from).spread(steps, open)), reached);
    }

    #[test]
    fn sight_is_the_same_both_ways(from in cell(), to in cell(), walls in prop::collection::vec(cell(), 0..40)) {
        let walls = walls.into_iter().collect();
        for corners in [Corners::Never, Corners::Both, Corners::Any] {
            prop_assert_eq!(is_clear(from, to, walls, corners), is_clear(to, from, walls, corners));
        }
    }
}
