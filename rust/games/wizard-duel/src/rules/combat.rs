//! Taking an Action: the opposed roll and the magical explosion.

use std::cmp::Ordering;

use super::Versus;
use crate::ability::{Cause, Moment, Outcome, RollKind, Stat};
use crate::event::{Event, Score};
use crate::model::{Model, Target};
use crate::step::{Activation, Step};
use crate::{Look, Play};

fn compare(one: Score, other: Score) -> Ordering {
    (i16::from(one.0) + one.1).cmp(&(i16::from(other.0) + other.1))
}

impl Look<'_> {
    /// The active model and the Target of the Action in progress.
    fn opponents(self) -> [Model; 2] {
        let frame = self.state.frame();
        [frame.this, frame.target.model().unwrap_or(frame.this)]
    }

    /// The two rolls on the table, each with the given stat of its model added.
    #[inline]
    pub fn scores(self, stats: [Stat; 2]) -> [Score; 2] {
        let models = self.opponents();
        let versus = Versus::new(models[0], Target::Model(models[1]));
        [0, 1].map(|at| self.state.rolls[at].score(self.stat_in(models[at], stats[at], versus)))
    }
}

impl Play<'_> {
    pub fn take_action(&mut self, now: Activation, target: Target) {
        let model = now.model;
        self.carry_on(Activation { acted: true, ..now });
        let frame = self.look().action_frame(model, target);
        let enemy = target.model().filter(|&other| self.state.enemies_of(model).contains(other));
        let rule = match (target, enemy) {
            (_, Some(_)) => "roll.opposed",
            (Target::Model(_), None) => "target.ally",
            _ => "resolve.no-model",
        };
        self.emit(Event::Acts { model, power: frame.ability, target, rule });
        if !self.begin(frame) {
            return;
        }
        self.pay(&frame, None);
        let Some(enemy) = enemy else { return self.resolve() };
        let versus = Versus::new(model, target);
        let dice = |model, best| if self.look().stat_in(model, best, versus) > 0 { 2 } else { 1 };
        let dice = [dice(model, Stat::BestSkill), dice(enemy, Stat::BestDefence)];
        self.roll_both([RollKind::Skill, RollKind::Defence], dice, Step::Compare);
    }

    /// Both players see both rolls before either answers; the active model's roll is answered first.
    #[inline]
    fn roll_both(&mut self, kinds: [RollKind; 2], dice: [usize; 2], next: Step) {
        let [model, enemy] = self.look().opponents();
        let first = self.roll(model, kinds[0], dice[0], false);
        let second = self.roll(enemy, kinds[1], dice[1], true);
        self.then([next]);
        self.raise(second);
        self.raise(first);
    }

    pub fn compare(&mut self) {
        let [skill, defence] = self.look().scores([Stat::Skill, Stat::Defence]);
        self.emit(Event::Opposed { skill, defence });
        match compare(skill, defence) {
            Ordering::Greater => self.hit(Outcome::Plain),
            Ordering::Equal => self.explode(),
            Ordering::Less => drop(self.state.frames.pop()),
        }
    }

    pub fn explode(&mut self) {
        self.roll_both([RollKind::Explosion; 2], [1, 1], Step::SettleExplosion);
    }

    pub fn settle_explosion(&mut self) {
        let [actor, target] = self.look().scores([Stat::Explosion; 2]);
        self.emit(Event::Explosion { actor, target });
        let result = compare(actor, target);
        if result == Ordering::Equal {
            return self.then([Step::Explode]);
        }
        self.gain_favor(self.state.active, 1, "explosion.favor");
        if result == Ordering::Greater {
            return self.hit(Outcome::Doubled);
        }
        let frame = self.state.frame_mut();
        (frame.outcome, frame.target) = (Outcome::Reflected, Target::Model(frame.this));
        self.resolve();
    }

    /// Abilities answer a hit once the Action has resolved.
    fn hit(&mut self, outcome: Outcome) {
        self.state.frame_mut().outcome = outcome;
        let ([model, enemy], frame) = (self.look().opponents(), *self.state.frame());
        self.raise(Cause::of(Moment::IsHit, enemy).during(&frame));
        self.raise(Cause::of(Moment::Hits, model).during(&frame));
        self.resolve();
    }
}
