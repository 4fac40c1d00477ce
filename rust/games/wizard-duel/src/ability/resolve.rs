//! Carrying out an ability, clause by clause.

use lanista_core::ability::{Amount, Op, Who};

use super::meaning::Detail;
use super::{Duration, Effect, Frame, Heading, RollKind, Spot, Stat, Words};
use crate::Play;
use crate::model::{Model, Models, Target};
use crate::state::{End, MAX_FRAMES, Status};
use crate::step::{Push, Question, Step};

/// The most abilities and Actions in one player turn. Only a loop needs more.
const MAX_BEGUN: u8 = 200;
/// More steps than one ability can add before another begins: a list of triggers for each Minion
/// removed, for a hit and for its Damage, the ability itself, and a question.
const STEPS_PER_ABILITY: usize = 14;

impl Play<'_> {
    /// Makes `frame` the innermost ability. If abilities are looping, caps the match instead.
    #[inline]
    #[must_use]
    pub fn begin(&mut self, frame: Frame) -> bool {
        let state = &mut *self.state;
        let has_room = state.begun < MAX_BEGUN
            && state.frames.len() < MAX_FRAMES
            && state.steps.room() >= STEPS_PER_ABILITY;
        if has_room {
            state.begun += 1;
            state.frames.push(frame);
        } else {
            self.end(End::Loop { ability: frame.ability });
        }
        has_room
    }

    /// Carries on with the innermost ability, until it is done or something must come between.
    pub fn resolve(&mut self) {
        let power = self.game.power(self.state.frame().ability);
        self.then([Step::Resolve]);
        let room = self.state.steps.room();
        // A clause that adds a step, or ends the match, changes the room.
        while self.state.steps.room() == room {
            let next = self.state.frame().next;
            if !self.state.harm.victims.is_empty() && !power.holds_damage[usize::from(next)] {
                self.land_harm();
            } else if let Some(clause) = power.ability.clauses.get(usize::from(next)) {
                self.clause(&clause.op);
            } else {
                self.state.frames.pop();
                self.state.steps.pop();
            }
        }
    }

    #[inline]
    fn clause(&mut self, op: &Op<Words>) {
        let frame = *self.state.frame();
        let scope = self.look().scope(&frame);
        let mut next = frame.next + 1;
        match op {
            Op::Unless(condition, to) => next = if condition.holds(&scope) { next } else { *to },
            Op::Jump(to) => next = *to,
            Op::May(otherwise) => self.then([Step::Ask(Question::May { otherwise: *otherwise })]),
            Op::Choose(group) => {
                let models = scope.living(group);
                self.state.frame_mut().chosen = None;
                if !models.is_empty() {
                    self.then([Step::Ask(Question::Choose(models))]);
                }
            }
            Op::Roll(amount) => {
                let Some(value) = self.evaluate(amount, RollKind::Effect) else { return };
                self.state.frame_mut().rolled = value as u8;
            }
            Op::Do(effect, duration) => {
                let models = effect.who().map(|who| scope.living(&who.group));
                if models != Some(Models::NONE) {
                    let Some(value) = self.value_of(effect) else { return };
                    let random = effect.who().is_some_and(|who| who.random);
                    let models = self.narrow(models.unwrap_or_default(), random);
                    self.effect(effect, models, value, *duration);
                }
            }
        }
        if let Some(frame) = self.state.frames.last_mut() {
            (frame.next, frame.dice_ready) = (next, false);
        }
    }

    #[inline]
    fn value_of(&mut self, effect: &Effect) -> Option<i32> {
        match effect {
            Effect::Status { stat: Stat::Lingering, amount, .. } => {
                Some(amount.without_dice(&self.look().scope(self.state.frame())))
            }
            Effect::Damage { amount, .. } => self.evaluate(amount, RollKind::Damage),
            _ => effect.amount().map_or(Some(0), |amount| self.evaluate(amount, RollKind::Effect)),
        }
    }

    /// `None` when its dice have just been rolled: abilities may answer them before the clause is
    /// tried again. Dice rolled in answer to a roll cannot be answered in turn.
    #[inline]
    fn evaluate(&mut self, amount: &Amount<Words>, kind: RollKind) -> Option<i32> {
        let frame = *self.state.frame();
        let dice = if amount.dice.is_empty() {
            0
        } else if self.game.power(frame.ability).answers_rolls {
            self.roll_at_once(frame.this, &amount.dice)
        } else {
            if !frame.dice_ready {
                self.state.frame_mut().dice_ready = true;
                self.roll_alone(frame.this, kind, amount.dice.len());
                return None;
            }
            self.state.rolls[0].sum(&amount.dice)
        };
        Some(amount.value(dice, &self.look().scope(&frame)))
    }

    #[inline]
    fn narrow(&mut self, models: Models, random: bool) -> Models {
        if !random || models.is_empty() {
            return models;
        }
        Models::of(models.iter().nth(self.table.pick(models.len())))
    }

    fn one_of(&mut self, who: &Who<Words>) -> Option<Model> {
        let models = self.look().scope(self.state.frame()).living(&who.group);
        self.narrow(models, who.random).first()
    }

    #[inline]
    fn effect(&mut self, effect: &Effect, models: Models, value: i32, duration: Option<Duration>) {
        let frame = *self.state.frame();
        match effect {
            Effect::Damage { splash, .. } => self.state.harm.add(models, value, *splash),
            Effect::Heal { .. } => models.iter().for_each(|model| self.heal(model, value)),
            Effect::Status { stat, detail, .. } => {
                let value = match detail {
                    Detail::Model(who) => self.one_of(who).map(|model| model as i8),
                    Detail::None | Detail::Tag(_) => Some(value.clamp(-99, 99) as i8),
                };
                let Some(value) = value else { return };
                let origin = self.game.power(frame.ability).origins[usize::from(frame.next)];
                for model in models.iter() {
                    let (turns, wait) = self.look().timing(
                        duration.unwrap_or(Duration::Lasting),
                        frame.side,
                        model,
                    );
                    self.give_status(model, Status { origin, stat: *stat, value, turns, wait });
                }
            }
            Effect::Untag { tag, .. } => {
                let game = self.game;
                models.iter().for_each(|model| {
                    self.end_statuses(model, |held| game.tag_of(held) == Some(tag))
                });
            }
            Effect::Summon(spot) if self.look().vacancy(frame.side).is_some() => {
                self.put(None, *spot)
            }
            Effect::Summon(_) => {}
            Effect::Place(_, spot) => self.put(models.first(), *spot),
            Effect::Remove(_) => self.remove(models & Models::MINIONS),
            Effect::Control(_) => {
                models.iter().for_each(|model| self.control(model, frame.mover_of(Some(model))))
            }
            Effect::GainFavor(_) => self.gain_favor(frame.side, value, "favor.pool"),
            Effect::DrainFavor(_) => self.change_favor(frame.side.other(), -value, "favor.pool"),
            Effect::Swap(_, other) => {
                if let Some((one, other)) = models.first().zip(self.one_of(other)) {
                    self.swap(one, other);
                }
            }
            Effect::Push { heading, if_blocked, .. } => {
                let toward = match heading {
                    Heading::Away => None,
                    Heading::YourEdge => self.state[frame.side].edge,
                    Heading::EnemyEdge => self.state[frame.side.other()].edge,
                };
                self.offer_push(Push {
                    models,
                    distance: value as u8,
                    toward,
                    if_blocked: *if_blocked,
                });
            }
            Effect::Shift { over, .. } => self.offer_shift(models, value as u8, *over),
            Effect::Reroll => self.then([Step::Ask(Question::Reroll)]),
            Effect::AdjustRoll(_) => self.adjust_roll(value),
        }
    }

    /// Places `model`, or with none summons a Minion, if there is an empty space for it.
    fn put(&mut self, model: Option<Model>, spot: Spot) {
        let frame = self.state.frame();
        let (around, within) = match (spot, frame.target) {
            (Spot::Near(within), _) => (self.state.at(frame.this), within),
            (Spot::Target, Target::Space(cell)) => (cell, 0),
            (Spot::Target, _) => return,
        };
        if !self.look().empty_within(around, within).is_empty() {
            self.then([Step::Ask(Question::Place { model, around, within: within as u8 })]);
        }
    }
}
