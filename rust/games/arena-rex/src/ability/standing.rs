//! A model's abilities, and its stats as they leave them. Nothing is stored: all is worked out on read.

use lanista_core::ability::Op;
use lanista_core::plane::INCH;

use super::{Effect, Frame, Hooks, PowerId, Price, Stat};
use crate::content::{Kind, Ludus, LudusId, MAX_OWN_ABILITIES};
use crate::model::{Model, Models, Side};
use crate::rules::Reaction;
use crate::state::Mark;
use crate::{ArenaRex, Look};

impl ArenaRex {
    #[inline]
    pub fn ludus(&self, id: LudusId) -> &Ludus {
        &self.library.ludi[usize::from(id.0)]
    }
}

impl<'a> Look<'a> {
    #[inline]
    pub fn benefits(self, side: Side) -> Option<&'a Ludus> {
        self.state[side].benefits.map(|id| self.game.ludus(id))
    }

    /// Each ability that it has now, with its slot.
    #[inline]
    pub fn powers(self, model: Model) -> impl Iterator<Item = (u8, PowerId)> + 'a {
        let (card, benefits) =
            (self.card(model), model.owner().and_then(|side| self.state[side].benefits));
        let is_member = card.kind == Kind::Gladiator && card.ludus == benefits;
        let passives = benefits.map_or(&[][..], |id| &self.game.ludus(id).passives);
        let given =
            (MAX_OWN_ABILITIES as u8..).zip(passives).filter(move |(_, it)| it.1 || is_member);
        (0..)
            .zip(self.stage(model).powers.iter().copied())
            .chain(given.map(|(slot, it)| (slot, it.0)))
    }

    pub fn power_in(self, model: Model, slot: u8) -> Option<PowerId> {
        self.powers(model).find(|it| it.0 == slot).map(|it| it.1)
    }

    pub fn hooks_of(self, model: Model) -> Hooks {
        self.powers(model)
            .fold(Hooks::default(), |all, (_, power)| all | self.game.power(power).hooks)
    }

    /// Takes in all of [`Look::hooks_of`], and is quicker.
    #[inline]
    pub(super) fn rough_hooks_of(self, model: Model) -> Hooks {
        let given = model.owner().and_then(|side| self.benefits(side)).map(|ludus| ludus.hooks);
        self.stage(model).hooks | given.unwrap_or_default()
    }

    /// What [`crate::state::State::hooks`] must be, for the models and statuses that there are.
    pub fn all_hooks(self) -> Hooks {
        let stages = self
            .state
            .carded
            .iter()
            .flat_map(|model| &self.card(model).stages)
            .map(|stage| stage.hooks);
        let passives =
            Side::BOTH.into_iter().filter_map(|side| self.benefits(side)).map(|ludus| ludus.hooks);
        let tactics = Side::BOTH
            .into_iter()
            .flat_map(|side| self.tactics(side))
            .map(|it| self.game.power(it.power).hooks);
        let statuses = self.state.statuses.iter().map(|status| match status.mark {
            Mark::Stat(stat) => Hooks { stats: stat.bit(), ..Hooks::default() },
            Mark::Named(_) => Hooks::default(),
        });
        stages
            .chain(passives)
            .chain(tactics)
            .chain(statuses)
            .fold(Hooks::default(), |all, hooks| all | hooks)
    }

    /// Calls `visit` with each standing effect on a stat of the model, and its amount.
    fn each_standing(self, model: Model, stat: Stat, mut visit: impl FnMut(&Effect, i32)) {
        let others = if self.state.hooks.auras & stat.bit() == 0 {
            Models::NONE
        } else {
            self.state.in_play
        };
        for holder in (others | Models::only(model)).iter() {
            let mask = |hooks: Hooks| {
                (if holder == model { hooks.standing } else { hooks.auras }) & stat.bit() != 0
            };
            if !mask(self.rough_hooks_of(holder)) {
                continue;
            }
            for (_, id) in self.powers(holder).filter(|it| mask(self.game.power(it.1).hooks)) {
                let (ability, frame) = (
                    &self.game.power(id).ability,
                    Frame::new(id, Some(holder), self.controller(holder)),
                );
                let scope = self.scope(&frame);
                if ability.condition.as_ref().is_some_and(|condition| !condition.holds(&scope)) {
                    continue;
                }
                let mut next = 0;
                while let Some(clause) = ability.clauses.get(next) {
                    next += 1;
                    match &clause.op {
                        Op::Unless(condition, _) if condition.holds(&scope) => {}
                        Op::Unless(_, to) | Op::Jump(to) => next = usize::from(*to),
                        Op::Do(effect, _)
                            if effect.stat() == Some(stat)
                                && effect.who().is_some_and(|who| {
                                    scope.members(&who.group).contains(model)
                                }) =>
                        {
                            visit(
                                effect,
                                effect.amount().map_or(0, |amount| amount.value(0, &scope)),
                            );
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// What abilities add to a stat.
    #[inline]
    pub fn bonus(self, model: Model, stat: Stat) -> i32 {
        if self.state.hooks.stats & stat.bit() == 0 { 0 } else { self.sum_of(model, stat) }
    }

    fn sum_of(self, model: Model, stat: Stat) -> i32 {
        let held = self
            .state
            .statuses
            .iter()
            .filter(|it| it.model == model && it.mark == Mark::Stat(stat));
        let mut sum: i32 = held.map(|status| i32::from(status.value)).sum();
        self.each_standing(model, stat, |_, amount| sum += amount);
        sum.clamp(-99, 99)
    }

    #[inline]
    pub fn has(self, model: Model, stat: Stat) -> bool {
        self.bonus(model, stat) > 0
    }

    /// The lowest other price that it has for a reaction, or for any when it is not Ready.
    #[inline]
    pub fn bargain(self, model: Model, wanted: Option<Reaction>) -> Option<Price> {
        let mut best: Option<Price> = None;
        if self.state.hooks.stats & Stat::Bargain.bit() != 0 {
            self.each_standing(model, Stat::Bargain, |effect, _| match effect {
                Effect::Bargain { reaction, price, .. } if *reaction == wanted => {
                    best = best
                        .into_iter()
                        .chain([*price])
                        .min_by_key(|price| (price.favor, price.damage));
                }
                _ => {}
            });
        }
        best
    }

    /// As a length (`mount.mov`).
    #[inline]
    pub fn mov(self, model: Model) -> i32 {
        let body = self.state.body(model);
        (self.stage(body).mov + self.bonus(body, Stat::Mov)).max(0) * INCH
    }

    pub fn atk(self, model: Model) -> i32 {
        (self.stage(model).atk + self.bonus(model, Stat::Atk)).clamp(0, 99)
    }

    pub fn def(self, model: Model) -> i32 {
        (self.stage(model).def + self.bonus(model, Stat::Def)).clamp(0, 99)
    }

    pub fn arm(self, model: Model) -> i32 {
        (self.stage(model).arm + self.bonus(model, Stat::Arm)).max(0)
    }

    /// `combat.range`
    #[inline]
    pub fn range(self, model: Model) -> i32 {
        (self.stage(model).range + self.bonus(model, Stat::Range) * INCH).max(0)
    }
}
