//! Casting a spell: paying for it, and bringing it to those that it affects.

use lanista_core::{Illegal, require};

use crate::ability::{Frame, Gift, Moment, Signal, Source};
use crate::content::{Known, Lock, Spell, Via};
use crate::event::Event;
use crate::figure::{Items, Slot};
use crate::sequence::{Blow, Cause, Sequence, Stance};
use crate::stat::Stat;
use crate::state::Activation;
use crate::step::Step;
use crate::terms::SpellType;
use crate::unit::{Unit, Units};
use crate::work::{Aim, Casting, Form, Potency, Task};
use crate::{Look, Play};

impl<'a> Look<'a> {
    #[inline]
    pub fn known(self, unit: Unit, slot: Slot) -> (&'a Known, &'a Spell) {
        let known = &self.kit(unit).spells[slot.index()];
        (known, &self.library()[known.spell])
    }

    /// The same look, for questions about one of a unit's spells.
    #[inline]
    pub fn casting(self, slot: Slot) -> Self {
        Self { spell: Some(slot), ..self }
    }

    #[inline]
    pub fn casting_of(self, caster: Unit, slot: Slot, form: Form) -> Casting {
        let (spell, potency) =
            (self.known(caster, slot).0.spell, Potency { form, ..Potency::PLAIN });
        Casting { caster, origin: caster, spell, slot: Some(slot), potency, aim: Aim::Nowhere }
    }

    /// Its type in this form.
    #[inline]
    pub fn type_of(self, casting: &Casting) -> SpellType {
        let spell = &self.library()[casting.spell];
        if casting.potency.form == Form::Channelled { spell.channel_kind } else { spell.kind }
    }

    #[inline]
    pub fn is_bolt(self, casting: &Casting) -> bool {
        self.type_of(casting) == SpellType::Bolt
    }

    /// `zealot.sacred-arms`
    pub fn is_always_cast(self, unit: Unit, slot: Slot) -> bool {
        self.known(unit, slot).0.lock == Some(Lock::Arms)
    }

    /// `zealot.words`
    #[inline]
    fn is_free_word(self, unit: Unit, slot: Slot, form: Form) -> bool {
        let known = self.known(unit, slot).0;
        known.lock == Some(Lock::Words)
            && form == Form::Plain
            && known.mark.is_some_and(|mark| !self.state[unit].used.contains(mark))
    }

    /// The focus that it would pay, if it may cast the spell at all (`focus.spell`).
    #[inline]
    pub fn cost(self, unit: Unit, slot: Slot, form: Form) -> Result<u8, Illegal> {
        let is_wands = matches!(self.known(unit, slot).0.via, Via::Wand(_));
        let rule = if is_wands { "gear.wand" } else { "focus.spell" };
        require(self.knows(unit, slot), rule, "it has not got that spell ready")?;
        require(!self.has(unit, Stat::NoMagic), "cond.silence", "it is silenced")?;
        let price = self.price(unit, slot, form)?;
        require(price <= self.focus(unit), "cond.stun", "it has no focus")?;
        Ok(price)
    }

    /// The focus that it would pay, if it can, whatever else has befallen it.
    #[inline]
    pub fn price(self, unit: Unit, slot: Slot, form: Form) -> Result<u8, Illegal> {
        let ((known, spell), figure, look) =
            (self.known(unit, slot), &self.state[unit], self.casting(slot));
        let is_spent = spell.is_once && known.mark.is_some_and(|mark| figure.used.contains(mark));
        require(!is_spent, "card.ability", "that is cast once a battle")?;
        if self.is_free_word(unit, slot, form)
            || self.is_always_cast(unit, slot) && form == Form::Plain
        {
            return Ok(0);
        }
        let has_casts = !spell.is_taxing || figure.casts <= u8::from(self.has(unit, Stat::Innate));
        require(
            has_casts,
            "psycher.innate",
            "it can cast no more spells of that tree in this phase",
        )?;
        let printed =
            known.cost.unwrap_or(if form == Form::Plain { spell.cost } else { spell.form_cost });
        let cost = (i32::from(printed) + look.stat(unit, Stat::SpellCost)).clamp(0, 99) as u8;
        let can_pay = figure.focus >= cost || figure.focus > 0 && look.has(unit, Stat::Underpays);
        require(can_pay, "focus.spell", "it has too little focus")?;
        Ok(cost.min(figure.focus))
    }

    pub fn assault_cost(self, unit: Unit, slot: Slot) -> Option<u8> {
        self.cost(unit, slot, Form::Plain).ok()
    }

