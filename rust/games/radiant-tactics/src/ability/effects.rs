//! Each effect, handed to the rule that carries it out.

use super::meaning::{Buffs, Duration, Shaping, With};
use super::{Effect, Frame, Gift, Moment, Source};
use crate::figure::Items;
use crate::sequence::Cause;
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::{Condition, SpellType};
use crate::unit::{Unit, Units};
use crate::work::Task;
use crate::{Look, Play};

impl Look<'_> {
    /// Whether an effect could do anything. One that cannot is not offered.
    pub(super) fn can_do(self, effect: &Effect, frame: &Frame) -> bool {
        let (holder, sequence) = (frame.holder, self.state.sequences.last());
        let blow = sequence.and_then(|sequence| sequence.blow.as_ref());
        let members = effect.who().map(|who| self.scope(frame).members(&who.group));
        let any =
            |test: &dyn Fn(Unit) -> bool| members.is_some_and(|members| members.iter().any(test));
        match effect {
            Effect::Shape(Shaping::Splash) => blow.is_some_and(|blow| !blow.bystander),
            Effect::Reinforce => self.next_reserve(holder.side()).is_some(),
            Effect::Shape(
                Shaping::Replace(old, _) | Shaping::Add(old, _) | Shaping::Spread(old, _),
            ) => blow.is_some_and(|blow| blow.stacks(*old) > 0),
            Effect::Inflict(..) => blow.is_some_and(|blow| self.state.stands(blow.victim)),
            Effect::AttackAgain { two_handed } => self.can_attack_again(holder, *two_handed),
            Effect::Attack(_, with) => {
                any(&|unit| !self.extra_weapons(frame, holder, unit, *with).is_empty())
            }
            Effect::Counterattack => self.can_counter_again(holder),
            Effect::MayCharge(..) => any(&|unit| self.can_charge_freely(unit)),
            Effect::Vault => self.vault_tile(holder).is_some(),
            Effect::Echo => sequence.is_some_and(|it| it.made > 0 && it.cause != Cause::Echo),
            Effect::Equip { biome } => !self.equippable(holder, *biome).is_empty(),
            Effect::Retreat(_) => {
                !self.works_of(holder).any(|work| matches!(work.task, Task::Egress { .. }))
            }
            // A grenade's first clause may find nobody beside its target, and its second still does.
            Effect::InflictOn(..) => true,
            _ => members.is_none_or(|members| !members.is_empty()),
        }
    }

    /// The weapons with which `unit` could make a triggered attack.
    fn extra_weapons(self, frame: &Frame, unit: Unit, target: Unit, with: With) -> Items {
        if !self.can_chain(unit) || unit == target {
            return Items::NONE;
        }
        match (with, frame.source) {
            (With::This, Source::Weapon(item, _)) => {
                self.weapons_against(unit, target) & item.into()
            }
            _ => self.weapons_against(unit, target),
        }
    }
}

