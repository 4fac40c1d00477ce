//! How a match stands, for a search that stops short of its end.

use lanista_core::Seat;

use super::Mind;
use crate::ability::Stat;
use crate::piles::Pile;
use crate::state::{Phase, Pool};
use crate::thing::{Thing, Things};

impl Mind<'_> {
    pub(super) fn weigh(self, seat: Seat, mut add: impl FnMut(&'static str, i32, i32)) {
        let state = self.state;
        let (own, characters) = (state.of(seat), state.of(seat) & state.characters());
        let (gladiators, minions) = (own & state.gladiators, characters - state.gladiators);
        let total = |things: Things, of: &dyn Fn(Thing) -> i32| things.iter().map(of).sum::<i32>();
        let stat = |things: Things, stat: Stat| total(things, &|piece| self.stat(piece, stat));
        let [vp, cheer] = [Pool::Vp, Pool::Cheer].map(|pool| state.pool(seat, pool));
        let to_come = self.waves_to_come();
        let in_wave = i32::from(state.phase == Phase::Wave);
        let fresh = characters - state.set;
        let at_risk = |piece: Thing| {
            let (wounds, life) =
                (i32::from(state[piece].wounds), self.stat(piece, Stat::Life).max(1));
            16 * self.stat(piece, Stat::Vp) * wounds * wounds / (life * life)
        };
        let hand = state[seat].piles.len(Pile::Hand) as i32;
        add("out", -2_000_000, (!state.is_in(seat)).into());
        add("vp", 116263, vp);
        add("early vp", -13894, vp * to_come);
        add("vp at risk", -2594, total(gladiators, &at_risk));
        add("early cheer", 1358, cheer * to_come);
        add("cheer near a riot", 28180, (cheer - 6).max(0).pow(2));
        add("minions", 15121, minions.len().into());
        add("pumps", 8079, (own & state.pumps).len().into());
        add("early pumps", -1456, i32::from((own & state.pumps).len()) * to_come);
        add("attack to come", 2023, in_wave * stat(fresh, Stat::Attack));
        add("cheer to come", 28756, in_wave * stat(fresh, Stat::Cheer));
        add("cards", 382, hand);
        add("resources", 4230, in_wave * state.pool(seat, Pool::Resources).min(3 * hand));
        add("momentum", 2442, (state.momentum == seat).into());
    }
}