    /// Whether casting it from the menu spends the attack action (`magic.action`).
    #[inline]
    pub fn takes_action(self, unit: Unit, slot: Slot, form: Form) -> bool {
        match form {
            Form::Channelled if self.has(unit, Stat::QuickChannel) => false,
            Form::Channelled
                if !self.has(unit, Stat::LightChannel) && !self.has(unit, Stat::FreeChannel) =>
            {
                true
            }
            _ => {
                self.known(unit, slot).1.kind.takes_action() && !self.is_free_word(unit, slot, form)
            }
        }
    }

    #[inline]
    pub fn may_cast(self, now: Activation, slot: Slot, form: Form) -> Result<(), Illegal> {
        let (unit, spell) = (now.unit, self.known(now.unit, slot).1);
        match form {
            Form::Plain => require(
                spell.kind.takes_action(),
                "spelltype.assault",
                "that is cast as part of an attack or a reaction",
            )?,
            Form::Charged => self.may_charge_spell(unit, spell)?,
            Form::Channelled => self.may_channel(now, slot)?,
        }
        if self.takes_action(unit, slot, form) {
            // spell.summon-skeleton: one action keeps them all.
            if form == Form::Channelled && spell.summons.is_some() {
                self.has_action(now)?
            } else {
                self.may_act(now)?
            }
        }
        self.cost(unit, slot, form)?;
        let has_aim =
            form == Form::Charged || !self.origins(self.casting_of(unit, slot, form)).is_empty();
        let rule = if spell.summons.is_some() { "spelltype.summon" } else { "magic.areas" };
        require(has_aim, rule, "it has nothing to aim that at")
    }

    pub fn can_bolt(self, unit: Unit, slot: Slot, target: Unit) -> bool {
        let casting = self.casting_of(unit, slot, Form::Plain);
        self.cost(unit, slot, Form::Plain).is_ok() && self.spell_targets(&casting).contains(target)
    }

    /// For a spell's `affects`, `attack` and `effect`.
    pub fn spell_frame(self, casting: &Casting, target: Option<Unit>) -> Frame {
        let source = casting.slot.map_or(Source::Innate, Source::Spell);
        Frame { source, target, potency: casting.potency, ..Frame::bare(casting.caster) }
    }

    /// `unit.spellpower`
    pub fn spellpower(self, unit: Unit) -> u8 {
        self.stat(unit, Stat::Spellpower).clamp(0, 99) as u8
    }
}

