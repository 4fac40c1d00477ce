//! That observations fit their layouts, and say what the state and the cards hold.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use lanista_arena_rex::ArenaRex;
use lanista_core::{Game, Playable, Seat, Status, Table, View, flow};
use lanista_games::{Visitor, each_game};
use lanista_ophidian::Ophidian;
use lanista_radiant_tactics::RadiantTactics;
use lanista_wild_assent::WildAssent;
use lanista_wizard_duel::WizardDuel;
use serde_json::{Value, json};

use super::at_every_decision;
use super::variants::{compiled, starter};

pub fn tensor<G: Playable>(game: &G, view: &View<G>) -> Vec<f32> {
    let mut out = vec![0.0; G::OBSERVATION_SIZE];
    let counted = allocation_counter::measure(|| game.observe(view, &mut out));
    assert_eq!(counted.count_total, 0, "observing allocates");
    out
}

/// They are in range, differ between seats, and almost never repeat from one decision to the next.
pub fn observations_are_sound<G: Playable>(game: &G) {
    let (last, decisions, repeats) = (RefCell::new(Vec::new()), Cell::new(0), Cell::new(0));
    at_every_decision(game, 300, |state, _| {
        let seat = if let Status::Decide(seat) = game.status(state) { seat } else { 0 };
        let [own, other] =
            [seat, (seat + 1) % game.seats()].map(|seat| tensor(game, &game.view(state, seat)));
        let stray = own.iter().chain(&other).position(|value| !(-1.0..=1.0).contains(value));
        assert_eq!(stray, None, "in {}", game.write_position(state));
        assert!(own != other);
        decisions.set(decisions.get() + 1);
        repeats.set(repeats.get() + u32::from(last.replace(own.clone()) == own));
    });
    assert!(repeats.get() * 100 <= decisions.get(), "{repeats:?} of {decisions:?} look the same");
}

fn is_left_out<G: Playable>() -> bool {
    std::env::var("LANISTA_GAME").is_ok_and(|only| only != G::ID)
}

fn are_distinct<'a>(names: impl IntoIterator<Item = &'a String>) -> bool {
    let mut seen = BTreeSet::new();
    names.into_iter().all(|name| !name.is_empty() && seen.insert(name))
}

#[test]
fn blocks_tile_the_tensor_and_the_ids() {
    struct Check;

    impl Visitor for Check {
        fn visit<G: Playable>(&mut self) {
            let (layout, mut size, mut count) = (G::layout(), 0, 0);
            for block in &layout.observation {
                let name = format!("{} {}", G::ID, block.name);
                let named = match block.shape[..] {
                    [planes, 12, 12] if block.name == "board" => planes,
                    [.., width] => width,
                    [] => 0,
                };
                assert_eq!((block.start, block.features.len()), (size, named), "{name}");
                assert!(are_distinct(&block.features), "{name}");
                size += block.shape.iter().product::<usize>();
            }
            for block in &layout.actions {
                assert_eq!(block.start, count, "{} {}", G::ID, block.name);
                count += block.size;
                let verb = block.name.split('-').next().unwrap();
                for id in (block.start..count).filter(|_| verb != "plain") {
                    let action =
                        G::action_from_id(id).map_or("menu".into(), |it| format!("{it:?}"));
                    assert!(action.to_lowercase().starts_with(verb), "{action} in {}", block.name);
                }
            }
            assert_eq!([size, layout.size], [G::OBSERVATION_SIZE; 2], "{}", G::ID);
            assert_eq!([count, layout.action_count], [G::ACTION_IDS; 2], "{}", G::ID);
            assert!(are_distinct(layout.observation.iter().map(|block| &block.name)));
            assert!(are_distinct(layout.actions.iter().map(|block| &block.name)));
        }
    }

    each_game(&mut Check);
}

/// A seat's observation, read by the names in the layout.
struct Seen<G: Playable> {
    game: G,
    state: G::State,
    seat: Seat,
}

