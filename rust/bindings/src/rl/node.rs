//! A match as a tree in which chance has nodes of its own. A node never changes.

use std::sync::Arc;

use lanista_core::history::Decision;
use lanista_core::{Playable, Request, Rng, Seat, Seats, Status, Table, TapeFault, flow};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3Default;

use crate::erased::AnyDecision;

/// For each seat, a digest of its own actions and of every line of the log that it may read.
/// Others' decisions are left out, since even to be asked can tell what a hand holds.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Recall([u64; Seats::MAX]);

impl Recall {
    fn note(&mut self, seat: Seat, kind: &str, text: &str) {
        let (digest, mut hash) = (&mut self.0[usize::from(seat)], Xxh3Default::new());
        let parts = [&digest.to_le_bytes(), kind.as_bytes(), text.as_bytes()];
        parts.iter().for_each(|part| hash.update(part));
        *digest = hash.digest();
    }
}

/// An action, or the start of the match, that waits for chance.
#[derive(Clone, Serialize, Deserialize)]
struct Pending {
    /// Where the action is among the legal ones.
    index: Option<usize>,
    results: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    position: Option<Value>,
    pending: Option<Pending>,
    recall: Recall,
}

pub struct Node<G: Playable> {
    game: Arc<G>,
    position: Option<Arc<G::State>>,
    /// The last state at rest. There is none until chance has set the match up.
    rest: Option<Arc<Decision<G>>>,
    waiting: Option<(Pending, Request)>,
    recall: Recall,
}

pub trait AnyNode: Send + Sync {
    fn rest(&self) -> Option<&dyn AnyDecision>;
    /// What chance is asked, at its nodes.
    fn request(&self) -> Option<Request>;
    /// `None` at a node of chance.
    fn status(&self) -> Option<Status>;
    fn recall(&self, seat: Seat) -> u64;
    /// After the legal action at this place, or this result of chance counted from 0.
    fn child(&self, index: usize) -> Box<dyn AnyNode>;
    /// A node that `seat` cannot tell from this one. `None` at a node of chance.
    fn resample(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn AnyNode>>;
    fn save(&self) -> Saved;
    /// The node of the same tree that was saved, if it is one.
    fn load(&self, saved: Saved) -> Option<Box<dyn AnyNode>>;
}

impl<G: Playable> Node<G> {
    pub fn root(game: Arc<G>, position: Option<Arc<G::State>>) -> Self {
        Self { game, position, rest: None, waiting: None, recall: Recall::default() }
            .run(Pending { index: None, results: Vec::new() })
            .expect("an empty tape holds no impossible result")
    }

    fn with(&self, rest: Option<Arc<Decision<G>>>, recall: Recall) -> Self {
        let (game, position) = (self.game.clone(), self.position.clone());
        Self { game, position, rest, waiting: None, recall }
    }

    fn at_rest(&self, state: G::State) -> Arc<Decision<G>> {
        let mut legal = Vec::new();
        self.game.legal(&state, &mut legal);
        Arc::new(Decision { game: self.game.clone(), state, legal })
    }

    /// Reruns what is pending with the results so far, to the next state at rest or request.
    fn run(mut self, pending: Pending) -> Option<Self> {
        let (game, mut legal) = (self.game.clone(), Vec::new());
        let mut table = Table::taped(pending.results.clone()).logged();
        let state = match (&self.rest, pending.index) {
            (Some(rest), Some(index)) => {
                let mut state = rest.state;
                flow::play(&*game, &mut state, *rest.legal.get(index)?, &mut table, &mut legal);
                state
            }
            _ => flow::begin(&*game, self.position.as_deref(), &mut table, &mut legal),
        };
        match table.fault() {
            Some(TapeFault::Impossible { .. }) => return None,
            Some(TapeFault::RanOut(request)) => self.waiting = Some((pending, request)),
            None => {
                for event in table.take_log().1 {
                    let report = game.report(&state, event);
                    for seat in report.audience.iter().filter(|&seat| seat < game.seats()) {
                        self.recall.note(seat, "saw ", &report.text);
                    }
                }
                self.rest = Some(Arc::new(Decision { game, state, legal }));
            }
        }
        Some(self)
    }
}

impl<G: Playable> AnyNode for Node<G> {
    fn rest(&self) -> Option<&dyn AnyDecision> {
        Some(self.rest.as_deref()?)
    }

    fn request(&self) -> Option<Request> {
        self.waiting.as_ref().map(|&(_, request)| request)
    }

    fn status(&self) -> Option<Status> {
        let rest = self.rest.as_ref().filter(|_| self.waiting.is_none())?;
        Some(self.game.status(&rest.state))
    }

    fn recall(&self, seat: Seat) -> u64 {
        self.recall.0[usize::from(seat)]
    }

    fn child(&self, index: usize) -> Box<dyn AnyNode> {
        let mut recall = self.recall;
        if let (Some(rest), Some(Status::Decide(seat))) = (self.rest(), self.status()) {
            recall.note(seat, "did ", &rest.text(index));
        }
        let pending = match &self.waiting {
            None => Pending { index: Some(index), results: Vec::new() },
            Some((pending, _)) => Pending {
                index: pending.index,
                results: [&pending.results[..], &[index as u8 + 1]].concat(),
            },
        };
        Box::new(self.with(self.rest.clone(), recall).run(pending).expect("it was listed"))
    }

    fn resample(&self, seat: Seat, rng: &mut Rng) -> Option<Box<dyn AnyNode>> {
        let rest = self.rest.as_ref().filter(|_| self.waiting.is_none())?;
        let state = self.game.sample(&self.game.view(&rest.state, seat), rng);
        // What the others recall depends on their real secrets, so it cannot be kept.
        let recall = Recall([self.recall.0[usize::from(seat)]; Seats::MAX]);
        Some(Box::new(self.with(Some(self.at_rest(state)), recall)))
    }

    fn save(&self) -> Saved {
        Saved {
            position: self.rest.as_ref().map(|rest| self.game.write_position(&rest.state)),
            pending: self.waiting.as_ref().map(|(pending, _)| pending.clone()),
            recall: self.recall,
        }
    }

    fn load(&self, saved: Saved) -> Option<Box<dyn AnyNode>> {
        let state = saved.position.map(|it| self.game.read_position(&it)).transpose().ok()?;
        let rest = state.map(|mut state| {
            self.game.resume(&mut state, &mut Table::seeded(0, 0));
            self.at_rest(state)
        });
        let node = self.with(rest, saved.recall);
        Some(Box::new(match saved.pending {
            Some(pending) => node.run(pending)?,
            None => node.rest.is_some().then_some(node)?,
        }))
    }
}
