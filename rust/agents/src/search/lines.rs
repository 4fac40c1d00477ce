//! What a search learns in a game of hidden hands, where a rival's information sets never come twice.
//!
//! A node is found by the actions that led to it, so it pools all worlds. The rules of thumb still
//! see only the deciding seat's view. But the searcher's own hand is the same in every world, so the
//! rivals that it imagines come to play against that hand.

use std::cmp::Reverse;

use lanista_core::{Judge, Pooling, Seat, Seats, World};

use super::MAX_NODES;
use super::chances::{CERTAIN, Chances};

/// The visits at which a node lets in its second action. Its third takes four times as many.
const VISITS_TO_WIDEN: u32 = 4;
/// PUCT's weight on exploring.
const BOLDNESS: i64 = CERTAIN as i64 / 10;
/// An untried action is taken to be this much worse than its node.
const DOUBT: i64 = CERTAIN as i64 / 20;
/// How much of the luck that other actions had in a world is taken off a result, in tenths.
const SHARED_LUCK: i64 = 7;

#[derive(Clone, Copy, Default)]
struct Score {
    visits: u32,
    /// Of the chances of the team that decides.
    sum: i64,
}

impl Score {
    fn add(&mut self, chance: i64) {
        (self.visits, self.sum) = (self.visits + 1, self.sum + chance);
    }
}

/// An action, and the seat and kind of the decision that came next.
type Turning<A> = (Option<A>, Seat, u8);

struct Node<A> {
    all: Score,
    /// Of whatever the rules of thumb rated highest, which differs from world to world.
    usual: Score,
    others: Vec<(A, Score)>,
    next: Vec<(Turning<A>, usize)>,
}

impl<A: Copy + Eq> Node<A> {
    fn new() -> Self {
        Self { all: Score::default(), usual: Score::default(), others: vec![], next: vec![] }
    }

    /// PUCT, with a prior of one over the root of an action's rank.
    fn promise(&self, rank: usize, action: A) -> i64 {
        let other = || self.others.iter().find(|it| it.0 == action).map(|it| it.1);
        let (own, doubt) =
            if rank == 0 { (self.usual, 0) } else { (other().unwrap_or_default(), DOUBT) };
        let visits = i64::from(self.all.visits);
        let boldness = BOLDNESS * ((visits << 8) / (1 + rank as i64)).isqrt() / 16;
        (own.sum + self.all.sum / visits - doubt + boldness) / i64::from(own.visits + 1)
    }
}

struct Choice<A> {
    node: usize,
    /// Unless it was the usual one.
    other: Option<A>,
    team: u8,
}

type ByTeam = [i64; Seats::MAX];

/// A simulation that is not yet learned from.
struct Run {
    /// Where its choices end.
    end: usize,
    chances: Chances,
    /// How far they are above the mean for its first action.
    luck: ByTeam,
}

pub struct Lines<'a, G: Judge> {
    game: &'a G,
    pooling: Pooling<G>,
    /// The first stands for the root.
    nodes: Vec<Node<G::Action>>,
    /// The last node and action of this simulation, until it has made a new node.
    place: Option<(usize, Option<G::Action>)>,
    /// The results so far of each action at the root.
    firsts: Vec<(Option<G::Action>, [Score; Seats::MAX])>,
    /// Those in this world.
    runs: Vec<Run>,
    choices: Vec<Choice<G::Action>>,
    legal: Vec<G::Action>,
    ratings: Vec<i32>,
    order: Vec<usize>,
}

impl<'a, G: Judge> Lines<'a, G> {
    pub fn new(game: &'a G, pooling: Pooling<G>) -> Self {
        let (place, firsts, runs, choices, legal, ratings, order) = Default::default();
        let nodes = vec![Node::new()];
        Self { game, pooling, nodes, place, firsts, runs, choices, legal, ratings, order }
    }

    pub fn begin(&mut self, first: Option<G::Action>) {
        self.place = Some((0, first));
    }

