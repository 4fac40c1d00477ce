//! How a match stands, for a search that stops short of its end.

use crate::Look;
use crate::judge::bench::CERTAIN;
use crate::unit::Side;

impl Look<'_> {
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
        // The fewer are left to act, the more surely a lead is a win.
        let waiting = state.standing.such_that(|unit| self.is_yet_to_act(unit)).len();
        let to_come =
            i32::from(waiting) + (self.turns_left() - 1) * i32::from(state.standing.len());
        let points = i32::from(state.points[side.index()]);
        add("late presence", 681, presence / (2 + to_come));
        add("fight", 160, fight / 10);
        add("late fight", 697, fight / (2 + to_come));
        add("root of survival", 6390, (lasting << 4).isqrt());
        add("yet to act", -7903, due);
        add("acting", 10263, (state.step == side).into());
        add("first", -13004, (state.first == side).into());
        add("late points", 19056, 64 * points / (2 + to_come));
    }
}
