//! That what a seat is shown depends on no secret, in every game, and that the check can tell.

use std::cell::{Cell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};

use lanista_core::{Game, Notation, Playable, Rng, Seat, Status, Stream};
use lanista_ophidian::Ophidian;
use serde_json::{Value, json};

use super::observations::tensor;
use super::{at_every_decision, variants::variants};

/// All that a seat gets: its view as a position, a scene, a survey, a prompt and a tensor, its part of
/// the scene that a replay stores, and its actions with their parts, ids, notes and ratings.
fn shown<G: Playable>(game: &G, state: &G::State, seat: Seat) -> Value {
    let (view, mut stored) = (game.view(state, seat), game.scene(state));
    stored.panels.retain(|panel| !panel.secret || panel.seat == Some(seat));
    assert_eq!(json!(stored), json!(game.scene(&view.known)));
    let (mut legal, mut ratings, mut prompt) = (Vec::new(), Vec::new(), String::new());
    if game.status(state) == Status::Decide(seat) {
        game.legal(state, &mut legal);
        game.rate(&view, &legal, &mut ratings);
        prompt = game.prompt(&view.known);
    }
    let words = |&action| {
        let text = (game.action_text(state, action), game.action_note(state, action));
        (text, game.action_parts(state, action), G::action_id(action))
    };
    // Thousands of JSON numbers at each decision would be slow.
    let mut digest = DefaultHasher::new();
    u32::hash_slice(
        &tensor(game, &view).into_iter().map(f32::to_bits).collect::<Vec<_>>(),
        &mut digest,
    );
    json!([
        game.write_position(&view.known),
        stored,
        game.survey(&view.known),
        prompt,
        legal.iter().map(words).collect::<Vec<_>>(),
        ratings,
        digest.finish()
    ])
}

/// The phases in which `observe` tells two worlds apart that a seat cannot.
fn leaks<G: Playable>(
    game: &G,
    decisions: u32,
    observe: impl Fn(&G::State, Seat) -> Value,
) -> Vec<String> {
    let (phases, count) = (RefCell::new(Vec::new()), Cell::new(0_u64));
    at_every_decision(game, decisions, |state, _| {
        let number = count.replace(count.get() + 1);
        let seat = match game.status(state) {
            Status::Decide(seat) if number % 2 == 0 => seat,
            _ => (number / 2 % u64::from(game.seats())) as Seat,
        };
        let other =
            game.sample(&game.view(state, seat), &mut Rng::new(number, 0, Stream::Agent(seat)));
        if other != *state && observe(state, seat) != observe(&other, seat) {
            phases.borrow_mut().push(game.write_position(state)["phase"].to_string());
        }
    });
    let mut phases = phases.into_inner();
    phases.sort();
    phases.dedup();
    phases
}

pub fn no_secret_leaks<G: Playable>(game: &G) {
    assert_eq!(leaks(game, 600, |state, seat| shown(game, state, seat)), [""; 0]);
}

#[test]
fn a_planted_leak_is_found_in_every_phase() {
    let (_, game) = variants::<Ophidian>().swap_remove(0);
    let plant = |key: &'static str| {
        let game = &game;
        move |state: &_, seat: Seat| {
            let whole = game.write_position(state);
            json!([shown(game, state, seat), whole[["blue", "red"][usize::from(seat)]][key]])
        }
    };
    for key in ["hand", "bottom", "stack", "deck"] {
        assert_eq!(leaks(&game, 1, plant(key)), ["\"breather\"", "\"setup\"", "\"wave\""], "{key}");
    }
}

/// Every card of a player, wherever it lies, by id.
fn cards(position: &Value, seat: Seat) -> Vec<String> {
    let player = &position[["red", "blue", "green", "gold"][usize::from(seat)]];
    let piles = ["hand", "top", "deck", "bottom", "discard", "stack"]
        .iter()
        .flat_map(|pile| player[pile].as_array().unwrap());
    let under = position["pending"]["under"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["owner"] == seat)
        .map(|it| &it["held"]["card"]);
    let mut cards: Vec<_> =
        piles.chain(under).map(|card| card.as_str().unwrap().to_owned()).collect();
    cards.sort();
    cards
}

/// `info.hidden`
#[test]
fn an_ophidian_sample_keeps_what_the_seat_knows_and_conserves_the_cards() {
    for (name, game) in variants::<Ophidian>() {
        at_every_decision(&game, 1, |state, _| {
            let Status::Decide(seat) = game.status(state) else { return };
            let sample =
                game.sample(&game.view(state, seat), &mut Rng::new(1, 0, Stream::Agent(seat)));
            let (truth, dealt, own) =
                (game.write_position(state), game.write_position(&sample), game.seat_name(seat));
            assert_eq!(
                (&dealt[own]["hand"], &dealt[own]["stack"]),
                (&truth[own]["hand"], &truth[own]["stack"]),
                "{name}"
            );
            // The stress content lets an opponent put cards on the bottom unseen.
            assert!(
                name.ends_with("stress") || dealt[own]["bottom"] == truth[own]["bottom"],
                "{name}"
            );
            assert_eq!(cards(&dealt, seat), cards(&truth, seat), "{name}");
            for other in 0..game.seats() {
                let cards = [&dealt, &truth].map(|position| cards(position, other));
                assert_eq!(cards[0].len(), cards[1].len(), "{name}");
                assert!(cards[0].chunk_by(|a, b| a == b).all(|copies| copies.len() <= 3), "{name}");
            }
        });
    }
}
