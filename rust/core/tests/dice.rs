use std::collections::BTreeSet;

use lanista_core::{Request, Rng, Stream, Table, TapeFault};

#[test]
fn every_seed_match_and_stream_has_its_own_generator() {
    let streams = [Stream::Dice, Stream::Agent(0), Stream::Agent(1)];
    let pairs = (0..30).flat_map(|seed| (0..30).map(move |number| (seed, number)));
    let states =
        pairs.flat_map(|(seed, number)| streams.map(|it| Rng::new(seed, number, it).to_bytes()));
    assert_eq!(states.collect::<BTreeSet<_>>().len(), 30 * 30 * 3);
}

#[test]
fn a_generator_goes_on_from_its_bytes() {
    let mut rng = Rng::new(0, 0, Stream::Dice);
    rng.below(6);
    let mut copy = Rng::from_bytes(rng.to_bytes());
    assert!((0..100).all(|_| rng.below(1000) == copy.below(1000)));
}

#[test]
fn a_die_is_fair() {
    let (mut table, mut counts) = (Table::<()>::seeded(0, 0), [0i64; 6]);
    for _ in 0..60_000 {
        counts[usize::from(table.die(6)) - 1] += 1;
    }
    // A fair die's chi-squared, with 5 degrees of freedom, passes 20.5 once in 1,000.
    assert!(
        counts.iter().map(|count| (count - 10_000).pow(2)).sum::<i64>() < 205_000,
        "{counts:?}"
    );
}

#[test]
fn a_tape_gives_its_results_and_notes_the_first_request_past_its_end() {
    let mut table = Table::<()>::taped(vec![5, 2]);
    assert_eq!((table.die(6), table.spare()), (5, &[2][..]));
    assert_eq!((table.pick(1), table.pick(3), table.fault()), (0, 1, None));
    table.pick(4);
    table.die(6);
    assert_eq!(table.fault(), Some(TapeFault::RanOut(Request::Pick(4))));
}

#[test]
fn a_tape_cannot_give_what_the_die_lacks() {
    for result in [0, 7] {
        let mut table = Table::<()>::taped(vec![result]);
        assert!((1..=6).contains(&table.die(6)));
        assert_eq!(table.fault(), Some(TapeFault::Impossible { request: Request::Die(6), result }));
    }
}

#[test]
fn paired_tables_roll_alike_about_a_topic_whatever_comes_between() {
    let (mut one, mut other) = (Table::<()>::paired(7), Table::<()>::paired(7));
    let mut counts = [0; 6];
    for _ in 0..6000 {
        other.die(6);
        other.die_about(2, 6);
        let die = one.die_about(1, 6);
        assert_eq!(die, other.die_about(1, 6));
        counts[usize::from(die) - 1] += 1;
    }
    // The standard deviation of each count is 29.
    assert!(counts.iter().all(|count| (880..1120).contains(count)), "{counts:?}");
}
