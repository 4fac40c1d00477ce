//! When to Attack, change Field and Roar.

use lanista_core::Seat;

use super::Mind;
use crate::ability::Stat;
use crate::thing::Thing;

impl Mind<'_> {
    /// Its best Attack, and how much sooner than that says it should come: the weak go first, to
    /// draw the cover.
    pub(super) fn worth_of_attacking(self, seat: Seat, piece: Thing) -> (i32, i32) {
        let targets = self.targets(seat).iter();
        let best = targets.map(|target| self.worth_of_attack(piece, target)).max().unwrap_or(0);
        let worth = if self.state.gladiators.contains(piece) {
            best - self.worth_of_guard(seat)
        } else {
            best
        };
        (worth, -worth * 2 / 5 - 45 * self.stat(piece, Stat::Attack))
    }

    /// Of a Gladiator that stays Unset, and so able to cover the others. It is more with a lead to keep.
    fn worth_of_guard(self, seat: Seat) -> i32 {
        let lead = self.lead(seat).clamp(-3, 3);
        let is_ending = self.state.passes > 0;
        (85 * self.threat_to(seat) + 70 * lead + 15 * self.waves_to_come()
            - 90 * i32::from(is_ending))
        .max(0)
    }

    pub(super) fn worth_of_advancing(self, seat: Seat, piece: Thing) -> i32 {
        let is_fit = if self.state.gladiators.contains(piece) {
            self.life_left(piece) + 2 > 2 * self.threat_to(seat)
        } else {
            self.stat(piece, Stat::Attack) > 0
        };
        if is_fit { 1 } else { -1 }
    }

    pub(super) fn worth_of_retreating(self, seat: Seat, piece: Thing) -> i32 {
        if (self.state.set & self.state.gladiators).contains(piece) {
            105 - 17 * self.life_left(piece) + 9 * self.threat_to(seat)
        } else {
            -1
        }
    }

    /// Momentum is worth a Cheer, unless a Riot is in sight and few are left to Attack.
    pub(super) fn worth_of_roaring(self, seat: Seat) -> i32 {
        let (own, foes) = (self.attackers(seat), self.attackers(self.state.momentum));
        let strongest = own.iter().map(|it| self.stat(it, Stat::Attack)).max().unwrap_or(0);
        let strikes_first = foes.iter().any(|foe| strongest >= self.life_left(foe));
        105 + 70 * i32::from(strikes_first) + 55 * i32::from(own.len()) + 75 * i32::from(foes.len())
            - 15 * self.waves_to_come()
            - self.worth_of_cheer(seat)
    }
}
