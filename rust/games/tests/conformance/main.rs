//! What every registered game must do, checked where Python cannot see: states, ids and memory.
//!
//! With `LANISTA_GAME` set to a game's id, only that game is checked.

mod observations;
mod secrets;
mod variants;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::hash::BuildHasher;
use std::sync::atomic::AtomicBool;

use lanista_agents::{Agent, Batch, Kind, Lineup, Worker};
use lanista_core::chance::{Branch, branch};
use lanista_core::{Playable, Rng, Status, Stream, Table, World, flow};
use lanista_games::{Visitor, each_game};
use observations::observations_are_sound;
use secrets::no_secret_leaks;

/// Makes a test of a function that checks one variant of any game.
macro_rules! for_every_game {
    ($($check:ident),* $(,)?) => {
        mod every_game {
            $(#[test]
            fn $check() {
                struct Check;

                impl super::Visitor for Check {
                    fn visit<G: super::Playable>(&mut self) {
                        if std::env::var("LANISTA_GAME").is_ok_and(|only| only != G::ID) {
                            return;
                        }
                        for (name, game) in super::variants::variants::<G>() {
                            println!("{name}");
                            super::$check(&game);
                        }
                    }
                }

                super::each_game(&mut Check);
            })*
        }
    };
}

for_every_game!(
    legal_and_check_agree_both_ways,
    text_and_ids_round_trip,
    a_position_holds_the_whole_state,
    a_sample_gives_back_its_view,
    no_secret_leaks,
    states_that_differ_hash_differently,
    observations_are_sound,
    logging_forcing_and_exposing_dice_change_nothing,
    playouts_allocate_nothing,
    long_runs_never_stall_or_overflow,
    a_stopped_batch_keeps_a_gapless_start,
);

/// Calls `check` with each state and its legal actions, through whole matches until there have been
/// this many decisions. One seat in most of them is greedy, to reach what random play seldom does.
fn at_every_decision<G: Playable>(
    game: &G,
    decisions: u32,
    check: impl Fn(&G::State, &[G::Action]),
) {
    let mut made = 0;
    for number in 0.. {
        let (mut table, mut legal) = (Table::seeded(1, number), Vec::new());
        let mut agent = Agent::new(Kind::Random, Rng::new(1, number, Stream::Agent(0)));
        let mut world = World::new(flow::begin(game, None, &mut table, &mut legal));
        let greedy = (number % (u64::from(game.seats()) + 1)) as u8;
        check(world.state(), &legal);
        while let Status::Decide(seat) = game.status(world.state()) {
            agent.kind = if seat == greedy { Kind::Greedy } else { Kind::Random };
            let choice = agent.choose(game, &mut world, seat, &legal, &mut || true);
            flow::play(game, world.state_mut(), legal[choice], &mut table, &mut legal);
            check(world.state(), &legal);
            made += 1;
        }
        if made >= decisions {
            return;
        }
    }
}

/// An entry of a menu of points has no fixed action, so for those it is one way only.
fn legal_and_check_agree_both_ways<G: Playable>(game: &G) {
    let fixed: Vec<_> =
        (0..G::ACTION_IDS).filter_map(|id| Some((id, G::action_from_id(id)?))).collect();
    assert!(G::action_from_id(G::ACTION_IDS).is_none());
    at_every_decision(game, 3000, |state, legal| {
        let least = if game.is_open(state) { 1 } else { 2 };
        assert_eq!(legal.len() >= least, matches!(game.status(state), Status::Decide(_)));
        for &action in legal {
            let text = || game.action_text(state, action);
            assert_eq!(
                game.check(state, action),
                Ok(()),
                "{} in {}",
                text(),
                game.write_position(state)
            );
        }
        for (id, action) in fixed.iter().filter(|it| game.check(state, it.1).is_ok()) {
            assert!(legal.contains(action), "action {id} in {}", game.write_position(state));
        }
    });
}

fn text_and_ids_round_trip<G: Playable>(game: &G) {
    at_every_decision(game, 2000, |state, legal| {
        let (mut texts, mut ids) = (BTreeSet::new(), BTreeSet::new());
        for &action in legal {
            let text = game.action_text(state, action);
            assert_eq!(game.parse_action(state, &text), Ok(action), "{text}");
            let id = G::action_id(action);
            match G::action_from_id(id) {
                Some(found) => assert_eq!(found, action, "{text}"),
                None => assert!(game.is_open(state) && id < G::ACTION_IDS, "{text}"),
            }
            assert!(ids.insert(id), "{text}");
            assert!(texts.insert(text));
        }
    });
}

