//! Carrying an ability out, clause by clause.

use lanista_core::ability::Op;
use lanista_core::call;

use super::meaning::{Amount, Group, Who};
use super::{Effect, Frame, Script};
use crate::rules::Roll;
use crate::step::{Question, Step};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// Whom `choose` offers: a foe only if the holder may target it.
    pub fn choices(self, frame: &Frame, group: &Group) -> Units {
        let members = self.scope(frame).members(group);
        members.such_that(|unit| !self.state.stands(unit) || self.may_target(frame.holder, unit))
    }

    /// Those on offer at the `choose` where the frame stands.
    pub fn choices_at(self, frame: &Frame) -> Units {
        match &self.library()[frame.ability].script.clauses[usize::from(frame.clause)].op {
            Op::Choose(group) => self.choices(frame, group),
            _ => Units::NONE,
        }
    }
}

impl Play<'_> {
    pub fn amount(&mut self, amount: &Amount, frame: &Frame) -> i32 {
        let dice = amount
            .dice
            .iter()
            .map(|&sides| {
                call!(self.table, 1, "an ability of {}", frame.holder);
                i32::from(self.die(frame.holder, Roll::Amount, sides))
            })
            .sum();
        amount.value(dice, &self.look().scope(frame))
    }

    pub(super) fn pick_out(&mut self, who: &Who, frame: &Frame) -> Units {
        let members = self.look().scope(frame).members(&who.group);
        if who.random { self.one_at_random(members) } else { members }
    }

    pub fn one_at_random(&mut self, units: Units) -> Units {
        if units.is_empty() {
            units
        } else {
            Units::of(units.iter().nth(self.table.pick(units.len())))
        }
    }

    /// Follows a clause that asks nobody and does nothing, and returns the next one's place.
    fn branch(&mut self, op: &Op<super::Words>, frame: &mut Frame) -> u8 {
        match op {
            Op::Unless(proviso, to) if !proviso.holds(&self.look().scope(frame)) => return *to,
            Op::Jump(to) => return *to,
            Op::Roll(amount) => frame.rolled = self.amount(amount, frame) as u8,
            _ => {}
        }
        frame.clause + 1
    }

    /// Carries out a weapon's line or a spell's attack, which only shapes the attack being made.
    pub fn follow_line(&mut self, line: &Script, mut frame: Frame) {
        while let Some(clause) = line.clauses.get(usize::from(frame.clause)) {
            if let Op::Do(effect, _) = &clause.op {
                let amount = effect.amount().map_or(0, |amount| self.amount(amount, &frame)) as u8;
                match effect {
                    Effect::Inflict(condition, _) => self.blow_mut().add(*condition, amount),
                    Effect::Shape(shaping) => self.shape(shaping, amount, &frame),
                    _ => {}
                }
            }
            frame.clause = self.branch(&clause.op, &mut frame);
        }
    }

    pub fn resolve(&mut self, mut frame: Frame) {
        let clauses = &self.library()[frame.ability].script.clauses;
        while let Some(clause) = clauses.get(usize::from(frame.clause)) {
            let (effect, duration) = match &clause.op {
                Op::Do(effect, duration) => (effect, duration.as_ref()),
                Op::May(to) => {
                    if self.look().is_possible(&frame, usize::from(frame.clause) + 1) {
                        return self.ask(Question::May(frame));
                    }
                    frame.clause = *to;
                    continue;
                }
                Op::Choose(group) if self.look().choices(&frame, group).is_empty() => {
                    return self.answer_choose(frame, None);
                }
                Op::Choose(_) => return self.ask(Question::Choose(frame)),
                op => {
                    frame.clause = self.branch(op, &mut frame);
                    continue;
                }
            };
            if frame.rest.is_empty() {
                frame.amount =
                    effect.amount().map_or(0, |amount| self.amount(amount, &frame)) as i8;
                frame.rest =
                    effect.who().map_or(frame.holder.into(), |who| self.pick_out(who, &frame));
            }
            let unit = self.state.bookwise(frame.rest);
            frame.rest -= Units::of(unit);
            frame.clause += u8::from(frame.rest.is_empty());
            match (effect, unit) {
                (_, None) => {}
                (Effect::TestWill(_), Some(unit)) => {
                    frame.passed = self.will_save(
                        unit,
                        self.library().card_of(frame.ability).spell.is_some(),
                        false,
                    );
                }
                (Effect::Shape(shaping), _) => self.shape(shaping, frame.amount as u8, &frame),
                (_, Some(unit)) => {
                    // Whatever the effect sets off comes before the rest of the ability.
                    if usize::from(frame.clause) < clauses.len() {
                        self.then([Step::Resolve(frame)]);
                    }
                    return self.carry_out(effect, duration, &frame, unit);
                }
            }
        }
    }

    pub fn answer_may(&mut self, frame: Frame, accepted: bool) {
        let clause =
            match self.library()[frame.ability].script.clauses[usize::from(frame.clause)].op {
                Op::May(to) if !accepted => to,
                _ => frame.clause + 1,
            };
        self.resolve(Frame { clause, ..frame });
    }

    pub fn answer_choose(&mut self, frame: Frame, chosen: Option<Unit>) {
        self.resolve(Frame { chosen, earlier: frame.chosen, clause: frame.clause + 1, ..frame });
    }
}
