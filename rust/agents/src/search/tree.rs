//! The decisions that a search has met below its root, and what it has learned of them.
//!
//! A node is an information set: it is found by a hash of what the deciding seat knows. So no seat
//! plays on a secret of another's, and lines that meet again, by dice or by order, share a node.

use std::cmp::Reverse;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use lanista_core::{Judge, View};

use super::MAX_NODES;
use super::chances::{CERTAIN, Chances};
use crate::digest::Digest;

/// A simulation may always make so many nodes.
const NEW_NODES: u32 = 2;
/// After so many look-ups past those, a search knows whether they pay.
const TRIAL_LOOKS: u32 = 1000;
/// The visits at which a node lets in its second action. Its third takes four times as many.
const VISITS_TO_WIDEN: u64 = 64;
/// PUCT's weight on exploring.
const BOLDNESS: i64 = CERTAIN as i64 / 10;

struct Edge<A> {
    action: A,
    visits: u32,
    /// Of the chances of the team that chose it.
    sum: i64,
}

struct Node<A> {
    visits: u32,
    /// The number of legal actions.
    width: usize,
    /// What the rules of thumb rate highest, and then the next best that have been let in.
    first: Edge<A>,
    others: Vec<Edge<A>>,
}

impl<A> Edge<A> {
    fn new(action: A) -> Self {
        Self { action, visits: 0, sum: 0 }
    }
}

impl<A> Node<A> {
    fn edge(&mut self, rank: usize) -> &mut Edge<A> {
        if rank == 0 { &mut self.first } else { &mut self.others[rank - 1] }
    }

    /// A node plays by the rules of thumb alone until it has visits enough to learn something.
    fn is_due_to_widen(&self) -> bool {
        let open = 1 + self.others.len();
        open < self.width && u64::from(self.visits) >= VISITS_TO_WIDEN * (open as u64).pow(2)
    }

    /// PUCT, with a prior of one over an action's rank.
    fn select(&self) -> usize {
        if self.others.is_empty() {
            return 0;
        }
        let boldness = BOLDNESS * i64::from(self.visits.isqrt());
        let promise = |(rank, edge): &(usize, &Edge<A>)| match i64::from(edge.visits) {
            0 => i64::MAX,
            visits => (edge.sum + boldness / (1 + *rank as i64)) / visits,
        };
        let edges = std::iter::once(&self.first).chain(&self.others).enumerate();
        edges.min_by_key(|it| Reverse(promise(it))).map_or(0, |(rank, _)| rank)
    }
}

pub struct Tree<'a, G: Judge> {
    game: &'a G,
    /// Only ever looked up in, so its order touches no result.
    index: HashMap<u64, u32, FixedState>,
    nodes: Vec<Node<G::Action>>,
    /// The node, rank and team of each choice in this simulation.
    path: Vec<(u32, usize, u8)>,
    /// How many nodes this simulation has made.
    made: u32,
    /// Of the look-ups past a simulation's first new nodes, how many found one, and how many in all.
    far_finds: u32,
    far_looks: u32,
    digest: Digest,
    legal: Vec<G::Action>,
    ratings: Vec<i32>,
}

impl<'a, G: Judge> Tree<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let (index, nodes, path, legal, ratings) = Default::default();
        Self {
            game,
            index,
            nodes,
            path,
            made: 0,
            far_finds: 0,
            far_looks: 0,
            digest: Digest::new(),
            legal,
            ratings,
        }
    }

    pub fn begin(&mut self) {
        self.made = 0;
    }

    pub fn learn(&mut self, chances: &Chances) {
        for (node, rank, team) in self.path.drain(..) {
            let node = &mut self.nodes[node as usize];
            node.visits += 1;
            node.edge(rank).visits += 1;
            node.edge(rank).sum += i64::from(chances[usize::from(team)]);
        }
    }

    pub fn choose(&mut self, state: &G::State, view: &View<G>) -> G::Action {
        let is_far = self.made >= NEW_NODES;
        // Lines that seldom meet again are not worth a hash of each state.
        if is_far && self.far_looks > TRIAL_LOOKS && self.far_finds < self.far_looks / 8 {
            return self.ranked(state, view, 0);
        }
        let key = self.digest.of(&view.known);
        let found = self.index.get(&key).copied();
        self.far_looks += u32::from(is_far);
        self.far_finds += u32::from(is_far && found.is_some());
        let at = match found {
            Some(at) => at,
            None => {
                self.made += 1;
                let first = Edge::new(self.ranked(state, view, 0));
                if self.nodes.len() == MAX_NODES {
                    return first.action;
                }
                let at = self.nodes.len() as u32;
                self.nodes.push(Node {
                    visits: 0,
                    width: self.legal.len(),
                    first,
                    others: Vec::new(),
                });
                self.index.insert(key, at);
                at
            }
        };
        if self.nodes[at as usize].is_due_to_widen() {
            let action = self.ranked(state, view, 1 + self.nodes[at as usize].others.len());
            self.nodes[at as usize].others.push(Edge::new(action));
        }
        let node = &mut self.nodes[at as usize];
        let rank = node.select();
        self.path.push((at, rank, self.game.team(view.seat)));
        node.edge(rank).action
    }

    /// The legal action of this rank by the rules of thumb. Ties go to the one listed first, since
    /// chance here would be noise between the actions that are being compared.
    fn ranked(&mut self, state: &G::State, view: &View<G>, rank: usize) -> G::Action {
        self.legal.clear();
        self.game.legal(state, &mut self.legal);
        if let [only] = self.legal[..] {
            return only;
        }
        self.ratings.clear();
        self.game.rate(view, &self.legal, &mut self.ratings);
        let key = |&at: &usize| (Reverse(self.ratings[at]), at);
        let next = |after| (0..self.legal.len()).filter(|at| Some(key(at)) > after).min_by_key(key);
        let at = (0..rank).fold(next(None), |last, _| next(last.as_ref().map(key)));
        self.legal[at.expect("a node widens only to its legal actions")]
    }
}