fn a_position_holds_the_whole_state<G: Playable>(game: &G) {
    at_every_decision(game, 1200, |state, _| {
        assert_eq!(&game.read_position(&game.write_position(state)).unwrap(), state);
    });
}

fn a_sample_gives_back_its_view<G: Playable>(game: &G) {
    at_every_decision(game, 1200, |state, legal| {
        for seat in 0..game.seats() {
            let (view, mut rng) = (game.view(state, seat), Rng::new(0, 0, Stream::Agent(seat)));
            assert!(game.has_secrets(state) || &view.known == state);
            let samples: Vec<G::State> = (0..12).map(|_| game.sample(&view, &mut rng)).collect();
            let varied = samples.iter().any(|sample| sample != &samples[0]);
            assert_eq!(varied, &view.known != state, "samples vary just when something is hidden");
            for sample in &samples {
                assert_eq!(game.view(sample, seat).known, view.known);
                if game.status(state) == Status::Decide(seat) {
                    let mut offered = Vec::new();
                    game.legal(sample, &mut offered);
                    assert_eq!(offered, legal);
                }
            }
        }
    });
}

/// A search knows a state only by its hash, which leaves out whatever should follow from the rest.
fn states_that_differ_hash_differently<G: Playable>(game: &G) {
    let seen = RefCell::new(HashMap::new());
    at_every_decision(game, 400, |state, legal| {
        for (&action, luck) in legal.iter().zip(0..) {
            let (mut next, mut seen) = (*state, seen.borrow_mut());
            game.apply(&mut next, action, &mut Table::seeded(luck, 0));
            let hash = seen.hasher().hash_one(next);
            assert_eq!(*seen.entry(hash).or_insert(next), next);
        }
    });
}

fn logging_forcing_and_exposing_dice_change_nothing<G: Playable>(game: &G) {
    at_every_decision(game, 1500, |state, legal| {
        let Some(&action) = legal.get(legal.len() * 3 / 4) else { return };
        let after = |mut table: Table<G::Event>| {
            let mut state = *state;
            flow::play(game, &mut state, action, &mut table, &mut Vec::new());
            (state, table.take_log())
        };
        let (logged, (dice, events)) = after(Table::seeded(7, 0).logged());
        assert_eq!(after(Table::seeded(7, 0)).0, logged);
        assert!(events.into_iter().all(|event| !game.report(&logged, event).text.is_empty()));
        for known in 0..=dice.len() {
            match branch(game, state, action, &dice[..known]).unwrap() {
                Branch::Asks(request) => {
                    assert!(request.results().any(|(result, _)| result == dice[known]))
                }
                Branch::Settled(state) => assert!(known == dice.len() && state == logged),
            }
        }
    });
}

fn batch<'a, G: Playable>(game: &'a G, kind: &'a [Kind; 6]) -> Batch<'a, G> {
    let lineup = Lineup::new(game, game.seats().into()).unwrap();
    Batch { game, position: None, kinds: kind, lineup, seed: 3 }
}

fn playouts_allocate_nothing<G: Playable>(game: &G) {
    let (batch, mut worker, stop) =
        (batch(game, &[Kind::Random; 6]), Worker::default(), AtomicBool::new(false));
    let counted = allocation_counter::measure(|| {
        let (mut numbers, mut decisions) = (0.., 0);
        while decisions < 40_000 {
            decisions += batch.play(numbers.next().unwrap(), &mut worker, &stop).unwrap().decisions;
        }
    });
    // A Beast that only the finest path can take to its prey needs more points than a path keeps inline.
    let spills = if G::ID == "arena-rex" { 4 } else { 0 };
    assert!(counted.count_total <= spills, "{} allocations", counted.count_total);
}

/// Tests are built with overflow checks and debug assertions, which the wheel lacks.
fn long_runs_never_stall_or_overflow<G: Playable>(game: &G) {
    for (kinds, enough) in [([Kind::Random; 6], 80_000), ([Kind::Greedy; 6], 15_000)] {
        let (mut first, mut decisions) = (0, 0);
        while decisions < enough {
            let records = batch(game, &kinds).run(first..first + 20, 2, |_| true).unwrap();
            assert_eq!(records.len(), 20);
            first += 20;
            decisions += records.iter().map(|record| record.decisions).sum::<u32>();
        }
    }
}

fn a_stopped_batch_keeps_a_gapless_start<G: Playable>(game: &G) {
    let batch = batch(game, &[Kind::Random; 6]);
    let kept = batch.run(5..u64::MAX / 2, 3, |started| started < 10).unwrap();
    assert_eq!(kept, batch.run(5..5 + kept.len() as u64, 1, |_| true).unwrap());
}