impl<G: Playable> Seen<G> {
    /// The first decision from a position, or with none from the start.
    fn new(layer: Value, position: Option<&str>, seat: Seat) -> Self {
        let game: G = compiled(G::ID, &starter::<G>(), layer);
        let position =
            position.map(|text| game.read_position(&toml::from_str(text).unwrap()).unwrap());
        let state =
            flow::begin(&game, position.as_ref(), &mut Table::seeded(1, 0), &mut Vec::new());
        Self { game, state, seat }
    }

    fn play(&mut self, text: &str) -> usize {
        let action = self.game.parse_action(&self.state, text).unwrap();
        self.game.check(&self.state, action).unwrap();
        flow::play(&self.game, &mut self.state, action, &mut Table::seeded(1, 0), &mut Vec::new());
        self.row_of(action)
    }

    /// The place of an action's id in its block.
    fn row_of(&self, action: G::Action) -> usize {
        let id = G::action_id(action);
        (id - G::layout().actions.iter().rfind(|block| block.start <= id).unwrap().start) as usize
    }

    fn row(&self, text: &str) -> usize {
        self.row_of(self.game.parse_action(&self.state, text).unwrap())
    }

    fn tensor(&self) -> Vec<f32> {
        tensor(&self.game, &self.game.view(&self.state, self.seat))
    }

    /// Checks features of a row, or planes at a cell, with their divisors taken off.
    #[track_caller]
    fn holds(&self, block: &str, row: usize, expected: &[(&str, f32)]) {
        let block = G::layout().observation.into_iter().find(|it| it.name == block).unwrap();
        let (values, width) = (&self.tensor()[block.start..], block.features.len());
        for &(feature, wanted) in expected {
            let names = block.features.iter().map(|it| it.split_once(" / ").unwrap_or((it, "1")));
            let (at, (_, divisor)) = names.enumerate().find(|it| it.1.0 == feature).expect(feature);
            let index = if block.name == "board" { 144 * at + row } else { width * row + at };
            let found = values[index] * divisor.parse::<f32>().unwrap();
            assert!((found - wanted).abs() < 1e-3, "{feature} is {found}, not {wanted}");
        }
    }
}

/// One more of `number` on a card in use shows, and so does another ability; a new card that is
/// not in use moves every card's index, and does not show.
fn cards_go_by_their_features<G: Playable>(
    [kind, id, number]: [&str; 3],
    ability: &str,
    unused: Value,
) {
    let seen = |cards: Value| Seen::<G>::new(json!({ "cards": cards }), None, 0).tensor();
    let (plain, printed) = (seen(json!({})), &starter::<G>()["cards"][kind][id][number]);
    let raised = seen(json!({ kind: { id: { number: printed.as_i64().unwrap() + 1 } } }));
    assert!(raised != plain, "{id} has more {number}");
    assert!(seen(json!({ kind: { id: { "abilities": [ability] } } })) != plain, "{id}: {ability}");
    assert!(seen(unused) == plain, "there is a card that is not in use");
}

#[test]
fn a_wizard_duel_is_described() {
    if is_left_out::<WizardDuel>() {
        return;
    }
    let position = r#"
        phase = "action"
        red = { discipline = "storm", wizard = { at = "d4", health = 5 }, minion-1.at = "a1" }
        blue = { discipline = "stone", favor = 2, wizard.at = "e7" }
    "#;
    let mut seen = Seen::<WizardDuel>::new(json!({}), Some(position), 1);
    let wizard = seen.play("activate red-wizard");
    seen.holds("viewer", 0, &[("seat: 1", 1.0), ("to decide", 0.0)]);
    seen.holds("question", 0, &[("question: activation", 1.0), ("has moved", 0.0)]);
    seen.holds("models", wizard, &[("mine", 0.0), ("health", 5.0), ("asked about", 1.0)]);
    seen.holds("models", 4, &[("mine", 1.0), ("at: column", 5.0), ("at: row", 7.0)]);
    seen.holds("models", 4, &[("leaving damage", 1.0), ("asked about", 0.0)]);
    seen.holds("players", 0, &[("favor", 2.0), ("discipline spell: range", 4.0)]);
    seen.holds("board", 12 * 3 + 3, &[("enemy wizard", 1.0), ("my wizard", 0.0)]);
    seen.holds("board", 8, &[("on the board", 0.0)]);

    let layer = json!({ "cards": { "discipline": { "storm": { "health": 23 } } } });
    let seen = Seen::<WizardDuel>::new(layer, None, 0);
    seen.holds("disciplines", seen.row("discipline storm"), &[("wizard: health", 23.0)]);

    cards_go_by_their_features::<WizardDuel>(
        ["discipline", "storm", "skill"],
        "on start phase: heal self 2",
        json!({ "spell": { "aaa": { "range": 1, "damage": 1 } } }),
    );
}

