//! Each team's chance to win, in whole numbers, so that every machine searches alike.

use lanista_core::{Judge, Outcome, Seats};

pub const CERTAIN: i32 = 1 << 16;

/// By team. They add up to [`CERTAIN`], less rounding.
pub type Chances = [i32; Seats::MAX];

/// A match that nobody won is shared alike.
pub fn at_the_end<G: Judge>(game: &G, outcome: Outcome) -> Chances {
    let mut chances = [0; Seats::MAX];
    match outcome.winners.iter().next() {
        Some(seat) => chances[usize::from(game.team(seat))] = CERTAIN,
        None => chances[..game.teams().into()].fill(CERTAIN / i32::from(game.teams())),
    }
    chances
}

pub fn weighed<G: Judge>(game: &G, state: &G::State) -> Chances {
    let mut sums = [0_i64; Seats::MAX];
    let sums = &mut sums[..game.teams().into()];
    for (sum, team) in sums.iter_mut().zip(0..) {
        game.weigh(state, team, |_, weight, amount| *sum += i64::from(weight) * i64::from(amount));
    }
    shares(sums)
}

fn shares(sums: &mut [i64]) -> Chances {
    let most = sums.iter().copied().max().unwrap_or(0);
    sums.iter_mut().for_each(|sum| *sum = halved(most - *sum));
    let whole: i64 = sums.iter().sum();
    std::array::from_fn(|team| {
        sums.get(team).map_or(0, |odds| (odds * i64::from(CERTAIN) / whole) as i32)
    })
}

/// 2^30, halved for each 65,536 of `lag`. Between halvings a parabola is within 0.4% of the truth.
fn halved(lag: i64) -> i64 {
    let (times, part) = (lag >> 16, lag & 0xffff);
    let fraction = (1 << 16) - ((part * (44_012 - ((11_244 * part) >> 16))) >> 16);
    (fraction << 14) >> times.min(62)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_of_65536_doubles_the_odds() {
        assert_eq!(shares(&mut [65_536, 0])[..2], [CERTAIN * 2 / 3, CERTAIN / 3]);
        assert_eq!(shares(&mut [0, 65_536, 0])[..3], [CERTAIN / 4, CERTAIN / 2, CERTAIN / 4]);
        assert_eq!(shares(&mut [i64::from(i32::MAX) << 20, 0])[..2], [CERTAIN, 0]);
    }

    #[test]
    fn halving_is_smooth() {
        for lag in (0..500_000).step_by(997) {
            let truth = 2_f64.powf(30.0 - lag as f64 / 65_536.0);
            assert!((halved(lag) as f64 / truth - 1.0).abs() < 0.004, "{lag}");
        }
    }
}
