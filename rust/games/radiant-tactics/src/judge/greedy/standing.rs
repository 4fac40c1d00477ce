//! How a match stands, for a search that stops short of its end.

use super::Mind;
use crate::Look;
use crate::judge::bench::CERTAIN;
use crate::unit::Side;

impl Look<'_> {
    /// One weight more or less in the zone then decides the battle, which no sum of worths shows.
    pub(in crate::judge) fn is_near_the_count(self) -> bool {
        let waiting = self.state.standing.such_that(|unit| self.is_yet_to_act(unit));
        self.turns_left() == 1 && waiting.len() <= 4
    }

    pub(in crate::judge) fn weigh(self, side: Side, mut add: impl FnMut(&'static str, i32, i32)) {
        let (state, own) = (self.state, self.state.standing & side.units());
        let (mut presence, mut fight, mut lasting, mut due) = (0, 0, 0, 0);
        for unit in own.iter() {
            let (survival, blows) = (self.survival(unit), self.fight(unit));
            presence += self.presence(unit) * survival / CERTAIN;
            fight += blows * (CERTAIN + survival) / 2 / CERTAIN;
            lasting += survival * i32::from(self.is_fit(unit)) * 100 / CERTAIN;
            due += i32::from(self.is_yet_to_act(unit));
        }
        let mut mind = Mind::new(self);
        let works: i32 = own.iter().map(|unit| mind.stake(unit)).sum();
        // The fewer are left to act, the more surely a lead is a win.
        let waiting = state.standing.such_that(|unit| self.is_yet_to_act(unit)).len();
        let to_come =
            i32::from(waiting) + (self.turns_left() - 1) * i32::from(state.standing.len());
        let points = i32::from(state.points[side.index()]);
        add("late presence", 515, presence / (2 + to_come));
        add("fairly late presence", 106, presence * 4 / (16 * (2 + to_come)).isqrt());
        add("late works", 646, works / (2 + to_come));
        add("boons", 3402, self.favors(side) / 10);
        add("fight", 60, fight / 10);
        add("late fight", 957, fight / (2 + to_come));
        add("root of survival", 5249, (lasting << 4).isqrt());
        add("yet to act", -1815, due);
        add("acting", 10158, (state.step == side).into());
        add("first", -7717, (state.first == side).into());
        add("late points", 18032, 64 * points / (2 + to_come));
    }
}
