//! Carrying out an ability, clause by clause and model by model.

use lanista_core::ability::{Amount, Op};
use lanista_core::call;
use lanista_core::plane::INCH;

use super::{Effect, Frame, Moment, Span, Stat, Until, Words};
use crate::event::Event;
use crate::model::{Model, Models};
use crate::rules::{AttackKind, Errand};
use crate::state::{End, Mark, Status};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// What the log cites for an effect that no rule of the book describes.
const CARD: &str = "card.parts";

impl Look<'_> {
    /// Those on offer for the `choose` that the frame has just passed.
    pub fn choices(self, frame: &Frame) -> Models {
        let power = self.game.power(frame.ability);
        let Some(Op::Choose(group)) =
            power.ability.clauses.get(usize::from(frame.next).wrapping_sub(1)).map(|it| &it.op)
        else {
            return Models::NONE;
        };
        let used_up = frame
            .tactic
            .map_or(Models::NONE, |tactic| self.state.work.turn.affected[usize::from(tactic)]);
        self.scope(frame).in_play(group) - (used_up & frame.side.models())
    }

    /// Whom an effect is for. One that moves or tires a mounted pair reaches it once (`pair.one-body`).
    pub fn reached_by(self, frame: &Frame, effect: &Effect) -> Models {
        let models = effect.who().map_or(Models::NONE, |who| self.scope(frame).in_play(&who.group));
        match effect {
            Effect::Fatigue(..)
            | Effect::Reposition(_)
            | Effect::Move { .. }
            | Effect::MoveAction(_)
            | Effect::Displace(_) => models.iter().map(|model| self.state.body(model)).collect(),
            Effect::Push { .. } | Effect::Place { .. } => {
                models
                    - (models & self.state.mounted)
                        .such_that(|rider| models.contains(self.state.body(rider)))
            }
            _ => models,
        }
    }
}