impl Play<'_> {
    /// `unit` is one of those that the effect is for, or else the holder.
    pub(super) fn carry_out(
        &mut self,
        effect: &Effect,
        duration: Option<&Duration>,
        frame: &Frame,
        unit: Unit,
    ) {
        let (holder, library) = (frame.holder, self.library());
        let (amount, count) = (i32::from(frame.amount), frame.amount.max(0) as u8);
        match effect {
            Effect::Modify(_, stat, value) => {
                let value = self.look().value_of(value, amount, frame);
                self.give(frame, unit, Gift::Stat(*stat), value, duration);
            }
            Effect::Boon(..) => self.give_boon(frame, unit, duration),
            Effect::FieldBoon => self.give(frame, holder, Gift::Field, 1, duration),
            Effect::LoseBoon(_) => self.change_boon(unit, frame, |status| status.potency.locked),
            Effect::SpendBoon(_) => self.change_boon(holder, frame, |status| {
                status.value -= amount;
                status.value > 0
            }),

            Effect::Inflict(condition, _) => {
                let stacks = self.magnified(frame, *condition, count);
                match library[frame.ability].moment() {
                    Some(moment) if moment.is_before_saves() => {
                        self.blow_mut().add(*condition, stacks)
                    }
                    moment => self.add_rider(*condition, stacks, moment != Some(Moment::Hits)),
                }
            }
            Effect::LowerEither(either, _) if count > 0 => {
                self.ask(Question::Lower { unit: holder, either: *either, by: count });
            }
            Effect::InflictOn(_, condition, _, saved) if count > 0 => {
                let stacks = self.magnified(frame, *condition, count);
                if *saved && !library[*condition].saves.is_empty() {
                    self.threaten(holder, unit, *condition, stacks);
                } else {
                    self.afflict(Some(holder), unit, *condition, stacks);
                }
            }
            Effect::Lose(_, condition, stacks) => {
                self.shed(
                    unit,
                    *condition,
                    if stacks.is_some() { count } else { u8::MAX },
                    condition.rule(),
                );
            }
            Effect::LoseFocus(..) => {
                self.state[unit].focus = self.state[unit].focus.saturating_sub(count)
            }

            Effect::AddAttacks(_) => {
                self.state.sequence_mut().added = self.state.sequence().added.saturating_add(count)
            }
            Effect::OneAttack => self.state.sequence_mut().single = true,
            Effect::AttackAgain { two_handed } => self.attack_again(holder, *two_handed),
            Effect::Attack(_, with) => {
                let weapons = self.look().extra_weapons(frame, holder, unit, *with);
                if *with == With::Every {
                    self.attack_with_all(holder, unit, weapons);
                } else {
                    self.offer_attack(holder, unit, weapons, Cause::Extra, false);
                }
            }
            Effect::MayShoot(_) => {
                if let Some(target) = frame.target {
                    let weapons = self.look().extra_weapons(frame, unit, target, With::Any);
                    self.offer_attack(
                        unit,
                        target,
                        weapons - self.kit(unit).melee,
                        Cause::Extra,
                        true,
                    );
                }
            }
            Effect::Counterattack => self.counter_again(holder),
            Effect::GoOn(style) => self.go_on_in_style(frame, library.style_named(style)),
            Effect::Echo => self.echo(holder),
            Effect::MayCharge(_, or_dash) => self.grant_charge(unit, *or_dash),
            Effect::FailCharge => self.state.sequence_mut().fails = true,
            Effect::Leap => self.state.sequence_mut().leaps = true,
            Effect::Shove(_) => self.shove(holder, unit),
            Effect::MayStep(_) if self.state.stands(unit) => self.ask(Question::Step(unit)),
            Effect::Vault => self.vault(holder),
            Effect::Exchange(_) => self.exchange(holder, unit),
            Effect::RegainMovement if self.state.activation_of(holder).is_some() => {
                self.state[holder].movement = self.look().stride(holder);
            }
            Effect::StandStill => self.stand_still(holder),
            Effect::Hide(_) => self.hide(holder, count),

            Effect::CancelSpell => self.state.sequence_mut().warded = true,
            Effect::LockSlot => self.lock_slot(holder),
            Effect::TurnSpell(_) => self.state.sequence_mut().victims |= unit,
            Effect::Burst(spell) => self.burst(holder, library.spell_named(spell)),
            Effect::Rain(spell) => self.rain(holder, library.spell_named(spell)),
            Effect::Equip { biome } => self.offer_spells(holder, *biome),
            Effect::Surge => self.surge(holder),
            Effect::Precast(buffs) => {
                let among = self.look().buffs(holder, *buffs == Buffs::Blessing);
                match buffs {
                    _ if among.is_empty() => {}
                    Buffs::Every => self.then([Step::Precast { unit: holder, rest: among }]),
                    _ => self.ask(Question::Precast {
                        unit: holder,
                        among,
                        squad: *buffs == Buffs::Blessing,
                    }),
                }
            }
            Effect::Raise(_) => {
                self.offer_to_raise(holder, self.look().fallen_allies(holder), count)
            }
            Effect::Revive(_) => self.revive(unit),
            Effect::RestoreLimbs(..) => self.restore_limbs(holder, unit, count),
            Effect::Reinforce => self.reinforce(holder.side()),
            Effect::Retreat(_) => self.begin_work(holder, Task::Egress { turns: count }),
            Effect::Restore(kind) => self.restore_gear(holder, *kind),
            Effect::Jam(_, jammed) => self.jam(unit, *jammed),
            Effect::Hone => self.offer_to_hone(holder),
            _ => {}
        }
    }

    /// `geomancer.pack-link`
    fn give_boon(&mut self, frame: &Frame, unit: Unit, duration: Option<&Duration>) {
        let is_buff = self.library().card_of(frame.ability).spell == Some(SpellType::Buff);
        let pack = if is_buff { self.look().units_with(unit, Stat::Pack) } else { Units::NONE };
        for unit in (pack | unit.into()).iter() {
            self.give(frame, unit, Gift::Boon, frame.amount.into(), duration);
        }
    }

    /// With the spellpower of the caster, if a spell's ability inflicts it (`unit.spellpower`).
    fn magnified(&self, frame: &Frame, condition: Condition, stacks: u8) -> u8 {
        let library = self.library();
        if stacks == 0
            || library.card_of(frame.ability).spell.is_none()
            || !library[condition].magnified
        {
            return stacks;
        }
        stacks.saturating_add(self.look().spellpower(frame.giver))
    }
}
