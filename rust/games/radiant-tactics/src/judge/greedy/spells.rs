//! What a spell is expected to gain its caster.

use super::Mind;
use super::fights::PATIENCE;
use crate::ability::Frame;
use crate::action::Action;
use crate::figure::Slot;
use crate::sequence::{Blow, Cause, Reaction, Sequence};
use crate::stat::Stat;
use crate::terms::{Condition, SpellType};
use crate::unit::Unit;
use crate::work::{Aim, Casting, Form, Potency};
use crate::{Look, figure::Items};

/// `magic.charging`
const FULL_CHARGE: u8 = 3;

impl Look<'_> {
    /// The spell as it would be cast now.
    pub(super) fn intended(self, unit: Unit, slot: Slot, form: Form) -> Casting {
        let mut casting = self.casting_of(unit, slot, form);
        casting.potency.empowered =
            self.casting(slot).has(unit, Stat::Empowering) || self.has(unit, Stat::Primed);
        casting
    }
}

impl Mind<'_> {
    /// The later phases of a channel, as a percentage of the first. Foes move, and interrupt it.
    pub(super) fn channel_future(&self) -> i32 {
        [0, 50, 75][self.look.phases_left().min(2) as usize]
    }

    /// Of its attack on one victim, as `Play::bespell` brings it.
    pub(super) fn spell_on(&mut self, casting: &Casting, victim: Unit, reaction: Reaction) -> i32 {
        let (library, caster) = (self.bench.library(), casting.caster);
        let (spell, look) = (&library[casting.spell], self.bench.look());
        let Some(attack) = &spell.attack else { return 0 };
        let frame = look.spell_frame(casting, Some(victim));
        let empowering = u8::from(casting.potency.empowered && !spell.has_empowered_form);
        let more = if casting.slot.is_some() { look.spellpower(caster) + empowering } else { 0 };
        let sequence = Sequence {
            casting: Some(*casting),
            reaction,
            blow: Some(Blow { victim, ranged: look.is_bolt(casting), ..Blow::default() }),
            ..look.sequence_of(caster, victim, Cause::Spell, Items::NONE)
        };
        self.within(sequence, |mind| {
            mind.bench.shape(attack, frame);
            for effect in mind.bench.blow().effects.iter_mut().filter(|it| library[it.0].magnified)
            {
                effect.1 = effect.1.saturating_add(more);
            }
            mind.against_all()
        })
    }

    pub(super) fn bolt(&mut self, unit: Unit, slot: Slot, target: Unit) -> i32 {
        let casting = self.bench.look().intended(unit, slot, Form::Plain);
        self.spell_on(&casting, target, Reaction::FullDefence)
    }

    /// Of the attack of a spell that has its aim.
    pub(super) fn harm_of(&mut self, casting: &Casting) -> i32 {
        let victims = self.bench.look().victims(casting);
        let each = victims.iter().map(|victim| {
            self.recall(Casting { aim: Aim::Nowhere, ..*casting }, Some(victim), |mind| {
                let is_busy =
                    mind.look.is_concentrating(victim) && victim.side() != casting.caster.side();
                let spoils = if is_busy { mind.look.might(victim) / 4 } else { 0 };
                mind.spell_on(casting, victim, Reaction::FullDefence) + spoils
            })
        });
        let sum: i32 = each.sum();
        let is_random = self.bench.library()[casting.spell].is_random;
        if is_random { sum / i32::from(victims.len().max(1)) } else { sum }
    }

    fn recall(
        &mut self,
        casting: Casting,
        on: Option<Unit>,
        work_out: impl FnOnce(&mut Self) -> i32,
    ) -> i32 {
        if let Some(known) = self.spells.iter().find(|it| it.0 == (casting, on)) {
            return known.1;
        }
        let gain = work_out(self);
        self.spells.push(((casting, on), gain));
        gain
    }

    /// Of a spell that has its aim.
    pub(super) fn discharged(&mut self, casting: &Casting) -> i32 {
        let (spell, caster) = (&self.bench.library()[casting.spell], casting.caster);
        if spell.attack.is_none() {
            // One tile for a summon is much like another.
            let aim = if spell.summons.is_some() { Aim::Nowhere } else { casting.aim };
            let gain = self.recall(Casting { aim, ..*casting }, None, |mind| {
                mind.try_out(caster.side(), None, |play| play.discharge(*casting))
            });
            return gain
                + if let Aim::Tile(tile) = casting.aim { self.outpost(caster, tile) } else { 0 };
        }
        let mut gain = self.harm_of(casting);
        if casting.potency.form == Form::Channelled {
            gain += gain * self.channel_future() / 100;
        }
        if let Some(ability) = spell.effect {
            let target = if let Aim::Unit(target) = casting.aim { Some(target) } else { None };
            let frame = Frame { ability, ..self.bench.look().spell_frame(casting, target) };
            gain += self.recall(Casting { aim: Aim::Nowhere, ..*casting }, None, |mind| {
                mind.try_out(caster.side(), None, |play| play.resolve(frame))
            });
        }
        gain
    }

    /// Of one answer to the question of its target.
    pub(super) fn aimed(&mut self, casting: &Casting, action: Action) -> i32 {
        let mut aims = Vec::new();
        self.bench.look().each_outcome(casting, action, |aim| aims.push(aim));
        aims.into_iter().map(|aim| self.discharged(&Casting { aim, ..*casting })).max().unwrap_or(0)
    }

    /// At its best aim. Of the tiles that an attack could be aimed at, only the foes' are tried.
    pub(super) fn best_aim(&mut self, casting: &Casting) -> Option<i32> {
        let (look, mut actions) = (self.bench.look(), Vec::new());
        let at_tiles = [SpellType::Indirect, SpellType::Ray, SpellType::Mass];
        if at_tiles.contains(&look.type_of(casting)) {
            let foes = look.state.taken[casting.caster.side().other().index()];
            actions.extend((look.spell_tiles(casting) & foes).into_iter().map(Action::Tile));
        } else {
            look.each_aim(casting, &mut |action| actions.push(action));
        }
        actions.into_iter().map(|action| self.aimed(casting, action)).max()
    }

    /// Of a charging spell at its best release after this phase.
    pub(super) fn ripened(&mut self, mut casting: Casting) -> i32 {
        let rate =
            self.look.stat(casting.caster, Stat::ChargeRate).clamp(1, FULL_CHARGE.into()) as u8;
        let (mut share, mut best) = (100, 0);
        for _ in 0..self.look.phases_left() {
            if casting.potency.level >= FULL_CHARGE {
                break;
            }
            let level = (casting.potency.level + rate).min(FULL_CHARGE);
            (casting.potency, share) =
                (Potency { level, ..casting.potency }, share * PATIENCE / 100);
            best = best.max(self.best_aim(&casting).unwrap_or(0) * share / 100);
        }
        best
    }

    /// From where the caster stands on the bench.
    pub(super) fn cast(&mut self, unit: Unit, slot: Slot, form: Form) -> Option<i32> {
        let casting = self.bench.look().intended(unit, slot, form);
        let gain = match form {
            Form::Charged => self.ripened(casting),
            _ => self.best_aim(&casting)?,
        };
        // A work can be interrupted, and a novice's channel binds it (`magic.miscast`).
        let risk =
            if form == Form::Plain { 0 } else { self.toll(unit, unit, Condition::Daze, 1) / 4 + 5 };
        Some(gain - risk)
    }
}
