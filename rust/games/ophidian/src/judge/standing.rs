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
        let leads = i32::from(self.lead(seat) > 0);
        let frail = |piece| 16 * self.stat(piece, Stat::Vp) / (self.life_left(piece).max(0) + 2);
        // The dearest Gladiator that the Attacks still to come could finish, in sixths for a near miss.
        let threat = stat(state.characters() - own - state.set, Stat::Attack);
        let exposure = |piece| (threat + 3 - self.life_left(piece)).clamp(0, 6);
        let in_reach = gladiators.iter().map(|it| self.stat(it, Stat::Vp) * exposure(it)).max();
        let hand = state[seat].piles.len(Pile::Hand) as i32;
        add("out", -2_000_000, (!state.is_in(seat)).into());
        add("vp", 67108, vp);
        add("vp at risk", -488, total(gladiators, &at_risk));
        add("lead", 22501, leads);
        add(
            "late lead",
            98288,
            leads * i32::from(to_come <= i32::from(state.phase == Phase::Breather)),
        );
        add("vp in play", 19102, stat(gladiators, Stat::Vp));
        add("frail vp", -4312, total(gladiators, &frail));
        add("vp in reach", -1613, in_wave * in_reach.unwrap_or(0));
        add("raging", -34200, (gladiators & state.raging).len().into());
        add("early cheer", 799, cheer * to_come);
        add("cheer near a riot", 6763, (cheer - 6).max(0).pow(2));
        add("minions", 17955, minions.len().into());
        add("pumps", 7640, (own & state.pumps).len().into());
        add("early pumps", -2063, i32::from((own & state.pumps).len()) * to_come);
        add("attack to come", 4280, in_wave * stat(fresh, Stat::Attack));
        add("cheer to come", 15291, in_wave * stat(fresh, Stat::Cheer));
        add("cards", 2643, hand);
        add("resources", 5829, in_wave * state.pool(seat, Pool::Resources).min(3 * hand));
        add("momentum", 2081, (state.momentum == seat).into());
    }
}
