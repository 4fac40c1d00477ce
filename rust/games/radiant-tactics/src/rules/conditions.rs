//! Conditions landing, lapsing, and being tested at the end of a turn.

use lanista_core::call;

use super::Roll;
use crate::Play;
use crate::ability::{Moment, Signal};
use crate::event::Event;
use crate::figure::Presence;
use crate::stat::Stat;
use crate::state::PHASES;
use crate::step::{Question, Step};
use crate::terms::{Condition, Defence};
use crate::unit::{Unit, Units};

impl Play<'_> {
    /// A condition that no attack brings and nothing saves.
    pub fn afflict(&mut self, source: Option<Unit>, unit: Unit, condition: Condition, stacks: u8) {
        if self.state.stands(unit)
            && !self.look().conditions_with(unit, Stat::Immune).contains(condition)
        {
            self.raise_suffering(source.unwrap_or(unit), unit, condition, stacks);
            self.land(source, unit, condition, stacks, false);
        }
    }

    /// Before it lands. A unit that is prone already does not go prone again.
    pub fn raise_suffering(&mut self, source: Unit, unit: Unit, condition: Condition, stacks: u8) {
        let condition = self.library()[condition].becomes.unwrap_or(condition);
        if !(self.library()[condition].is_control
            && self.state[unit].conditions.contains(condition))
        {
            self.raise(Signal::between(Moment::Suffers, unit, source).of(condition, stacks));
        }
    }

    pub fn land(
        &mut self,
        source: Option<Unit>,
        unit: Unit,
        condition: Condition,
        mut stacks: u8,
        straight: bool,
    ) {
        let condition = self.library()[condition].becomes.unwrap_or(condition);
        let card = &self.library()[condition];
        if !self.state.stands(unit) {
            return;
        }
        if condition.is_instant() {
            self.emit(Event::Landed { unit, condition, stacks, total: 0 });
            return self.land_instant(source, unit, condition, stacks, straight);
        }
        if let Some(opposite) = card.cancels {
            let cancelled = self.state[unit].stacks[opposite].min(stacks);
            self.shed(unit, opposite, cancelled, opposite.rule());
            stacks -= cancelled;
        }
        let most = match condition {
            Condition::DestroyArmor => {
                self.look().stat(unit, Stat::Armor).clamp(0, card.most.into()) as u8
            }
            _ => card.most,
        };
        let before = self.state[unit].stacks[condition];
        let total = before.saturating_add(stacks).min(most).max(before);
        self.state[unit].set_stacks(condition, total);
        self.emit(Event::Landed { unit, condition, stacks, total });
        if total > 0 && (card.is_control || condition == Condition::Parry) {
            self.time(source, unit, condition);
        }
        for cleared in card.clears.iter() {
            self.shed(unit, cleared, u8::MAX, condition.rule());
        }
        match condition {
            Condition::ArmLoss if total > before => self.lose_arm(unit),
            Condition::LegLoss if total > before => {
                let figure = &mut self.state[unit];
                figure.movement =
                    if total == 1 { figure.movement / 2 } else { (figure.movement / 2).min(1) };
            }
            _ if card.interrupts => self.interrupt(unit),
            _ if !self.state.works.is_empty() && self.look().has(unit, Stat::NoMagic) => {
                self.interrupt_magic(unit)
            }
            _ => {}
        }
    }

    fn land_instant(
        &mut self,
        source: Option<Unit>,
        unit: Unit,
        condition: Condition,
        stacks: u8,
        straight: bool,
    ) {
        match (condition, source) {
            (Condition::MortalWound, _) => self.knock_out(unit),
            (Condition::Scatter, _) => self.scatter(unit, stacks, source.filter(|_| straight)),
            (Condition::Pull, Some(caster)) => self.pull(caster, unit, stacks),
            (Condition::DestroyItem, Some(source)) if !self.look().breakable(unit).is_empty() => {
                self.ask(Question::Break { unit: source, victim: unit });
            }
            (Condition::Drain, _) => {
                let stacks = stacks.min(99) as i8;
                self.state[unit].drained = self.state[unit].drained.saturating_sub(stacks);
                if let Some(source) = source {
                    self.state[source].drained = self.state[source].drained.saturating_add(stacks);
                }
            }
            _ => {}
        }
    }

    /// Has it end at the next start of its source's phase (`cond.duration`).
    pub fn time(&mut self, source: Option<Unit>, unit: Unit, condition: Condition) {
        // What a unit does to itself has no inflicter, or Brace would often cost nothing.
        let other = source.filter(|&source| source != unit);
        let source = if condition == Condition::Parry { Some(unit) } else { other };
        let class = source.map_or(self.state.phase, |source| self.look().class(source));
        let turn = self.state.turn + u8::from(class <= self.state.phase || self.state.turn == 0);
        let end = &mut self.state[unit].ends[condition];
        *end = (*end).max(turn * PHASES + class as u8);
    }

    /// Takes away up to this many stacks.
    pub fn shed(&mut self, unit: Unit, condition: Condition, stacks: u8, rule: &'static str) {
        let before = self.state[unit].stacks[condition];
        let total = before.saturating_sub(stacks);
        if total == before {
            return;
        }
        self.state[unit].set_stacks(condition, total);
        self.emit(Event::Lost { unit, condition, total, rule });
        match condition {
            Condition::ArmLoss => self.regain_arm(unit),
            Condition::Daze => self.state[unit].miscast = 0,
            _ => {}
        }
    }

    /// `turn.cc-expiry`
    #[inline]
    pub fn lapse_conditions(&mut self, unit: Unit) {
        let clock = self.state.clock();
        for condition in (self.state[unit].conditions & self.library().timed).iter() {
            let figure = &self.state[unit];
            if figure.ends[condition] <= clock
                && !(condition == Condition::Daze && figure.miscast > 0)
            {
                self.shed(unit, condition, u8::MAX, "turn.cc-expiry");
            }
        }
    }

    /// `cond.mortal-wound`
    pub fn knock_out(&mut self, unit: Unit) {
        if !self.look().has(unit, Stat::Vengeance) || self.state[unit].fleeting {
            self.dismiss(unit);
        } else if !std::mem::replace(&mut self.state[unit].doomed, true) {
            self.note(
                unit,
                "is KO'd, and fights on until its next activation ends",
                "cond.mortal-wound",
            );
        }
    }

    pub fn dismiss(&mut self, unit: Unit) {
        self.remove(unit, false);
    }

    fn remove(&mut self, unit: Unit, vanishes: bool) {
        if !self.state.stands(unit) {
            return;
        }
        match vanishes {
            true => self.note(unit, "vanishes", "summoner.vanish"),
            false if self.kit(unit).is_conjured => self.note(unit, "is gone", "spelltype.summon"),
            false => self.note(unit, "is KO'd", "cond.mortal-wound"),
        }
        self.raise(Signal::new(Moment::Falls, unit));
        self.take_off(unit, vanishes);
        self.end_works_of(unit);
        if self.look().has(unit, Stat::BindsSummons) {
            let summons = self.state.standing.such_that(|it| self.state[it].summoner == Some(unit));
            summons.iter().for_each(|summon| self.remove(summon, true));
        }
    }

    /// Takes a unit off the map. One that vanishes, or that a spell summoned, leaves nothing to raise.
    pub fn take_off(&mut self, unit: Unit, vanishes: bool) {
        let is_gone = vanishes || self.kit(unit).is_conjured;
        self.unlink(unit);
        self.state.hide_until(unit, 0);
        self.state.set_status(unit, if is_gone { Presence::Gone } else { Presence::Fallen });
        let figure = &mut self.state[unit];
        (figure.doomed, figure.fleeting, figure.exposed) = (false, false, false);
    }

    /// `turn.end-order`
    pub fn end_of_turn_tests(&mut self, rest: Units) {
        let (library, state) = (self.library(), &*self.state);
        let rest = (rest & state.standing)
            .such_that(|unit| !(state[unit].conditions & library.lingering).is_empty());
        let Some(unit) = state.bookwise(rest) else { return };
        let conditions = state[unit].conditions & library.lingering;
        self.then([Step::Tests { rest: rest - unit.into() }]);
        for condition in conditions.iter().filter(|&it| library[it].festers) {
            if self.state.stands(unit) && self.festers(unit, condition) {
                self.knock_out(unit);
            }
        }
        for condition in conditions.iter() {
            let (card, stacks) = (&library[condition], self.state[unit].stacks[condition]);
            if card.corrodes > 0 {
                self.land(
                    None,
                    unit,
                    Condition::DestroyArmor,
                    stacks.saturating_mul(card.corrodes),
                    false,
                );
            }
            if card.grows > 0 {
                self.land(None, unit, condition, card.grows, false);
            }
        }
    }

    /// Whether bleed or burn KOs it this turn (`cond.bleed`).
    fn festers(&mut self, unit: Unit, condition: Condition) -> bool {
        let (look, stacks) = (self.look(), self.state[unit].stacks[condition]);
        let counted = (i32::from(stacks) - look.stat(unit, Stat::Relief)).clamp(0, 99) as u8;
        let is_deep = condition == Condition::Bleed && look.has(unit, Stat::DeepWounds);
        let needs = look.defence(unit, Defence::Toughness).saturating_sub(if is_deep {
            stacks / 2
        } else {
            0
        });
        let is_favored = look.defences_with(unit, Stat::Favored).contains(Defence::Toughness);
        if counted == 0 {
            return false;
        }
        call!(self.table, 1, "{unit}'s {condition}");
        let die = self.die(unit, Roll::Test, self.game.options.test_die.sides());
        self.emit(Event::Festered { unit, condition, die, stacks: counted });
        die <= counted && !self.roll_under(unit, Defence::Toughness, needs, is_favored)
    }

    /// `spell.heal`
    pub fn restore_limbs(&mut self, unit: Unit, victim: Unit, left: u8) {
        let stacks = &self.state[victim].stacks;
        let (arms, legs) = (stacks[Condition::ArmLoss], stacks[Condition::LegLoss]);
        if arms > 0 && legs > 0 && (1..arms + legs).contains(&left) {
            return self.ask(Question::Limb { unit, victim, left });
        }
        self.shed(victim, Condition::ArmLoss, left, "spell.heal");
        self.shed(victim, Condition::LegLoss, left, "spell.heal");
    }

    pub fn restore_limb(&mut self, unit: Unit, victim: Unit, limb: Condition, left: u8) {
        self.shed(victim, limb, 1, "spell.heal");
        self.restore_limbs(unit, victim, left - 1);
    }
}
