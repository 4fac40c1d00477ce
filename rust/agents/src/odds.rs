//! The odds of an action's results, from the rules themselves.
//!
//! Each step is run on every way that its dice could fall, and lines that reach the same state are
//! merged. Chance then flows through that graph, round and round where a tie is rolled again.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use foldhash::quality::FixedState;
use lanista_core::notation::Profile;
use lanista_core::{Next, Playable, Seat, Status, Table};
use serde::Serialize;
use serde_json::{Value, json};

use crate::digest::Digest;

/// Past so many runs of a step, or so many states that wait, the odds are sampled.
const MAX_RUNS: usize = 400_000;
const MAX_WAITING: usize = 10_000;
/// Chance that is still going round is left out once a float could not show it.
const NEGLIGIBLE: f64 = 1e-17;
pub const SAMPLES: u64 = 20_000;

#[derive(PartialEq, Serialize)]
pub struct Changes {
    /// Those that are no longer as they were.
    units: Vec<Value>,
    /// If the match is over.
    winners: Option<Vec<Seat>>,
}

#[derive(Serialize)]
pub struct Odds {
    /// `None` if they are exact.
    pub samples: Option<u64>,
    /// The units as they were.
    pub before: Vec<Value>,
    pub outcomes: Vec<(Changes, f64)>,
    /// Each question that was met, with its seat and the answers given.
    pub choices: Vec<(Seat, &'static str, BTreeSet<String>)>,
}

pub struct Reckoning<'a, G: Playable> {
    game: &'a G,
    start: &'a G::State,
    action: G::Action,
    /// The texts of answers to give wherever they are legal, the first before the others.
    preferred: &'a [String],
    before: Vec<Value>,
    choices: BTreeMap<(Seat, &'static str), BTreeSet<String>>,
    outcomes: Vec<(Changes, f64)>,
}

enum Node {
    Leads(Vec<(usize, f64)>),
    Ends(usize),
}

fn facts(unit: &Profile) -> Value {
    let Profile { id, seat, in_play, health, max_health, place, statuses, stats, .. } = unit;
    // Health is that of one stage, in a game that has them.
    let stage = json!(stats).get("stage").map(|stage| json!([stage, max_health]));
    json!({
        "id": id, "seat": seat, "in_play": in_play, "health": health, "stage": stage,
        "place": place, "statuses": statuses,
    })
}

impl<'a, G: Playable> Reckoning<'a, G> {
    pub fn new(
        game: &'a G,
        start: &'a G::State,
        action: G::Action,
        preferred: &'a [String],
    ) -> Self {
        let before = game.survey(start).units.iter().map(facts).collect();
        Self {
            game,
            start,
            action,
            preferred,
            before,
            choices: BTreeMap::new(),
            outcomes: Vec::new(),
        }
    }

    /// If `go_on` answers no, the result is to be thrown away.
    pub fn odds(mut self, seed: u64, go_on: &mut dyn FnMut() -> bool) -> Odds {
        let graph = self.explore(go_on);
        match &graph {
            Some(nodes) => self.flow(nodes),
            None => self.sample(seed, go_on),
        }
        let choices = self.choices.into_iter().map(|((seat, asked), given)| (seat, asked, given));
        Odds {
            samples: graph.is_none().then_some(SAMPLES),
            before: self.before,
            outcomes: self.outcomes.into_iter().filter(|it| it.1 > 0.0).collect(),
            choices: choices.collect(),
        }
    }

    /// A preferred answer, or else the first of those that the rules of thumb rate highest.
    fn choose(&mut self, state: &G::State) -> Option<G::Action> {
        let game = self.game;
        if game.next(state) != Next::Question {
            return None;
        }
        let (mut legal, mut ratings) = (Vec::new(), Vec::new());
        game.legal(state, &mut legal);
        let (Status::Decide(seat), [_, _, ..]) = (game.status(state), &legal[..]) else {
            return legal.first().copied();
        };
        let texts: Vec<_> = legal.iter().map(|&action| game.action_text(state, action)).collect();
        let preferred =
            self.preferred.iter().find_map(|it| texts.iter().position(|text| text == it));
        let at = preferred.or_else(|| {
            game.rate(&game.view(state, seat), &legal, &mut ratings);
            ratings.iter().position(|rating| Some(rating) == ratings.iter().max())
        })?;
        let asked = game.survey(state).question.unwrap_or_default();
        self.choices.entry((seat, asked)).or_default().insert(texts[at].clone());
        Some(legal[at])
    }

