//! Spells that are charged over phases, and stored.

use lanista_core::{Illegal, require};

use crate::ability::{Moment, Signal};
use crate::action::Action;
use crate::content::Spell;
use crate::stat::Stat;
use crate::state::PHASES;
use crate::step::Question;
use crate::unit::Unit;
use crate::work::{Casting, Task, Work};
use crate::{Look, Play};

/// `magic.charging`
pub const FULL_CHARGE: u8 = 3;

impl<'a> Look<'a> {
    #[inline]
    pub fn may_charge_spell(self, unit: Unit, spell: &Spell) -> Result<(), Illegal> {
        require(spell.charges, "magic.charging", "that spell cannot be charged")?;
        require(self.has(unit, Stat::ChargeRate), "magic.charging", "that needs Charge mastery")?;
        let is_busy = self.works_of(unit).any(|work| matches!(work.task, Task::Charging(_)));
        require(!is_busy, "magic.charging", "it is charging a spell already")
    }

    pub fn stored_spells(self, unit: Unit) -> impl Iterator<Item = &'a Work> {
        self.works_of(unit).filter(|work| matches!(work.task, Task::Stored(_)))
    }

    pub fn each_way_with_a_charge(self, casting: &Casting, take: &mut impl FnMut(Action)) {
        take(Action::Release);
        if casting.potency.level < FULL_CHARGE {
            take(Action::Wait);
        } else if (self.stored_spells(casting.caster).count() as i32)
            < self.stat(casting.caster, Stat::Stores)
        {
            take(Action::Store);
        }
        take(Action::Abandon);
    }
}

impl Play<'_> {
    /// `charge.gain`
    pub fn charge_spell(&mut self, at: usize, mut casting: Casting) {
        let gain =
            self.look().stat(casting.caster, Stat::ChargeRate).clamp(1, FULL_CHARGE.into()) as u8;
        casting.potency.level = (casting.potency.level + gain).min(FULL_CHARGE);
        self.state.works[at].task = Task::Charging(casting);
        self.ask(Question::Work(self.state.works[at]));
        self.meditate(at);
    }

    /// `psycher.meditate`
    pub fn meditate(&mut self, at: usize) {
        let Work { unit, began, .. } = self.state.works[at];
        if (self.state.clock() - began) % PHASES == PHASES - 1 {
            self.raise(Signal::new(Moment::Concentrates, unit));
        }
    }

    pub fn decide_charge(&mut self, work: &Work, casting: Casting, action: Action) {
        if action == Action::Wait || !self.remove_work(work) {
            return;
        }
        if action == Action::Store {
            self.note(work.unit, "stores its spell", "charge.store");
            return self.begin_work(work.unit, Task::Stored(casting));
        }
        self.release(casting);
    }

    fn release(&mut self, casting: Casting) {
        self.emit(crate::event::Event::Released {
            unit: casting.caster,
            spell: casting.spell,
            level: casting.potency.level,
        });
        self.offer_origin(casting);
    }

    /// `charge.store`
    pub fn unleash(&mut self, unit: Unit, number: u8) {
        let stored = self.look().stored_spells(unit).nth(number.into()).copied();
        if let Some(work @ Work { task: Task::Stored(casting), .. }) = stored {
            self.remove_work(&work);
            self.release(casting);
        }
    }

    /// A unit that can store only one must use it in its next activation; one that can store more
    /// keeps them, or it could never have two.
    #[inline]
    pub fn lose_stored_spells(&mut self, unit: Unit) {
        if !self.state.works.is_empty() && self.look().stat(unit, Stat::Stores) < 2 {
            let lose =
                |play: &mut Self, _| play.note(unit, "loses its stored spell", "charge.store");
            self.end_works(unit, |task| matches!(task, Task::Stored(_)), lose);
        }
    }
}