#[test]
fn wild_assent_is_described() {
    if is_left_out::<WildAssent>() {
        return;
    }
    let position = r#"
        red = { amalia.at = "a1", phoenix.at = "a2" }
        blue.koralt = { at = "j3", facing = "west", health = 7, statuses = ["bleed"] }
    "#;
    let layer =
        json!({ "setup": { "deck": [] }, "cards": { "assent": { "koralt": { "health": 23 } } } });
    let seen = Seen::<WildAssent>::new(layer, Some(position), 0);
    let koralt = seen.row("choose j3");
    seen.holds("gladiators", koralt, &[("my side", 0.0), ("assent", 1.0), ("faces: west", 1.0)]);
    seen.holds("gladiators", koralt, &[("health", 7.0), ("full health", 23.0), ("magical", 1.0)]);
    seen.holds("gladiators", koralt, &[("status: bleed", 1.0), ("status: stun", 0.0)]);
    seen.holds("gladiators", seen.row("choose a2"), &[("my side", 1.0), ("at: row", 2.0)]);
    seen.holds("board", 12 * 2 + 9, &[("enemies", 1.0), ("my side", 0.0)]);

    let layer = json!({
        "setup": { "troupes": [] },
        "cards": { "creature": { "horned-golem": { "health": 31 } } },
    });
    let seen = Seen::<WildAssent>::new(layer, None, 0);
    seen.holds("offer", seen.row("pick horned-golem"), &[("creature", 1.0), ("health", 31.0)]);

    cards_go_by_their_features::<WildAssent>(
        ["assent", "koralt", "dice"],
        "on round start: heal self 1",
        json!({ "skill": { "aaa": { "abilities": ["on round start: heal self 1"] } } }),
    );
}

#[test]
fn arena_rex_is_described() {
    if is_left_out::<ArenaRex>() {
        return;
    }
    let position = r#"
        red = { favor = 3, centurion.at = [0, -10], debtor.at = [4, -10] }
        blue.deserter.at = [0, 10]
    "#;
    let mut seen = Seen::<ArenaRex>::new(json!({}), Some(position), 0);
    let centurion = seen.play("activate centurion");
    seen.holds("question", 0, &[("question: act", 1.0), ("about one at: y", -10.0)]);
    seen.holds("cohorts", 0, &[("favor", 3.0), ("models in play", 2.0)]);
    seen.holds("models", centurion, &[("mine", 1.0), ("activating", 1.0), ("mov", 5.0)]);
    seen.holds("models", centurion, &[("boxes left", 13.0), ("boxes to the next icon", 4.0)]);
    // Its tree is 2 > (push > push | 1 > fatigue) > (star | 2) > 2 > 3, and other boxes deal 1.
    seen.holds("models", centurion, &[("most damage from 2", 3.0), ("most damage from 4", 6.0)]);
    seen.holds("tree", 0, &[("damage", 2.0), ("can come next", 1.0)]);
    seen.holds("tree", 1, &[("box: push", 1.0), ("can come next", 0.0)]);
    let gap = ("gap to the one asked about", 20.0 - 30.0 / 25.4);
    seen.holds("models", 14, &[("enemy", 1.0), ("y", 10.0), gap]);

    let unused = starter::<ArenaRex>()["cards"]["model"]["hyena"].clone();
    cards_go_by_their_features::<ArenaRex>(
        ["model", "centurion", "atk"],
        "on tree star: heal self 1",
        json!({ "model": { "aaa": unused } }),
    );
}

