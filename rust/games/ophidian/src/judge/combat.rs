//! What Characters, wounds and Cheer are worth, and so what an Attack is.

use lanista_core::Seat;

use super::{Mind, POINT, VP};
use crate::ability::Stat;
use crate::content::Number;
use crate::rules::LAST_WAVE;
use crate::state::Pool;
use crate::thing::{Thing, Things};

impl Mind<'_> {
    pub(super) fn waves_to_come(self) -> i32 {
        LAST_WAVE.saturating_sub(self.state.wave).into()
    }

    pub(super) fn life_left(self, piece: Thing) -> i32 {
        self.stat(piece, Stat::Life) - i32::from(self.state[piece].wounds)
    }

    /// How many Characters of other players are Unset.
    pub(super) fn threat_to(self, seat: Seat) -> i32 {
        (self.state.characters() - self.state.of(seat) - self.state.set).len().into()
    }

    /// In VP, over the best of the other survivors.
    pub(super) fn lead(self, seat: Seat) -> i32 {
        let vp = |seat| self.state.pool(seat, Pool::Vp);
        let rivals = self.state.clockwise(seat).filter(|&it| it != seat);
        vp(seat) - rivals.map(vp).max().unwrap_or(0)
    }

    /// More, the nearer a Riot is, if there are Waves left to reach one in.
    pub(super) fn worth_of_cheer(self, seat: Seat) -> i32 {
        match self.state.pool(seat, Pool::Cheer) {
            14.. => 20 * POINT,
            // With a good start, and on course at 4 a Wave, it is worth more than any Roar.
            cheer @ 5.. if cheer + 4 * (self.waves_to_come() + 1) >= 15 => 600,
            cheer => 40 + (16 * cheer + 35 - 70 * i32::from(self.state.wave)).max(0),
        }
    }

    /// What it costs its controller to lose it.
    pub(super) fn worth_of_piece(self, piece: Thing) -> i32 {
        let blow = 50 * self.waves_to_come() + POINT * i32::from(!self.state.set.contains(piece));
        let blows = blow * self.stat(piece, Stat::Attack);
        if self.state.gladiators.contains(piece) {
            return VP * self.stat(piece, Stat::Vp) + 2 * POINT + blows;
        }
        let cost = if let Number::Fixed(cost) = self.card(piece).cost { cost.into() } else { 2 };
        50 + 10 * cost + blows * 7 / 5
    }

    /// What so much Damage costs a Character's controller. Wounds count for more as they add up,
    /// and once the rest could be dealt in this Wave.
    pub(super) fn harm(self, piece: Thing, damage: i32) -> i32 {
        let left = self.life_left(piece).max(1);
        let damage = damage.clamp(0, left);
        if damage == 0 {
            return 0;
        }
        let is_in_reach = left - damage <= 3 + self.threat_to(self.state[piece].controller);
        let percent =
            if damage == left { 100 } else { 25 * i32::from(is_in_reach) + 90 * damage / left };
        let lasting =
            i32::from(self.state.gladiators.contains(piece)) * (10 + 17 * self.waves_to_come());
        lasting * damage + self.worth_of_piece(piece) * percent / 100 * damage / left
    }

    /// The harm to the Defender, less that to the Attacker.
    pub(super) fn trade(self, attacker: Thing, defender: Thing, can_rage: bool) -> i32 {
        let rages = can_rage && self.state.raging.contains(defender);
        let damage = self.stat(attacker, Stat::Attack) - self.stat(defender, Stat::Shield);
        let (mut backlash, mut second_wind) = (self.stat(defender, Stat::Defense), 0);
        if rages && !self.state.set.contains(defender) {
            backlash += self.stat(defender, Stat::RageDamage);
        } else if rages && damage < self.life_left(defender) {
            second_wind = 110 * self.stat(defender, Stat::Attack);
        }
        self.harm(defender, damage) - self.harm(attacker, backlash) * 9 / 10 - second_wind
    }

    /// A target that another could cover yields no Cheer to count on, and in Support little harm.
    pub(super) fn worth_of_attack(self, attacker: Thing, target: Thing) -> i32 {
        let (state, trade) = (self.state, self.trade(attacker, target, true));
        let fresh = (state.of(state[target].controller) & state.gladiators) - state.set;
        let (guards, is_ahead) = (fresh - Things::from(target), state.in_action.contains(target));
        if (if is_ahead { guards & state.in_action } else { guards }).is_empty() {
            let cheer = self.worth_of_cheer(state[attacker].controller);
            trade + cheer * self.stat(attacker, Stat::Cheer)
        } else if is_ahead {
            trade
        } else {
            trade.min(trade / 4)
        }
    }

    /// The harm that is spared if it defends in the target's place.
    pub(super) fn worth_of_covering(self, piece: Thing) -> i32 {
        let attack = self.state.attack();
        self.trade(attack.attacker, attack.defender, true)
            - self.trade(attack.attacker, piece, false)
    }

    /// It wins the Attack's Cheer, and gives up an Attack of its own.
    pub(super) fn worth_of_intercepting(self, seat: Seat, piece: Thing) -> i32 {
        let (attack, cheer) = (self.state.attack(), self.worth_of_cheer(seat));
        let won =
            self.stat(attack.attacker, Stat::Cheer) * (self.worth_of_cheer(attack.seat) + cheer);
        self.worth_of_covering(piece) + won - (75 + 140 * self.stat(piece, Stat::Attack) + cheer)
    }
}
