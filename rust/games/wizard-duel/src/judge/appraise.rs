//! What an ability would be worth, from a walk through its clauses with average dice.

use lanista_core::ability::{Amount, Op};

use super::{FAVOR, HEALTH};
use crate::Look;
use crate::ability::{Effect, Frame, Outcome, Stat, Words};
use crate::model::{Model, Models, Target};
use crate::rules::Versus;

const MINION_HEALTH: i32 = 60;
/// What a Minion is worth besides its Health.
const MINION: i32 = 170;
const KNOCKOUT: i32 = 2000;

impl Look<'_> {
    /// What losing `amount` Health costs the side of `model`.
    pub fn health_worth(self, model: Model, amount: i32) -> i32 {
        self.harm_worth(model, 2 * amount, 0)
    }

    /// The same for an amount in halves, which dice may take `spread` halves either way.
    fn harm_worth(self, model: Model, halves: i32, spread: i32) -> i32 {
        let left = 2 * i32::from(self.state.health(model));
        let (each, fall) =
            if model.is_wizard() { (HEALTH, KNOCKOUT) } else { (MINION_HEALTH, MINION) };
        let falls_in = (halves + spread + 2 - left).clamp(0, 2 * spread + 2);
        halves.clamp(0, left) * each / 2 + fall * falls_in / (2 * spread + 2)
    }

    /// Twice the average of `amount`.
    fn halves(self, frame: &Frame, amount: &Amount<Words>) -> i32 {
        if amount.dice.is_empty() {
            return 2 * amount.value(0, &self.scope(frame));
        }
        let (least, most) =
            (amount.dice.len() as i32, amount.dice.iter().map(|&sides| i32::from(sides)).sum());
        amount.value(least, &self.scope(frame)) + amount.value(most, &self.scope(frame))
    }

    /// What the rest of an ability is worth to its side.
    pub fn appraise(self, mut frame: Frame) -> i32 {
        let clauses = &self.game.power(frame.ability).ability.clauses;
        let mut worth = 0;
        while let Some(clause) = clauses.get(usize::from(frame.next)) {
            frame.next += 1;
            match &clause.op {
                Op::Unless(condition, to) if !condition.holds(&self.scope(&frame)) => {
                    frame.next = *to
                }
                Op::Jump(to) => frame.next = *to,
                Op::Unless(..) | Op::May(_) => {}
                Op::Roll(amount) => frame.rolled = (self.halves(&frame, amount) / 2) as u8,
                // Only the next clause tells the choices apart, so that the walk never branches.
                Op::Choose(group) => {
                    let next = clauses.get(usize::from(frame.next)).map(|clause| &clause.op);
                    frame.chosen =
                        self.scope(&frame).living(group).iter().max_by_key(|&model| match next {
                            Some(Op::Do(effect, _)) => {
                                self.effect_worth(&Frame { chosen: Some(model), ..frame }, effect)
                            }
                            _ => 0,
                        });
                }
                Op::Do(effect, _) => worth += self.effect_worth(&frame, effect),
            }
        }
        worth
    }

    /// What an Action is worth if it hits, is doubled, or is reflected.
    pub fn outcome_worths(self, frame: Frame) -> [i32; 3] {
        let reflected =
            Frame { outcome: Outcome::Reflected, target: Target::Model(frame.this), ..frame };
        let doubled = Frame { outcome: Outcome::Doubled, ..frame };
        [self.appraise(frame), self.appraise(doubled) + FAVOR, self.appraise(reflected) + FAVOR]
    }

    /// Whether an ability re-rolls, and what it adds to a roll.
    pub fn roll_changes(self, frame: &Frame) -> (bool, i32) {
        let clauses = self.game.power(frame.ability).ability.clauses.iter();
        clauses.fold((false, 0), |(rerolls, added), clause| match &clause.op {
            Op::Do(Effect::Reroll, _) => (true, added),
            Op::Do(Effect::AdjustRoll(amount), _) => {
                (rerolls, added + self.halves(frame, amount) / 2)
            }
            _ => (rerolls, added),
        })
    }

    fn effect_worth(self, frame: &Frame, effect: &Effect) -> i32 {
        let halves = effect.amount().map_or(0, |amount| self.halves(frame, amount));
        let Some(who) = effect.who() else {
            return match effect {
                Effect::Summon(_) if self.vacancy(frame.side).is_some() => {
                    MINION + 3 * MINION_HEALTH
                }
                Effect::GainFavor(_) | Effect::DrainFavor(_) => FAVOR * halves / 2,
                _ => 0,
            };
        };
        let models = self.scope(frame).living(&who.group);
        let worth = |model: Model| {
            self.benefit(frame, effect, model, halves)
                * if model.owner() == frame.side { 1 } else { -1 }
        };
        models.iter().map(worth).sum::<i32>()
            / if who.random { i32::from(models.len()).max(1) } else { 1 }
    }

    /// What an effect on `model` is worth to the side of that model.
    fn benefit(self, frame: &Frame, effect: &Effect, model: Model, halves: i32) -> i32 {
        let friendly = if model.owner() == frame.side { 1 } else { -1 };
        match effect {
            Effect::Damage { amount, splash, .. } => {
                let versus = Versus::new(frame.this, Target::Model(model));
                let boosted = !splash && self.game.power(frame.ability).role.is_action();
                let bonus =
                    if boosted { 2 * self.bonus(frame.this, Stat::Damage, versus) } else { 0 };
                let doubled = !splash
                    && frame.outcome == Outcome::Doubled
                    && frame.target == Target::Model(model);
                let times = 1 + i32::from(doubled);
                let spread: i32 = amount.dice.iter().map(|&sides| i32::from(sides) - 1).sum();
                let reduction = 2 * self.stat_in(model, Stat::Reduction, versus);
                -self.harm_worth(model, (halves + bonus) * times - reduction, spread * times)
            }
            Effect::Heal { .. } => {
                let missing = 2 * i32::from(self.profile(model).health - self.state.health(model));
                halves.min(missing) * if model.is_wizard() { HEALTH } else { MINION_HEALTH } / 2
            }
            Effect::Status { stat, .. } => self.status_benefit(frame, model, *stat, halves),
            Effect::Remove(_) if !model.is_wizard() => -self.health_worth(model, 99),
            Effect::Control(_) => friendly * 150,
            Effect::Push { if_blocked, .. } => {
                friendly.min(0) * 10 - self.health_worth(model, (*if_blocked).into()) / 3
            }
            Effect::Swap(_, other) => {
                self.scope(frame).living(&other.group).first().map_or(0, |other| {
                    let gain = |mover: Model, to: Model| {
                        let gain = self.footing(mover, self.state.at(to))
                            - self.footing(mover, self.state.at(mover));
                        if mover.owner() == model.owner() { gain } else { -gain }
                    };
                    2 * (gain(model, other) + gain(other, model))
                })
            }
            Effect::Shift { .. } | Effect::Place(..) => friendly * 15,
            _ => 0,
        }
    }

    fn status_benefit(self, frame: &Frame, model: Model, stat: Stat, halves: i32) -> i32 {
        let from_here =
            |origin: u8| self.game.status_origins[usize::from(origin)].power == frame.ability;
        let renewal = self
            .state
            .statuses(model)
            .iter()
            .any(|held| held.stat == stat && from_here(held.origin));
        let spent = (self.state.activated - Models::only(frame.this)).contains(model);
        let near = self
            .state
            .enemies_of(model)
            .iter()
            .filter(|&enemy| self.state.at(enemy).steps_to(self.state.at(model)) <= 6);
        let foes = near.count() as i32;
        let each = match stat {
            Stat::Move | Stat::Range | Stat::Skill | Stat::Damage | Stat::BestSkill if spent => 0,
            Stat::Damage => 35 * foes.min(1),
            Stat::Skill | Stat::BestSkill => 30 * foes.min(1),
            Stat::Defence | Stat::BestDefence | Stat::Reduction => {
                foes * if model.is_wizard() { 35 } else { 10 }
            }
            Stat::AnySpell => 70,
            Stat::NoAction => -120,
            Stat::NoMove => -35,
            Stat::Lingering => {
                return -self.harm_worth(model, halves * if renewal { 1 } else { 2 }, 0) * 4 / 5;
            }
            Stat::Doomed => -MINION,
            Stat::Leaving | Stat::NoFavor | Stat::MustTarget | Stat::Tag => -15,
            _ => 8,
        };
        each * halves / if renewal { 8 } else { 2 }
    }
}
