//! What an ability is worth, read from its clauses.

use lanista_core::ability::{Amount, Op};
use lanista_core::plane::INCH;

use super::{BOX, FATIGUE, FAVOR};
use crate::Look;
use crate::ability::{Effect, Frame, Moment, Price, Stat, Words};
use crate::model::{Fatigue, Model};
use crate::state::Mark;

/// How deep one ability is followed into another, or into its own choices.
const DEPTH: u8 = 3;

impl Look<'_> {
    fn cost_of_damage(self, model: Model, damage: i32) -> i32 {
        match i32::from(self.boxes_left(model)) {
            left if damage >= left => BOX * left + self.bounty(model),
            // The boxes of a model that is hardly hurt matter less.
            left if left - damage >= 8 => BOX * damage / 2,
            _ => BOX * damage,
        }
    }

    pub(super) fn cost_of(self, model: Model, price: Price) -> i32 {
        let fatigue = if self.state[model].fatigue.plus(price.fatigue) == Fatigue::Exhausted {
            2 * FATIGUE
        } else {
            FATIGUE
        };
        price.favor * self.price_of_favor(self.controller(model))
            + price.fatigue * fatigue
            + self.cost_of_damage(model, price.damage)
    }

    pub(super) fn worth_of_ability(self, model: Model, slot: u8, it: Option<Model>) -> i32 {
        let Some(power) = self.power_in(model, slot) else { return 0 };
        let frame = Frame { it, ..Frame::new(power, Some(model), self.controller(model)) };
        self.worth_of_rest(&frame, u8::MAX)
            - self.cost_of(model, self.game.power(power).price)
            - self.weariness()
    }

    pub(super) fn worth_of_tactic(self, number: u8, model: Option<Model>) -> i32 {
        let Ok(tactic) = self.tactic(number) else { return 0 };
        let (frame, price) =
            (self.tactic_frame(number, tactic, model), self.game.power(tactic.power).price);
        // Fatigue that is taken on while no enemy is near will have gone before it matters.
        let is_safe = |model| {
            self.enemies(model)
                .iter()
                .all(|enemy| !self.is_within(model, enemy, self.mov(enemy) + 2 * INCH))
        };
        let own = model.map_or(0, |model| {
            self.cost_of(model, Price { favor: 0, ..price })
                / if price.fatigue > 0 && is_safe(model) { 2 } else { 1 }
        });
        self.worth_of_rest(&frame, u8::MAX)
            - own
            - price.favor * self.price_of_favor(frame.side)
            - self.weariness()
    }

    /// It grows as a turn drags on, so that a free ability is not used for ever.
    fn weariness(self) -> i32 {
        BOX * (i32::from(self.state.work.turn.decisions) - 60).max(0)
    }

    /// Of the clauses from the frame's next up to `end`, to its side.
    pub(super) fn worth_of_rest(self, frame: &Frame, end: u8) -> i32 {
        self.walk(*frame, end, DEPTH)
    }

    fn walk(self, mut frame: Frame, end: u8, depth: u8) -> i32 {
        let (clauses, mut sum) = (&self.game.power(frame.ability).ability.clauses, 0);
        while let Some(clause) = clauses.get(usize::from(frame.next)).filter(|_| frame.next < end) {
            frame.next += 1;
            let scope = self.scope(&frame);
            let mean = |amount: &Amount<Words>| {
                amount
                    .value(amount.dice.iter().map(|&sides| i32::from(sides + 1) / 2).sum(), &scope)
            };
            match &clause.op {
                Op::Unless(condition, _) if condition.holds(&scope) => {}
                Op::Unless(_, to) | Op::Jump(to) => frame.next = *to,
                Op::May(_) => {}
                Op::Roll(amount) => frame.rolled = mean(amount) as u8,
                Op::Choose(_) => {
                    let choices = self.choices(&frame).iter().filter(|_| depth > 0);
                    return sum
                        + choices
                            .map(|model| {
                                self.walk(Frame { chosen: Some(model), ..frame }, end, depth - 1)
                            })
                            .max()
                            .unwrap_or(0);
                }
                Op::Do(effect, _) => {
                    sum +=
                        self.worth_of_effect(&frame, effect, effect.amount().map_or(0, mean), depth)
                }
            }
        }
        sum
    }

    fn worth_of_effect(self, frame: &Frame, effect: &Effect, value: i32, depth: u8) -> i32 {
        let Some(who) = effect.who() else {
            return match effect {
                Effect::Earn { .. } => value * self.price_of_favor(frame.side),
                Effect::Drain(_) => value.min(self.state[!frame.side].favor.into()) * FAVOR,
                _ => value * BOX * 3 / 2,
            };
        };
        let models = self.reached_by(frame, effect);
        let sum: i32 =
            models.iter().map(|model| self.worth_to(frame, effect, model, value, depth)).sum();
        if who.random { sum / i32::from(models.len().max(1)) } else { sum }
    }

    /// To the frame's side, of an effect on one model.
    fn worth_to(self, frame: &Frame, effect: &Effect, model: Model, value: i32, depth: u8) -> i32 {
        let (figure, sign) = (
            &self.state[model],
            model.owner().map_or(0, |side| if side == frame.side { 1 } else { -1 }),
        );
        let is_fighting =
            || self.enemies(model).iter().any(|enemy| self.is_within(model, enemy, 2 * INCH));
        let has = |mark| {
            self.state.statuses.iter().any(|status| status.model == model && status.mark == mark)
        };
        match *effect {
            Effect::Modify { stat, .. }
                if has(Mark::Stat(stat)) || !is_fighting() && stat != Stat::Mov =>
            {
                0
            }
            Effect::Modify { stat, .. } => {
                let is_bad = matches!(
                    stat,
                    Stat::FavorTax
                        | Stat::ReactionTax
                        | Stat::NoFavor
                        | Stat::NoReactions
                        | Stat::NoFriendSuccess
                );
                let unit = match stat {
                    Stat::Mov => BOX / 5,
                    Stat::Atk | Stat::Def | Stat::AttackRerolls | Stat::DefenseRerolls => {
                        BOX * 2 / 3
                    }
                    _ => BOX * 5 / 4,
                };
                sign * value * if is_bad { -unit } else { unit }
            }
            Effect::Status { name, gained: true, .. }
                if !name.is_some_and(|name| has(Mark::Named(name))) =>
            {
                BOX
            }
            Effect::Damage(..) => -sign * self.cost_of_damage(model, value),
            Effect::Heal(..) => sign * BOX * value.min(figure.marked.into()),
            Effect::Fatigue(..) => {
                sign * FATIGUE * (figure.fatigue as i32 - figure.fatigue.plus(value) as i32)
            }
            Effect::Push { .. }
            | Effect::Shift { .. }
            | Effect::Displace(_)
            | Effect::Place { .. }
                if sign < 0 =>
            {
                BOX / 2 + self.peril(model, figure.at)
            }
            Effect::Place { .. }
            | Effect::Reposition(_)
            | Effect::Move { .. }
            | Effect::MoveAction(_) => {
                let is_idle = self
                    .enemies(model)
                    .iter()
                    .all(|enemy| !self.is_within(model, enemy, self.mov(model) + INCH));
                self.peril(model, figure.at) + if is_idle { BOX * 3 / 5 } else { BOX / 5 }
            }
            Effect::Attack { ref by, net, .. } => {
                let attacker = self
                    .scope(frame)
                    .in_play(by)
                    .first()
                    .filter(|&by| self.targets(by).contains(model));
                let worth = |by| {
                    net.map_or_else(
                        || self.worth_of_attack(by, self.state[by].at, model),
                        |net| -sign * BOX * (i32::from(net) + 1 - self.arm(model)),
                    )
                };
                attacker.map_or(0, worth)
            }
            Effect::Incite(_) => {
                2 * BOX * i32::from(!self.in_range_of(model, self.friends(!frame.side)).is_empty())
            }
            Effect::GoWild(_) => self.prey(model).first().map_or(0, |prey| {
                if prey.owner() == Some(frame.side) { -2 * BOX } else { 2 * BOX }
            }),
            Effect::FireSkull(_) if depth > 0 => {
                let skulls = self
                    .slots_for(model, Moment::Skull)
                    .filter_map(|slot| self.power_in(model, slot));
                sign * skulls
                    .map(|power| {
                        self.walk(
                            Frame::new(power, Some(model), self.controller(model)),
                            u8::MAX,
                            depth - 1,
                        )
                    })
                    .sum::<i32>()
            }
            _ => 0,
        }
    }
}