impl Play<'_> {
    /// Does the next thing in the innermost ability.
    pub fn resolve(&mut self) {
        let frame = *self.state.frame();
        let (power, targets) = (self.game.power(frame.ability), frame.targets & self.state.in_play);
        if let Some(first) = targets.first() {
            self.then([Step::Resolve]);
            self.state.frame_mut().targets = targets;
            // `school.maniple`
            let is_ordered = matches!(
                power.effect_before(frame.next),
                Some(Effect::Reposition(_) | Effect::Move { .. } | Effect::MoveAction(_))
            );
            if is_ordered { self.ask(Question::Next) } else { self.reach(first) }
        } else if let Some(clause) = power.ability.clauses.get(usize::from(frame.next)) {
            self.then([Step::Resolve]);
            *self.state.frame_mut() = Frame { next: frame.next + 1, targets, ..frame };
            self.clause(&clause.op);
        } else {
            self.state.work.frames.pop();
            match self.state.work.attacks.last_mut() {
                Some(attack) => attack.pushed |= frame.pushed,
                None => self.wake_hazards(frame.pushed, frame.this, None),
            }
        }
    }

    fn clause(&mut self, op: &Op<Words>) {
        let (look, frame) = (self.look(), *self.state.frame());
        match op {
            Op::Unless(condition, _) if condition.holds(&look.scope(&frame)) => {}
            Op::Unless(_, to) | Op::Jump(to) => self.state.frame_mut().next = *to,
            Op::May(otherwise) => self.ask(Question::May { otherwise: *otherwise }),
            Op::Choose(_) if look.choices(&frame).is_empty() => {
                self.state.frame_mut().chosen = None
            }
            Op::Choose(_) => self.ask(Question::Choose),
            Op::Roll(amount) => self.state.frame_mut().rolled = self.work_out(amount) as u8,
            Op::Do(effect, _) => {
                let mut targets = look.reached_by(&frame, effect);
                match effect.who() {
                    Some(_) if targets.is_empty() => return,
                    Some(who) if who.random => {
                        targets = Models::of(targets.iter().nth(self.table.pick(targets.len())))
                    }
                    _ => {}
                }
                let value = effect.amount().map_or(0, |amount| self.work_out(amount));
                *self.state.frame_mut() = Frame { targets, value: value as i8, ..frame };
                self.affect_the_match(&frame, effect, value);
            }
        }
    }

    fn work_out(&mut self, amount: &Amount<Words>) -> i32 {
        call!(self.table, amount.dice.len(), "an ability");
        // `term.d3`
        let roll = |&sides: &u8| i32::from(self.table.die(6).div_ceil(6 / sides));
        let dice = amount.dice.iter().map(roll).sum();
        if !amount.dice.is_empty() {
            self.emit(Event::AbilityRoll(dice));
        }
        amount.value(dice, &self.look().scope(self.state.frame()))
    }

    pub fn choose(&mut self, model: Model) {
        let frame = self.state.frame_mut();
        frame.chosen = Some(model);
        let Frame { ability, tactic, side, .. } = *frame;
        if let Some(tactic) = tactic
            .filter(|_| self.game.power(ability).once_per_model && model.owner() == Some(side))
        {
            self.state.work.turn.affected[usize::from(tactic)] |= model;
        }
    }

    /// The effects that are for no model.
    fn affect_the_match(&mut self, frame: &Frame, effect: &Effect, value: i32) {
        match (effect, self.state.work.attacks.last_mut()) {
            (Effect::Earn { by_model, .. }, _) => {
                self.earn(frame.side, value, frame.this.filter(|_| *by_model), CARD)
            }
            (Effect::Drain(_), _) => self.change_pool(!frame.side, -value, CARD),
            (Effect::AddSuccesses(_), Some(attack)) if attack.is_won => attack.net += value,
            (Effect::AddDamage(_), Some(attack)) => attack.damage += value,
            _ => {}
        }
    }

    /// Carries out the last clause on one of its targets.
    pub fn reach(&mut self, model: Model) {
        self.state.frame_mut().targets -= model;
        let frame = *self.state.frame();
        let (power, value, side) =
            (self.game.power(frame.ability), i32::from(frame.value), frame.side);
        let Some(Op::Do(effect, span)) =
            power.ability.clauses.get(usize::from(frame.next).wrapping_sub(1)).map(|it| &it.op)
        else {
            return;
        };
        let until = span.unwrap_or(Span::Match).for_side(side);
        let this = frame.this.filter(|&this| self.state.in_play.contains(this));
        // What pushes or is measured from may have been removed. It is taken where it last stood.
        let source = frame.this.filter(|&this| self.state.body(this) != self.state.body(model));
        let other =
            effect.other().and_then(|group| self.look().scope(&frame).members(group).first());
        let walk = |errand| Step::Walk { model, chooser: side, errand };
        match effect {
            Effect::Modify { stat, .. } => self.give_status(model, Mark::Stat(*stat), value, until),
            &Effect::Status { name: Some(name), gained: true, .. } => {
                self.give_status(model, Mark::Named(name), 1, until)
            }
            Effect::Status { name, .. } => self
                .state
                .statuses
                .retain(|it| it.model != model || Some(it.mark) != name.map(Mark::Named)),
            Effect::Damage(..) => self.wound(
                model,
                value,
                frame.this.map(|this| (this, side)),
                "tree.armor-only-tree",
            ),
            Effect::Heal(..) => self.heal(model, value),
            Effect::Fatigue(..) => self.tire(
                model,
                value,
                if value < 0 { "fatigue.exhausted-recovery" } else { "fatigue.levels" },
            ),
            Effect::Push { pulls, .. } => source
                .into_iter()
                .for_each(|by| self.push_by_ability(by, side, model, value as u8, *pulls)),
            Effect::Shift { toward, .. } => {
                source.into_iter().for_each(|by| self.shift(by, model, value * INCH, *toward))
            }
            Effect::Reposition(_) => self.then([walk(Errand::Reposition)]),
            Effect::Move { heading: None, .. } => {
                self.then([walk(Errand::Effect { inches: value as u8, heading: None })])
            }
            Effect::Move { heading: Some((toward, _)), .. } => {
                if let Some(other) = other.filter(|&other| self.state.body(other) != model) {
                    self.then([walk(Errand::Effect {
                        inches: value as u8,
                        heading: Some((*toward, other)),
                    })]);
                }
            }
            Effect::MoveAction(_) => self.grant_move_action(model, side),
            Effect::Displace(_) => {
                this.and(source).into_iter().for_each(|by| self.displace_by_ability(by, model))
            }
            Effect::Place { .. } => {
                other.into_iter().for_each(|of| self.place_by_ability(model, side, of, value as u8))
            }
            Effect::Attack { net, .. } => {
                if let Some(by) = other.filter(|&by| self.look().targets(by).contains(model)) {
                    self.declare_attack(by, model, AttackKind::Free, *net);
                }
            }
            Effect::Incite(_) => self.incite(model, side),
            Effect::GoWild(_) => self.then([Step::Wild(model)]),
            Effect::FireSkull(_) => self.fire(Moment::Skull, model),
            Effect::Bargain { .. }
            | Effect::Earn { .. }
            | Effect::Drain(_)
            | Effect::AddSuccesses(_)
            | Effect::AddDamage(_) => {}
        }
    }

    fn give_status(&mut self, model: Model, mark: Mark, value: i32, until: Until) {
        let statuses = &mut self.state.statuses;
        match statuses.iter_mut().find(|it| (it.model, it.mark, it.until) == (model, mark, until)) {
            _ if value == 0 => return,
            Some(status) => status.value = (i32::from(status.value) + value).clamp(-99, 99) as i8,
            None => {
                if statuses.try_push(Status { model, mark, value: value as i8, until }).is_some() {
                    return self.finish(End::Looping);
                }
                // In the order in which a position lists them.
                let last = statuses.len() - 1;
                let place = statuses[..last].partition_point(|status| status.model <= model);
                statuses[place..].rotate_right(1);
            }
        }
        self.emit(Event::Status { model, mark, value, until });
    }

    /// Ends the statuses that last until then, and those that last less long.
    #[inline]
    pub fn expire(&mut self, until: Until) {
        let ends = |status: &Status| {
            status.until == until
                || until == Until::Turn && matches!(status.until, Until::Attack | Until::Activation)
        };
        let spared = self
            .state
            .statuses
            .iter()
            .any(|status| ends(status) && status.mark == Mark::Stat(Stat::Lingers));
        self.state.statuses.retain(|status| !ends(status));
        // An attack is part of something that ends with the same check.
        if spared && until != Until::Attack {
            self.then([Step::CheckEnd]);
        }
    }
}