#[test]
fn ophidian_is_described() {
    if is_left_out::<Ophidian>() {
        return;
    }
    let position = r#"
        red = { play.spore-child = { field = "action", wounds = 2 }, hand = ["2 parry"], deck = ["9 parry"] }
        blue = { play.candle-monk.field = "support", hand = ["3 parry"], deck = ["9 parry"] }
    "#;
    let seen = Seen::<Ophidian>::new(json!({}), Some(position), 0);
    let (child, monk) = (seen.row("choose spore-child"), seen.row("choose candle-monk"));
    seen.holds("pieces", child, &[("mine", 1.0), ("life", 5.0), ("wounds", 2.0)]);
    seen.holds("pieces", child, &[("in the action field", 1.0), ("ability: triggered", 1.0)]);
    seen.holds("pieces", monk, &[("mine", 0.0), ("ability: action", 1.0), ("does: heal", 1.0)]);
    seen.holds("players", 1, &[("me", 0.0), ("hand", 3.0), ("deck", 9.0)]);
    seen.holds("wave", 0, &[("my undrawn cards: quick-hit", 9.0)]);
    seen.holds("hand", 1, &[("quick-hit", 1.0)]);
    seen.holds("pile", 1, &[("quick-hit", 1.0)]);
    seen.holds("pile", 2, &[("quick-hit", 0.0)]);
    seen.holds("seen", 0, &[("quick-hit", 0.0)]);

    let cards = &starter::<Ophidian>()["cards"];
    cards_go_by_their_features::<Ophidian>(
        ["gladiator", "candle-monk", "life"],
        "on player passes: damage self 1",
        json!({ "strategy": { "aaa": cards["strategy"]["parry"] } }),
    );
}

/// A sampled world keeps the setup, so only another setup can show that its lists are not read.
#[test]
fn an_ophidian_observation_ignores_the_deck_lists() {
    if is_left_out::<Ophidian>() {
        return;
    }
    let starter = starter::<Ophidian>();
    let [game, other] = ["mystic-starter", "warrior-starter"].map(|deck| -> Ophidian {
        compiled(deck, &starter, json!({ "setup": { "decks": ["warrior-starter", deck] } }))
    });
    at_every_decision(&game, 1, |state, _| {
        let view = game.view(state, 0);
        assert!(tensor(&game, &view) == tensor(&other, &view));
    });
}

#[test]
fn radiant_tactics_is_described() {
    if is_left_out::<RadiantTactics>() {
        return;
    }
    let red = json!([{ "card": "human-refugee", "gear": ["shortbow"] }, { "card": "defender" }]);
    let layer = json!({ "setup": { "red": red } });
    let seen = Seen::<RadiantTactics>::new(layer, Some(r#"active = "red-1""#), 1);
    let (refugee, foe) = (seen.row("activate red-1"), seen.row("activate blue-1"));
    seen.holds("question", 0, &[("question: menu", 1.0)]);
    seen.holds("units", refugee, &[("mine", 0.0), ("asked", 1.0), ("class: light", 1.0)]);
    seen.holds("units", refugee, &[("toughness", 9.0), ("move", 4.0), ("ranged weapon", 1.0)]);
    seen.holds("units", foe, &[("mine", 1.0), ("standing", 1.0), ("asked", 0.0)]);
    seen.holds("units", refugee + 2, &[("standing", 0.0)]);
    seen.holds("items", 0, &[("held", 1.0), ("ranged weapon", 1.0), ("hands", 2.0)]);

    let unused = starter::<RadiantTactics>()["cards"]["weapon"]["shortbow"].clone();
    cards_go_by_their_features::<RadiantTactics>(
        ["unit", "defender", "dodge"],
        "on self activates: inflict burn on self with no save",
        json!({ "weapon": { "aaa": unused } }),
    );
}
