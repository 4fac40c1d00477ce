//! Many matches at once. A match depends only on the seed and its number, never on its thread.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, panic, thread};

use lanista_core::{Game, Judge, Outcome, Rng, Seats, Status, Stream, Table, flow};

use crate::{Agent, Kind, Lineup};

/// How often the caller is asked whether to go on.
const POLL: Duration = Duration::from_millis(40);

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
        let (game, Worker { legal, agents }) = (self.game, worker);
        let deal = self.lineup.deal(number);
        for (seat, agent) in (0..game.seats()).zip(agents.iter_mut()) {
            agent.kind = self.kinds[self.lineup.agent(number, seat)];
            agent.rng = Rng::new(self.seed, deal, Stream::Agent(seat));
        }
        let mut table = Table::seeded(self.seed, deal);
        let mut state = flow::begin(game, self.position, &mut table, legal);
        let mut decisions = 0;
        while !stop.load(Relaxed) {
            let seat = match game.status(&state) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => return Some(Record { number, outcome, decisions }),
            };
            let (view, go_on) = (|| game.view(&state, seat), &mut || !stop.load(Relaxed));
            let choice = agents[usize::from(seat)].choose_while(game, view, legal, go_on);
            flow::play(game, &mut state, legal[choice], &mut table, legal);
            decisions += 1;
        }
        None
    }

    /// Plays the matches with these `numbers` on `jobs` threads, and returns them in order.
    ///
    /// Meanwhile the calling thread tells `go_on` how many have been started. If it answers no, the
    /// result is the finished matches up to the first gap. Threads claim matches in order, which
    /// keeps that gap near the end; a work-stealing pool would split the range and lose most of it.
    pub fn run(
        &self,
        numbers: Range<u64>,
        jobs: usize,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> io::Result<Vec<Record>> {
        let (next, stop) = (AtomicU64::new(numbers.start), AtomicBool::new(false));
        // Nothing is sent: the channel closes when the last thread ends, which wakes the caller.
        let (alive, all_ended) = mpsc::channel::<()>();
        let work = |_alive: mpsc::Sender<()>| {
            let mut worker = Worker::default();
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < numbers.end);
            claims.map_while(|number| self.play(number, &mut worker, &stop)).collect::<Vec<_>>()
        };
        let mut records = thread::scope(|scope| {
            let spawn = |alive| thread::Builder::new().spawn_scoped(scope, move || work(alive));
            let threads: io::Result<Vec<_>> = std::iter::repeat_n(alive, jobs).map(spawn).collect();
            let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?;
            while all_ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if !stop.load(Relaxed)
                    && !go_on(next.load(Relaxed).min(numbers.end) - numbers.start)
                {
                    stop.store(true, Relaxed);
                }
            }
            let join = |thread: thread::ScopedJoinHandle<'_, _>| {
                thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
            };
            io::Result::Ok(threads.into_iter().flat_map(join).collect::<Vec<Record>>())
        })?;
        records.sort_by_key(|record| record.number);
        let gapless = records
            .iter()
            .zip(numbers)
            .take_while(|(record, number)| record.number == *number)
            .count();
        records.truncate(gapless);
        Ok(records)
    }
}
