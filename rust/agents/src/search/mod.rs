//! `mcts`: Monte Carlo search over information sets, from a seat's view alone.
//!
//! Each simulation samples a world from the view, plays one of the seat's actions there, follows the
//! [`tree`] or the [`lines`] for a few turns, and weighs what it finds. The [`race`] shares the budget out.

mod chances;
mod lines;
mod playout;
mod race;
mod tree;

use std::cmp::Reverse;

use lanista_core::{Judge, Rng, Status, Stream, View};

pub use self::chances::CERTAIN;
use self::playout::Playouts;
use self::race::{Race, Runner};

/// Past this many nodes no more are kept, which holds a search to some tens of megabytes.
const MAX_NODES: usize = 1 << 18;

pub struct Search<'a, G: Judge> {
    pub game: &'a G,
    pub view: &'a View<G>,
    /// The legal actions, or none if the seat is not to decide.
    pub actions: &'a [G::Action],
    /// The most simulations. A search stops sooner once its answer is clear.
    pub budget: u32,
    /// Asked after each world. If it answers no, the search gives the best that it has.
    pub go_on: &'a mut dyn FnMut() -> bool,
}

/// What a search thinks of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Its place among the legal actions.
    pub action: usize,
    /// Out of [`CERTAIN`].
    pub chance: i32,
    pub simulations: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// That the seat's team wins, out of [`CERTAIN`].
    pub chance: i32,
    /// The best first.
    pub verdicts: Vec<Verdict>,
    pub simulations: u32,
}

impl<G: Judge> Search<'_, G> {
    /// The best of these indices of actions, each with its rating. It looks only at as many of the
    /// best rated as its budget can tell apart.
    pub fn choose(mut self, rated: Vec<(usize, i32)>, rng: &mut Rng) -> usize {
        self.budget = self.game.effort(&self.view.known, self.budget);
        let field = (self.budget.isqrt() as usize / 2).max(1);
        let mut runners = runners::<G>(rated, rng);
        runners.truncate(field);
        let race = self.race(runners, rng, |race| race.running.len() > 1);
        race.running[0].action
    }

    /// Looks at every action at least once, and spends the whole budget.
    pub fn analyse(mut self, rng: &mut Rng) -> Analysis {
        if let Status::Over(outcome) = self.game.status(&self.view.known) {
            let chance = chances::at_the_end(self.game, outcome)[self.team()];
            return Analysis { chance, verdicts: Vec::new(), simulations: 0 };
        }
        self.budget = self.budget.max(self.actions.len() as u32);
        let mut ratings = Vec::new();
        match self.actions {
            // With nothing to decide, one runner just plays on.
            [] => ratings.push(0),
            actions => self.game.rate(self.view, actions, &mut ratings),
        }
        let race =
            self.race(runners::<G>(ratings.into_iter().enumerate().collect(), rng), rng, |_| true);
        let best = &race.running[0];
        let verdict = |runner: &Runner| Verdict {
            action: runner.action,
            chance: (best.mean() + runner.lead_over(best).0.min(0)).max(0) as i32,
            simulations: runner.results.len() as u32,
        };
        let runners = race.running.iter().chain(race.dropped.iter().rev());
        let mut verdicts: Vec<_> = runners.take(self.actions.len()).map(verdict).collect();
        verdicts.sort_by_key(|verdict| Reverse(verdict.chance));
        Analysis { chance: best.mean() as i32, verdicts, simulations: race.spent as u32 }
    }

    /// The chances after each of its actions, which need not be listed ones, or with none those of
    /// playing on. All run in the same `budget` worlds.
    pub fn compare(mut self, rng: &mut Rng) -> Vec<i32> {
        let mut runners: Vec<_> =
            (0..self.actions.len().max(1)).map(|action| Runner::new(action, 0, 0)).collect();
        let mut playouts = Playouts::new(self.game, self.budget);
        for _ in 0..self.budget {
            self.run_in_a_world(&mut runners, &mut playouts, rng);
            if !(self.go_on)() {
                break;
            }
        }
        runners.iter().map(|runner| runner.mean() as i32).collect()
    }

    fn run_in_a_world(
        &mut self,
        runners: &mut [Runner],
        playouts: &mut Playouts<'_, G>,
        rng: &mut Rng,
    ) {
        let luck = u64::from(rng.below(u32::MAX));
        let world = self.game.sample(self.view, &mut Rng::new(luck, 0, Stream::Agent(0)));
        for runner in runners {
            let first = self.actions.get(runner.action).copied();
            runner.record(playouts.simulate(&world, first, luck)[self.team()]);
        }
        playouts.end_world();
    }

    fn team(&self) -> usize {
        self.game.team(self.view.seat).into()
    }

    fn race(&mut self, runners: Vec<Runner>, rng: &mut Rng, is_open: fn(&Race) -> bool) -> Race {
        let mut race = Race::new(runners, self.budget);
        let mut playouts = Playouts::new(self.game, self.budget);
        while is_open(&race) && race.can_afford_a_world() {
            self.run_in_a_world(&mut race.running, &mut playouts, rng);
            race.end_world();
            if !(self.go_on)() {
                break;
            }
        }
        race
    }
}

/// The actions from the best rated down, with ties broken at random.
fn runners<G: Judge>(mut rated: Vec<(usize, i32)>, rng: &mut Rng) -> Vec<Runner> {
    rated.sort_by_cached_key(|&(_, rating)| (Reverse(rating), rng.below(u32::MAX)));
    let tiers = rated.chunk_by(|one, other| one.1 == other.1).enumerate();
    tiers
        .flat_map(|(rank, tier)| tier.iter().map(move |it| Runner::new(it.0, rank, G::TRUST)))
        .collect()
}
