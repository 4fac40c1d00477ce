//! Works in general: going on, being dropped and being interrupted. Then the phased attacks.

use lanista_core::grid::Cells;

use crate::ability::{Frame, Source, Until};
use crate::action::Action;
use crate::content::{StyleId, StyleWeapons};
use crate::event::Event;
use crate::figure::{Items, Slots};
use crate::sequence::{Cause, Sequence};
use crate::stat::Stat;
use crate::state::{End, PHASES};
use crate::step::{Question, Step};
use crate::terms::Class;
use crate::unit::{Unit, Units};
use crate::work::{Aim, Task, Work};
use crate::{Look, Play};

impl<'a> Look<'a> {
    #[inline]
    pub fn works_of(self, unit: Unit) -> impl Iterator<Item = &'a Work> {
        self.state.works.iter().filter(move |work| work.unit == unit)
    }

    #[inline]
    pub fn is_concentrating(self, unit: Unit) -> bool {
        self.works_of(unit).any(|work| work.task.is_kept_up())
    }

    /// Those that the unit can give up from its menu.
    pub fn droppable_works(self, unit: Unit) -> impl Iterator<Item = &'a Work> {
        self.works_of(unit)
            .filter(|work| matches!(work.task, Task::Channel(_) | Task::Egress { .. }))
    }

    /// The weapons with which it could declare a style on the target.
    pub fn style_weapons(self, unit: Unit, target: Unit, style: StyleId) -> Items {
        let (weapons, melee) = (self.attack_weapons(unit, target), self.kit(unit).melee);
        match self.library()[style].weapons {
            StyleWeapons::Any => weapons,
            StyleWeapons::Melee => weapons & melee,
            StyleWeapons::Ranged => weapons - melee,
        }
    }

    /// Whether it goes on in this step of its side.
    fn is_due(self, work: &Work) -> bool {
        work.stamp < self.state.clock()
            && work.unit.side() == self.state.step
            && match work.task {
                Task::Stored(_) | Task::Melody { .. } => false,
                Task::Echo { .. } => self.state.phase == Class::Heavy,
                _ => true,
            }
    }

    /// Whether a sequence that is waiting may wait another phase.
    pub fn may_wait(self, work: &Work, style: StyleId) -> bool {
        self.state.clock() - work.began < self.library()[style].waits
    }
}