    pub fn choose(&mut self, world: &mut World<G>, seat: Seat) -> G::Action {
        self.legal.clear();
        self.game.legal(world.state(), &mut self.legal);
        if let [only] = self.legal[..] {
            return only;
        }
        self.ratings.clear();
        world.show(self.game, seat, |view, _| self.game.rate(view, &self.legal, &mut self.ratings));
        let usual = (0..self.legal.len()).min_by_key(|&at| Reverse(self.ratings[at])).unwrap_or(0);
        let Some(node) = self.step(seat, (self.pooling.kind_of)(world.state())) else {
            return self.legal[usual];
        };
        let at = self.select(node, usual);
        let action = self.legal[at];
        let (other, team) = ((at != usual).then_some(action), self.game.team(seat));
        self.choices.push(Choice { node, other, team });
        self.place = (self.nodes[node].all.visits > 0).then_some((node, Some(action)));
        action
    }

    /// The node of this decision, which is made if the last one had a node before this simulation.
    fn step(&mut self, seat: Seat, kind: u8) -> Option<usize> {
        let ((last, action), count) = (self.place.take()?, self.nodes.len());
        let next = &mut self.nodes[last].next;
        if let Some(&(_, node)) = next.iter().find(|it| it.0 == (action, seat, kind)) {
            return Some(node);
        }
        if count == MAX_NODES {
            return None;
        }
        next.push(((action, seat, kind), count));
        self.nodes.push(Node::new());
        Some(count)
    }

    fn select(&mut self, node: usize, usual: usize) -> usize {
        let (node, legal) = (&self.nodes[node], &self.legal);
        let open = 1 + (node.all.visits / VISITS_TO_WIDEN).isqrt() as usize;
        if open == 1 {
            return usual;
        }
        self.order.clear();
        self.order.extend(0..legal.len());
        self.order.sort_by_key(|&at| {
            (at != usual, !(self.pooling.is_idle)(legal[at]), Reverse(self.ratings[at]))
        });
        let ranked = self.order.iter().copied().take(open).enumerate();
        ranked.min_by_key(|&(rank, at)| Reverse(node.promise(rank, legal[at]))).map_or(0, |it| it.1)
    }

    /// Ends a simulation.
    pub fn note(&mut self, first: Option<G::Action>, chances: &Chances) {
        let at = self.firsts.iter().position(|it| it.0 == first).unwrap_or_else(|| {
            self.firsts.push((first, Default::default()));
            self.firsts.len() - 1
        });
        let luck = std::array::from_fn(|team| {
            let (score, chance) = (&mut self.firsts[at].1[team], i64::from(chances[team]));
            let mean = score.sum.checked_div(score.visits.into()).unwrap_or(chance);
            score.add(chance);
            chance - mean
        });
        self.runs.push(Run { end: self.choices.len(), chances: *chances, luck });
    }

    /// A node's actions are tried in different worlds, so the luck of a world is taken off its results.
    pub fn learn(&mut self) {
        let all: ByTeam =
            std::array::from_fn(|team| self.runs.iter().map(|it| it.luck[team]).sum());
        let (others, mut start) = ((self.runs.len() as i64 - 1).max(1), 0);
        for run in self.runs.drain(..) {
            for choice in &self.choices[std::mem::replace(&mut start, run.end)..run.end] {
                let (node, team) = (&mut self.nodes[choice.node], usize::from(choice.team));
                let luck = (all[team] - run.luck[team]) / others;
                let chance = i64::from(run.chances[team]) - luck * SHARED_LUCK / 10;
                node.all.add(chance);
                match choice.other {
                    None => node.usual.add(chance),
                    Some(action) => match node.others.iter_mut().find(|it| it.0 == action) {
                        Some((_, score)) => score.add(chance),
                        None => node.others.push((action, Score { visits: 1, sum: chance })),
                    },
                }
            }
        }
        self.choices.clear();
    }
}
