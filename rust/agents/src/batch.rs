//! Many matches at once. A match depends only on the seed and its number, never on its thread.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lanista_core::{Game, Judge, Outcome, Rng, Seats, Status, Stream, Table, World, flow};

use crate::threads::in_order;
use crate::{Agent, Kind, Lineup};

/// Is shown each decision: its state, its legal actions, and which of them is taken.
pub type Watcher<'a, G> = &'a mut dyn FnMut(&<G as Game>::State, &[<G as Game>::Action], usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub number: u64,
    pub outcome: Outcome,
    /// Choices among two or more actions.
    pub decisions: u32,
}

pub struct Batch<'a, G: Game> {
    pub game: &'a G,
    pub position: Option<&'a G::State>,
    pub kinds: &'a [Kind],
    pub lineup: Lineup,
    pub seed: u64,
}

/// What one thread keeps from match to match, so that playing allocates nothing.
pub struct Worker<G: Game> {
    legal: Vec<G::Action>,
    agents: [Agent; Seats::MAX],
}

impl<G: Game> Default for Worker<G> {
    fn default() -> Self {
        let idle = |_| Agent::new(Kind::Random, Rng::new(0, 0, Stream::Dice));
        Self { legal: Vec::with_capacity(1024), agents: std::array::from_fn(idle) }
    }
}

impl<G: Judge> Batch<'_, G> {
    /// Plays match `number`, unless `stop` is set first.
    pub fn play(&self, number: u64, worker: &mut Worker<G>, stop: &AtomicBool) -> Option<Record> {
        self.watch(number, worker, stop, None)
    }

    pub fn watch(
        &self,
        number: u64,
        worker: &mut Worker<G>,
        stop: &AtomicBool,
        mut watcher: Option<Watcher<'_, G>>,
    ) -> Option<Record> {
        let (game, Worker { legal, agents }) = (self.game, worker);
        let deal = self.lineup.deal(number);
        for (seat, agent) in (0..game.seats()).zip(agents.iter_mut()) {
            agent.kind = self.kinds[self.lineup.agent(number, seat)];
            agent.rng = Rng::new(self.seed, deal, Stream::Agent(seat));
        }
        let mut table = Table::seeded(self.seed, deal);
        let mut world = World::new(flow::begin(game, self.position, &mut table, legal));
        let mut decisions = 0;
        while !stop.load(Relaxed) {
            let seat = match game.status(world.state()) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => return Some(Record { number, outcome, decisions }),
            };
            let go_on = &mut || !stop.load(Relaxed);
            let choice = agents[usize::from(seat)].choose(game, &mut world, seat, legal, go_on);
            if let Some(watcher) = &mut watcher {
                watcher(world.state(), legal, choice);
            }
            flow::play(game, world.state_mut(), legal[choice], &mut table, legal);
            decisions += 1;
        }
        None
    }

    /// Plays the matches with these `numbers` on `jobs` threads, as [`in_order`] says.
    pub fn run(
        &self,
        numbers: Range<u64>,
        jobs: usize,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> io::Result<Vec<Record>> {
        in_order(numbers, jobs, &mut go_on, &|| {
            let mut worker = Worker::default();
            Box::new(move |number, stop| self.play(number, &mut worker, stop))
        })
    }
}