impl Play<'_> {
    fn pay_for(&mut self, unit: Unit, slot: Slot, form: Form) {
        let look = self.look();
        let ((known, spell), cost) =
            (look.known(unit, slot), look.price(unit, slot, form).unwrap_or(0));
        let mark = known.mark.filter(|_| spell.is_once || look.is_free_word(unit, slot, form));
        let is_taxing = spell.is_taxing && known.lock.is_none();
        let figure = &mut self.state[unit];
        figure.focus -= cost;
        figure.casts = figure.casts.saturating_add(is_taxing.into());
        figure.used |= crate::figure::Slots::of(mark);
    }

    /// From the menu.
    pub fn cast(&mut self, unit: Unit, slot: Slot, form: Form) {
        if self.look().takes_action(unit, slot, form) {
            self.spend_action(unit);
            if let Some(now) = self.state.activation_mut(unit) {
                now.upkept |= form == Form::Channelled;
            }
        }
        self.pay_for(unit, slot, form);
        self.then([Step::Empower(self.look().casting_of(unit, slot, form))]);
        self.raise(Signal::new(Moment::Casts, unit));
    }

    /// Settles whether it is empowered, and tells of it.
    pub fn potentiate(&mut self, mut casting: Casting) -> Casting {
        let (unit, look) = (casting.caster, Look { spell: casting.slot, ..self.look() });
        casting.potency.empowered = look.has(unit, Stat::Empowering);
        if !casting.potency.empowered && look.has(unit, Stat::Primed) {
            casting.potency.empowered = true;
            self.end_statuses(|status| {
                status.unit == unit && status.gift == Gift::Stat(Stat::Primed)
            });
        }
        self.emit(Event::Cast { unit, spell: casting.spell, potency: casting.potency });
        casting
    }

    pub fn empower(&mut self, casting: Casting) {
        let casting = self.potentiate(casting);
        match casting.potency.form {
            Form::Charged => self.begin_work(casting.caster, Task::Charging(casting)),
            _ => self.offer_origin(casting),
        }
    }

    pub fn cast_assault(&mut self, unit: Unit, slot: Slot) -> Potency {
        self.pay_for(unit, slot, Form::Plain);
        let potency = self.potentiate(self.look().casting_of(unit, slot, Form::Plain)).potency;
        Potency { locked: self.look().is_always_cast(unit, slot), ..potency }
    }

    pub fn counter_with_bolt(
        &mut self,
        unit: Unit,
        slot: Slot,
        target: Unit,
        answering: Option<Stance>,
    ) {
        let casting =
            Casting { aim: Aim::Unit(target), ..self.look().casting_of(unit, slot, Form::Plain) };
        let potency = self.cast_assault(unit, slot);
        self.assail_these(Casting { potency, ..casting }, target.into(), answering);
    }

    /// A spell that has its aim takes effect.
    pub fn discharge(&mut self, casting: Casting) {
        let kind = self.look().type_of(&casting);
        match (kind, casting.aim) {
            (SpellType::Summon, Aim::Tile(tile)) => return self.summon(casting, tile),
            (SpellType::Mass, _) => {
                return self.begin_work(
                    casting.caster,
                    Task::Mass { casting, at: self.state.at(casting.origin) },
                );
            }
            _ if casting.potency.form == Form::Channelled => {
                self.begin_work(casting.caster, Task::Channel(casting))
            }
            _ => {}
        }
        if kind.has_one_target() && self.look().has(casting.caster, Stat::Doublecast) {
            self.then([Step::Affect(casting)]);
        }
        self.affect(casting);
    }

    pub fn affect(&mut self, casting: Casting) {
        let spell = &self.library()[casting.spell];
        if spell.attack.is_some() || spell.kind == SpellType::Hex {
            self.then([Step::Assail(casting)]);
        }
        // A hex can be warded, so its effect waits for its victim.
        if spell.kind != SpellType::Hex {
            self.take_effect(casting);
        }
    }

    fn take_effect(&mut self, casting: Casting) {
        if let Some(ability) = self.library()[casting.spell].effect {
            let target = if let Aim::Unit(target) = casting.aim { Some(target) } else { None };
            self.resolve(Frame { ability, ..self.look().spell_frame(&casting, target) });
        }
    }

    pub fn assail(&mut self, casting: Casting) {
        let victims = self.look().victims(&casting);
        let victims = if self.library()[casting.spell].is_random {
            self.one_at_random(victims)
        } else {
            victims
        };
        self.assail_these(casting, victims, None);
    }

    /// `magic.saves`
    pub fn assail_these(&mut self, casting: Casting, victims: Units, answering: Option<Stance>) {
        let Some(first) = victims.first() else { return };
        let sequence = self.look().sequence_of(casting.caster, first, Cause::Spell, Items::NONE);
        if self.nest(Sequence { casting: Some(casting), victims, answering, ..sequence }) {
            self.then([Step::NextVictim]);
        }
    }

    pub fn next_victim(&mut self) {
        let &Sequence { attacker, victims, counters, casting, .. } = self.state.sequence();
        if counters > 0 {
            return self.then([Step::Counter, Step::NextVictim]);
        }
        let Some(target) = self.state.bookwise(victims & self.state.standing) else {
            if !self.look().has(attacker, Stat::KeepsStealth) {
                self.reveal(attacker, "thief.hiding");
            }
            return self.close_sequence();
        };
        let sequence = self.state.sequence_mut();
        (sequence.target, sequence.victims) = (target, victims - target.into());
        (sequence.warded, sequence.before, sequence.reaction) = (false, None, Default::default());
        sequence.block_rerolls = 0;
        self.then([Step::Bespell, Step::NextVictim]);
        if casting.is_some_and(|casting| self.library()[casting.spell].attack.is_some()) {
            self.then([Step::React]);
        }
        self.raise(Signal::between(Moment::Targeted, target, attacker));
    }

    /// Brings the spell's attack to one victim. Its stacks are rolled once, for the first.
    pub fn bespell(&mut self) {
        let &Sequence { target, casting, warded, blow, .. } = self.state.sequence();
        let Some(casting) = casting.filter(|_| !warded && self.state.stands(target)) else {
            return;
        };
        let (library, kind) = (self.library(), self.look().type_of(&casting));
        let spell = &library[casting.spell];
        if let (None, Some(attack)) = (blow, &spell.attack) {
            self.state.sequence_mut().blow =
                Some(Blow { ranged: kind == SpellType::Bolt, ..Blow::default() });
            self.follow_line(attack, self.look().spell_frame(&casting, Some(target)));
            // magic.details
            let empowering = u8::from(casting.potency.empowered && !spell.has_empowered_form);
            let more = if casting.slot.is_some() {
                self.look().spellpower(casting.caster) + empowering
            } else {
                0
            };
            let blow = self.blow_mut();
            for (_, stacks) in blow.effects.iter_mut().filter(|effect| library[effect.0].magnified)
            {
                *stacks = stacks.saturating_add(more);
            }
            blow.brought = blow.changes;
        }
        if spell.attack.is_some() {
            self.turn_blow_on(target, false, !kind.has_one_target());
            self.then([Step::Face]);
        }
        if spell.kind == SpellType::Hex {
            self.take_effect(Casting { aim: Aim::Unit(target), ..casting });
        }
    }
}