impl Play<'_> {
    pub fn begin_work(&mut self, unit: Unit, task: Task) {
        let clock = self.state.clock();
        if self.state.stands(unit)
            && self.state.works.try_push(Work { unit, began: clock, stamp: clock, task }).is_some()
        {
            self.overflow();
        }
    }

    /// Takes a work off the list, and says whether it was there.
    pub fn remove_work(&mut self, work: &Work) -> bool {
        let found = self.state.works.iter().position(|it| it == work);
        found.map(|at| self.state.works.remove(at)).is_some()
    }

    /// Ends a work, and all that lasted only as long as it.
    pub fn end_work(&mut self, work: &Work) {
        if let (true, Task::Channel(casting)) = (self.remove_work(work), work.task) {
            if let Some(slot) = casting.slot {
                self.expire(Until::Channel(casting.caster, slot));
            }
            if let (Aim::Unit(summon), Some(_)) =
                (casting.aim, &self.library()[casting.spell].summons)
            {
                self.dismiss(summon);
            }
        }
    }

    /// Ends those of a unit's works that pass `test`, one at a time, and has `then` see each.
    #[inline]
    pub fn end_works(
        &mut self,
        unit: Unit,
        test: impl Fn(Task) -> bool,
        mut then: impl FnMut(&mut Self, Task),
    ) {
        while let Some(&work) =
            self.state.works.iter().find(|work| work.unit == unit && test(work.task))
        {
            self.end_work(&work);
            then(self, work.task);
        }
    }

    /// When it leaves the map. A summon's going ends the channel that kept it.
    pub fn end_works_of(&mut self, unit: Unit) {
        self.end_works(unit, |task| !matches!(task, Task::Mass { .. }), |_, _| {});
        let keeps =
            |task: Task| matches!(task, Task::Channel(casting) if casting.aim == Aim::Unit(unit));
        if let Some(summoner) = self.state[unit].summoner {
            self.end_works(summoner, keeps, |_, _| {});
        }
    }

    #[inline]
    pub fn interrupt(&mut self, unit: Unit) {
        self.interrupt_those(unit, Task::is_kept_up);
    }

    /// `cond.silence`
    pub fn interrupt_magic(&mut self, unit: Unit) {
        self.interrupt_those(unit, |task| {
            task.is_kept_up() && !matches!(task, Task::Waiting { .. } | Task::Repeating { .. })
        });
    }

    /// `phased.repeaters`
    pub fn break_fragile_attacks(&mut self, unit: Unit) {
        let library = self.library();
        self.interrupt_those(
            unit,
            |task| matches!(task, Task::Repeating { style, .. } if library[style].is_fragile),
        );
    }

    /// After a change to what it holds.
    pub fn check_weapons_of_works(&mut self, unit: Unit) {
        let (look, working) = (self.look(), self.state[unit].working);
        let slots = look.works_of(unit).filter_map(|work| match work.task {
            Task::Charging(casting) | Task::Channel(casting) => casting.slot,
            _ => None,
        });
        let wandless: Slots = slots.filter(|&slot| look.lacks_wand(unit, slot)).collect();
        self.interrupt_those(unit, |task| match task {
            Task::Charging(casting) | Task::Channel(casting) => {
                casting.slot.is_some_and(|slot| wandless.contains(slot))
            }
            Task::Waiting { weapons, .. } => (weapons & working).is_empty(),
            Task::Repeating { weapon, .. } => !working.contains(weapon),
            Task::Melody { instrument, repeats, .. } => repeats && !working.contains(instrument),
            _ => false,
        });
    }

    #[inline]
    fn interrupt_those(&mut self, unit: Unit, test: impl Fn(Task) -> bool) {
        let mut miscasts = false;
        self.end_works(unit, test, |play, task| {
            play.note(unit, "is interrupted", task.rule());
            match task {
                // It stops repeating, and is still the side's melody for this turn.
                Task::Melody { ability, instrument, .. } => {
                    play.begin_work(unit, Task::Melody { ability, instrument, repeats: false })
                }
                Task::Charging(_) => miscasts = true,
                Task::Channel(_) => miscasts |= !play.look().has(unit, Stat::SafeChannel),
                _ => {}
            }
        });
        if miscasts {
            self.miscast(unit);
        }
    }

    pub fn drop_work(&mut self, unit: Unit, number: u8) {
        let work = self.look().droppable_works(unit).nth(number.into()).copied();
        if let Some(work) = work {
            self.decide_work(work, Action::Abandon);
        }
    }

    /// A class shift can bring an activation round before they are over.
    #[inline]
    pub fn drop_phased_attacks(&mut self, unit: Unit) {
        self.end_works(
            unit,
            |task| matches!(task, Task::Waiting { .. } | Task::Repeating { .. }),
            |_, _| {},
        );
    }

    pub fn next_work(&mut self) {
        if self.check_wipe() {
            return;
        }
        let look = self.look();
        let due: Units = look
            .state
            .works
            .iter()
            .filter(|work| look.is_due(work))
            .map(|work| work.unit)
            .collect();
        match due.first() {
            None => {}
            Some(unit) if due.len() == 1 => self.go_on_with(unit),
            Some(_) => self.ask(Question::Order(due)),
        }
    }

    pub fn go_on_with(&mut self, unit: Unit) {
        let (look, clock) = (self.look(), self.state.clock());
        let Some(at) =
            look.state.works.iter().position(|work| work.unit == unit && look.is_due(work))
        else {
            return;
        };
        self.state.works[at].stamp = clock;
        let work = self.state.works[at];
        self.then([Step::Works]);
        match work.task {
            Task::Waiting { target, weapons, .. } => self.offer_phased(work, target, weapons),
            Task::Repeating { target, weapon, .. } => {
                self.offer_phased(work, target, weapon.into())
            }
            Task::Echo { tile, weapon, attacks } => {
                self.remove_work(&work);
                if let Some(target) = (self.state.units_on(Cells::only(tile)) - unit.into()).first()
                {
                    let sequence =
                        self.look().sequence_of(unit, target, Cause::Echo, weapon.into());
                    self.begin_sequence(Sequence { repeats: attacks, ..sequence }, [Step::React]);
                }
            }
            Task::Charging(casting) => self.charge_spell(at, casting),
            Task::Channel(casting) => self.go_on_channelling(at, casting),
            Task::Mass { casting, at: tile } => self.roll_mass(at, casting, tile),
            Task::Egress { turns }
                if u16::from(clock - work.began) >= u16::from(turns) * u16::from(PHASES) =>
            {
                self.end(End::Retreated(unit.side()));
            }
            Task::Egress { .. } | Task::Stored(_) | Task::Melody { .. } => {}
        }
    }

    fn offer_phased(&mut self, work: Work, target: Unit, weapons: Items) {
        let look = self.look();
        if look.can_strike(work.unit)
            && !(look.weapons_against(work.unit, target) & weapons).is_empty()
        {
            return self.ask(Question::Work(work));
        }
        self.remove_work(&work);
        self.note(work.unit, "has lost the target of its phased attack", "phased.frame");
    }

    pub fn decide_work(&mut self, work: Work, action: Action) {
        let (unit, phases) = (work.unit, self.state.clock() - work.began);
        match (work.task, action) {
            (_, Action::Abandon) => {
                self.note(unit, "gives up what it was keeping going", work.task.rule());
                self.end_work(&work);
            }
            (Task::Waiting { target, style, weapons }, Action::Release) => {
                self.remove_work(&work);
                self.strike_in_style(
                    unit,
                    target,
                    style,
                    weapons & self.look().weapons_against(unit, target),
                    phases,
                );
            }
            (Task::Repeating { target, style, weapon, attacks }, _) => {
                if phases >= self.library()[style].repeats {
                    self.remove_work(&work);
                }
                let sequence = self.look().sequence_of(unit, target, Cause::Repeat, weapon.into());
                self.begin_sequence(
                    Sequence { style: Some(style), phases, repeats: attacks, ..sequence },
                    [Step::React],
                );
            }
            (Task::Charging(casting), _) => self.decide_charge(&work, casting, action),
            (Task::Channel(casting), _) => self.repeat_channel(casting),
            _ => {}
        }
    }

    /// `phased.frame`
    pub fn declare_phased(&mut self, unit: Unit, target: Unit, style: StyleId) {
        let weapons = self.look().style_weapons(unit, target, style);
        let is_melee = !(weapons & self.kit(unit).melee).is_empty();
        self.emit(Event::Declared { unit, target, style });
        if is_melee || !self.look().has(unit, Stat::Mobile) {
            self.stand_still(unit);
        }
        if self.library()[style].waits == 0 {
            return self.strike_in_style(unit, target, style, weapons, 0);
        }
        if is_melee {
            self.link(unit, target);
        }
        self.begin_work(unit, Task::Waiting { target, style, weapons });
    }

    fn strike_in_style(
        &mut self,
        unit: Unit,
        target: Unit,
        style: StyleId,
        weapons: Items,
        phases: u8,
    ) {
        if let Some(weapon) = weapons.first().filter(|_| self.library()[style].repeats > 0) {
            self.begin_work(unit, Task::Repeating { target, style, weapon, attacks: 1 });
        }
        let sequence = self.look().full_sequence(unit, target, Cause::Action, weapons);
        self.begin_sequence(Sequence { style: Some(style), phases, ..sequence }, [Step::React]);
    }

    /// `ougi.onslaught`, `ougi.vice`
    pub fn go_on_in_style(&mut self, frame: &Frame, style: StyleId) {
        let (unit, look, sequence) = (frame.holder, self.look(), self.state.sequence());
        let is_new = sequence.attacker == unit && sequence.cause != Cause::Repeat;
        let own = if let Source::Weapon(weapon, _) = frame.source { Some(weapon) } else { None };
        let (target, weapon) = (
            sequence.target,
            look.blow().and_then(|it| it.weapon).or(own).or(look.lead_weapon(sequence)),
        );
        let Some(weapon) = weapon.filter(|_| is_new && look.library()[style].repeats > 0) else {
            return;
        };
        // A sequence cut down to one attack makes it with the weapon that goes on.
        if sequence.single && sequence.made == 0 {
            let melee = self.kit(unit).melee.contains(weapon);
            let sequence = self.state.sequence_mut();
            (sequence.weapons, sequence.melee) = (weapon.into(), melee);
        }
        for work in self.state.works.iter_mut().filter(|work| work.unit == unit) {
            if let Task::Repeating { target: on, style: kept, weapon: with, attacks } =
                &mut work.task
                && (*on, *kept, *with) == (target, style, weapon)
            {
                *attacks = attacks.saturating_add(1);
                return;
            }
        }
        self.stand_still(unit);
        self.emit(Event::Declared { unit, target, style });
        self.begin_work(unit, Task::Repeating { target, style, weapon, attacks: 1 });
    }

    /// `ougi.echoing-slice`
    pub fn echo(&mut self, unit: Unit) {
        let &Sequence { attacker, target, weapons, others, made, cause, .. } =
            self.state.sequence();
        if attacker != unit || cause == Cause::Echo {
            return;
        }
        // Each weapon that struck made one attack, and the first made all the rest.
        let struck = weapons - others - self.look().slotted_missiles(unit);
        let made = made.saturating_sub((weapons - others - struck).len());
        let count = struck.len().min(made);
        for (weapon, place) in struck.iter().zip(0..count) {
            let attacks = if place == 0 { made - (count - 1) } else { 1 };
            self.begin_work(unit, Task::Echo { tile: self.state.at(target), weapon, attacks });
        }
    }
}
