//! Damage, healing, and what becomes of a model at 0 Health.

use super::Versus;
use crate::Play;
use crate::ability::{Cause, Moment, Outcome, Role, Stat};
use crate::content::FavorFor;
use crate::event::Event;
use crate::model::{Model, Models, Target};
use crate::state::Harm;

impl Harm {
    #[inline]
    pub fn add(&mut self, victims: Models, amount: i32, splash: bool) {
        self.victims |= victims;
        if !splash {
            self.struck |= victims;
        }
        let totals = if splash { &mut self.splash } else { &mut self.damage };
        for victim in victims.iter() {
            totals[victim as usize] = totals[victim as usize].saturating_add(amount as u8);
        }
    }
}

impl Play<'_> {
    /// Lands the Damage that the innermost ability has worked out (`resolve.doubling`).
    pub fn land_harm(&mut self) {
        let (harm, frame) = (std::mem::take(&mut self.state.harm), *self.state.frame());
        let role = self.game.power(frame.ability).role;
        // Every amount is read before any Health changes, since it all lands together.
        let mut blows = [(0, 0, false); 8];
        for victim in harm.victims.iter() {
            let versus = Versus::new(frame.this, Target::Model(victim));
            let mut damage = i32::from(harm.damage[victim as usize]);
            let struck = harm.struck.contains(victim);
            if struck && role.is_action() {
                damage = (damage + self.look().bonus(frame.this, Stat::Damage, versus)).max(0);
            }
            let doubled = struck
                && frame.outcome == Outcome::Doubled
                && frame.target == Target::Model(victim)
                && !frame.gone.contains(victim);
            let amount =
                damage * (1 + i32::from(doubled)) + i32::from(harm.splash[victim as usize]);
            let versus = if role.is_action() { versus } else { Versus::NOBODY };
            blows[victim as usize] =
                (amount, self.look().stat_in(victim, Stat::Reduction, versus), doubled);
        }
        let mut dealt = 0u8;
        for victim in harm.victims.iter() {
            let (amount, reduction, doubled) = blows[victim as usize];
            let lost = self.wound(victim, amount, reduction, doubled);
            dealt = dealt.saturating_add(if victim == frame.this { 0 } else { lost });
        }
        if role.is_action() && dealt > 0 {
            self.raise(Cause {
                number: dealt,
                ..Cause::of(Moment::DealsDamage, frame.this).during(&frame)
            });
        }
        self.count_the_fallen(role == Role::Spell);
    }

    /// Damage that is no Action's.
    pub fn take_damage(&mut self, model: Model, amount: i32) {
        self.wound(model, amount, self.look().stat(model, Stat::Reduction), false);
    }

    /// Returns the Health lost.
    #[inline]
    fn wound(&mut self, model: Model, amount: i32, reduction: i32, doubled: bool) -> u8 {
        let health = &mut self.state.health[model as usize];
        let lost = (amount - reduction).clamp(0, (*health).into()) as u8;
        *health -= lost;
        let left = *health;
        self.emit(Event::Damage { model, amount, reduction, doubled, left });
        lost
    }

    pub fn heal(&mut self, model: Model, amount: i32) {
        let missing = self.look().profile(model).health - self.state.health(model);
        let amount = amount.clamp(0, missing.into()) as u8;
        self.state.health[model as usize] += amount;
        self.emit(Event::Healed { model, amount, now: self.state.health(model) });
    }

    /// Removes the Minions at 0 Health, then checks for knockouts (`resolve.together`).
    pub fn count_the_fallen(&mut self, by_spell: bool) {
        let fallen = self.state.in_play.such_that(|model| self.state.health(model) == 0);
        if fallen.is_empty() {
            return;
        }
        let (minions, active) = (fallen & Models::MINIONS, self.state.active);
        self.remove(minions);
        for minion in minions.iter() {
            if self.game.options.own_minion == FavorFor::AnyMinion || minion.owner() != active {
                self.gain_favor(active, 1, "minion.favor");
            }
        }
        if minions != fallen {
            self.knock_out(fallen - minions, by_spell);
        }
    }
}