    fn advance(
        &self,
        state: &mut G::State,
        answer: Option<G::Action>,
        table: &mut Table<G::Event>,
    ) {
        match answer {
            Some(action) => self.game.answer(state, action, table),
            None => self.game.step(state, table),
        }
    }

    fn is_done(&self, state: &G::State) -> bool {
        matches!(self.game.next(state), Next::Rest | Next::Over)
    }

    /// Its place among the outcomes.
    fn outcome_of(&mut self, state: &G::State) -> usize {
        let units = self.game.survey(state).units;
        let now: Vec<_> = units.iter().map(facts).collect();
        let is_gone = |unit: &&Value| now.iter().all(|it| it["id"] != unit["id"]);
        let gone = self.before.iter().filter(is_gone).map(|it| json!({ "id": it["id"] }));
        let changed: Vec<_> =
            now.iter().filter(|it| !self.before.contains(it)).cloned().chain(gone).collect();
        let winners = match (self.game.next(state) == Next::Over).then(|| self.game.status(state)) {
            Some(Status::Over(outcome)) => Some(outcome.winners.iter().collect()),
            _ => None,
        };
        let changed = Changes { units: changed, winners };
        self.outcomes.iter().position(|known| known.0 == changed).unwrap_or_else(|| {
            self.outcomes.push((changed, 0.0));
            self.outcomes.len() - 1
        })
    }

    /// The start is the first node. `None` if there are too many.
    fn explore(&mut self, go_on: &mut dyn FnMut() -> bool) -> Option<Vec<Node>> {
        // States are large, so those that are done with are known only by their hashes.
        let (mut known, mut digest) = (HashMap::<u64, usize, FixedState>::default(), Digest::new());
        let (mut nodes, mut waiting, mut runs) = (vec![Node::Ends(0)], vec![(0, *self.start)], 0);
        while let Some((at, state)) = waiting.pop() {
            if at > 0 && self.is_done(&state) {
                nodes[at] = Node::Ends(self.outcome_of(&state));
                continue;
            }
            let answer = if at == 0 { Some(self.action) } else { self.choose(&state) };
            let (mut tapes, mut leads) = (vec![(Vec::new(), 1.0)], BTreeMap::<usize, f64>::new());
            while let Some((tape, chance)) = tapes.pop() {
                runs += 1;
                if runs > MAX_RUNS || waiting.len() > MAX_WAITING || !go_on() {
                    return None;
                }
                let (mut after, mut table) = (state, Table::taped(tape.clone()));
                self.advance(&mut after, answer, &mut table);
                if let Some(results) = table.continuations() {
                    let each = chance / results.iter().map(|it| it.1).sum::<u64>() as f64;
                    let longer = |&(result, weight): &(u8, u64)| {
                        ([&tape[..], &[result]].concat(), each * weight as f64)
                    };
                    tapes.extend(results.iter().map(longer));
                    continue;
                }
                let key = digest.of(&after);
                let to = *known.entry(key).or_insert_with(|| {
                    waiting.push((nodes.len(), after));
                    nodes.push(Node::Ends(0));
                    nodes.len() - 1
                });
                *leads.entry(to).or_default() += chance;
            }
            nodes[at] = Node::Leads(leads.into_iter().collect());
        }
        Some(nodes)
    }

    fn flow(&mut self, nodes: &[Node]) {
        let mut chances = vec![0.0; nodes.len()];
        chances[0] = 1.0;
        while chances.iter().sum::<f64>() > NEGLIGIBLE {
            for (at, node) in nodes.iter().enumerate() {
                let chance = std::mem::take(&mut chances[at]);
                match node {
                    Node::Leads(leads) => {
                        leads.iter().for_each(|&(to, share)| chances[to] += chance * share)
                    }
                    Node::Ends(outcome) => self.outcomes[*outcome].1 += chance,
                }
            }
        }
    }

    fn sample(&mut self, seed: u64, go_on: &mut dyn FnMut() -> bool) {
        for number in (0..SAMPLES).take_while(|_| go_on()) {
            let (mut state, mut table) = (*self.start, Table::seeded(seed, number));
            self.advance(&mut state, Some(self.action), &mut table);
            while !self.is_done(&state) {
                let answer = self.choose(&state);
                self.advance(&mut state, answer, &mut table);
            }
            let outcome = self.outcome_of(&state);
            self.outcomes[outcome].1 += 1.0;
        }
        self.outcomes.iter_mut().for_each(|it| it.1 /= SAMPLES as f64);
    }
}
