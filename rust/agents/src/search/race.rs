//! The root of a search: its actions run in the same worlds on the same dice, and drop out as they
//! fall behind. Most of a simulation's result is luck, and this way the luck cancels.

use std::cmp::Reverse;

use super::chances::CERTAIN;

/// What the second best rated must make up, summed over all worlds. It grows as the root of a rank.
const HANDICAP: i64 = CERTAIN as i64 / 20;
/// A gain too small to look for, over the root of the budget: a larger budget cares for smaller gains.
const TRIFLE: i64 = CERTAIN as i64 / 25;
/// In fewer worlds than this, the error of a lead cannot be trusted.
const FEWEST_WORLDS: usize = 4;

pub struct Runner {
    /// Its place among the legal actions.
    pub action: usize,
    /// The prior: what it must make up in all, for being rated below the best.
    handicap: i64,
    /// Its team's chances in each world so far.
    pub results: Vec<i32>,
    sum: i64,
}

impl Runner {
    /// `rank` counts the distinct ratings above its own.
    pub fn new(action: usize, rank: usize, trust: i64) -> Self {
        let handicap = trust * HANDICAP * ((rank as i64) << 8).isqrt() / 16;
        Self { action, handicap, results: Vec::new(), sum: 0 }
    }

    pub fn record(&mut self, chance: i32) {
        self.results.push(chance);
        self.sum += i64::from(chance);
    }

    pub fn mean(&self) -> i64 {
        self.sum / self.results.len().max(1) as i64
    }

    /// The mean of its lead over `other` in the worlds that both ran in, and the error of that mean.
    pub fn lead_over(&self, other: &Self) -> (i64, i64) {
        let leads = self.results.iter().zip(&other.results).map(|(own, its)| i64::from(own - its));
        let (count, sum, squares) = leads
            .fold((0, 0, 0), |(count, sum, squares), it| (count + 1, sum + it, squares + it * it));
        let count = i64::max(count, 1);
        let variance = (squares / count - (sum / count).pow(2)).max(0);
        ((sum + other.handicap - self.handicap) / count, (variance / (count - 1).max(1)).isqrt())
    }
}

/// Sequential halving, which also drops whatever is clearly no better than the leader.
pub struct Race {
    /// The leader first, as of the last cut.
    pub running: Vec<Runner>,
    pub dropped: Vec<Runner>,
    field: usize,
    budget: u64,
    pub spent: u64,
    /// The number of worlds at which the next cut comes.
    next_cut: usize,
}

impl Race {
    pub fn new(running: Vec<Runner>, budget: u32) -> Self {
        let field = running.len();
        let mut race = Self {
            running,
            dropped: Vec::new(),
            field,
            budget: budget.into(),
            spent: 0,
            next_cut: 0,
        };
        race.next_cut = (race.budget / race.stages() / field as u64).max(1) as usize;
        race
    }

    fn stages(&self) -> u64 {
        self.field.next_power_of_two().ilog2().max(1).into()
    }

    pub fn can_afford_a_world(&self) -> bool {
        self.spent + self.running.len() as u64 <= self.budget
    }

    /// To be called once all have run in one more world.
    pub fn end_world(&mut self) {
        self.spent += self.running.len() as u64;
        let worlds = self.running[0].results.len();
        if worlds < self.next_cut && self.can_afford_a_world() {
            return;
        }
        self.next_cut = worlds + worlds.div_ceil(4);
        self.running.sort_by_key(|runner| Reverse(runner.sum - runner.handicap));
        let places = self.field.div_ceil(1 << (self.spent * self.stages() / self.budget)).max(2);
        let trifle = TRIFLE / self.budget.isqrt() as i64;
        for at in (1..self.running.len()).rev() {
            let (lead, error) = self.running[at].lead_over(&self.running[0]);
            if at >= places || worlds >= FEWEST_WORLDS && lead + error * 3 / 2 <= trifle {
                self.dropped.push(self.running.remove(at));
            }
        }
    }
}
