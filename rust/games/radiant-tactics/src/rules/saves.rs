//! The d20s, and what comes of an attack that they do not save.
//!
//! A die is rolled only if something reads it and its number is from 1 to 19.

use lanista_core::call;

use super::Roll;
use crate::ability::{Moment, Signal};
use crate::event::Event;
use crate::sequence::{Blow, Cause, Sequence};
use crate::stat::Stat;
use crate::step::Step;
use crate::terms::{Condition, Conditions, Defence, Defences, SpellType};
use crate::unit::Unit;
use crate::{Look, Play};

const SIDES: u8 = 20;

fn is_in_doubt(needs: u8) -> bool {
    (1..SIDES).contains(&needs)
}

impl Look<'_> {
    /// The defences that can save a condition in this attack (`save.bypass`).
    #[inline]
    pub fn allowed(self, blow: &Blow, condition: Condition) -> Defences {
        let mut allowed = blow.changes.only.unwrap_or(self.library()[condition].saves);
        let casting = self.state.sequences.last().and_then(|sequence| sequence.casting);
        if casting.is_some_and(|it| self.library()[it.spell].kind == SpellType::Touch) {
            allowed |= Defence::Dodge;
        }
        if (allowed & blow.changes.will_for).is_empty() {
            allowed
        } else {
            (allowed - blow.changes.will_for) | Defence::Will.into()
        }
    }

    /// The dice whose successes are rolled again, and those whose failures are (`save.reroll`).
    pub fn rerolls(self, blow: &Blow) -> (Defences, Defences) {
        let is_unarmed = blow.weapon.is_some() && !blow.ranged && self.is_unarmed(blow.victim);
        let hindered = if is_unarmed { Defences::ALL } else { blow.changes.hindered };
        (hindered, blow.changes.favored | self.defences_with(blow.victim, Stat::Favored))
    }
}

impl Play<'_> {
    /// One that is read only for whether it is within `needs`.
    #[inline]
    fn d20(&mut self, save: (Unit, Defence), about: Option<(Unit, Roll)>, needs: u8) -> u8 {
        call!(self.table, 1, "{}'s save on {} {needs}", save.0, save.1);
        self.table.will_read(SIDES, |die| die <= needs);
        match about {
            Some((unit, roll)) => self.die(unit, roll, SIDES),
            None => self.table.die(SIDES),
        }
    }

    /// A save that is no part of an attack.
    pub fn save(&mut self, unit: Unit, defence: Defence) -> bool {
        let look = self.look();
        let is_favored = look.defences_with(unit, Stat::Favored).contains(defence);
        self.roll_under(unit, defence, look.defence(unit, defence), is_favored)
    }

    pub fn will_save(&mut self, unit: Unit, magic: bool, is_favored: bool) -> bool {
        let look = Look { magic, ..self.look() };
        let is_favored =
            is_favored || look.defences_with(unit, Stat::Favored).contains(Defence::Will);
        self.roll_under(unit, Defence::Will, look.defence(unit, Defence::Will), is_favored)
    }

    /// `save.roll-under`
    pub fn roll_under(
        &mut self,
        unit: Unit,
        defence: Defence,
        needs: u8,
        is_favored: bool,
    ) -> bool {
        let own = Some((unit, Roll::Own(defence)));
        let die = if is_in_doubt(needs) { self.d20((unit, defence), own, needs) } else { 0 };
        let again =
            if die > needs && is_favored { self.d20((unit, defence), None, needs) } else { 0 };
        let saved = needs > 0 && (if again > 0 { again } else { die }) <= needs;
        self.emit(Event::Save { unit, defence, needs, die, again, saved });
        saved
    }

    /// `merc.master-stroke`
    pub fn roll_ahead(&mut self) {
        let look = self.look();
        let Some(blow) = look.blow() else { return };
        let (unit, needs) = (blow.victim, look.needs(look.state.sequence(), blow));
        for defence in Defences::BODILY.iter().filter(|it| needs[it.index()] > 0) {
            call!(self.table, 1, "{unit}'s save on {defence}, ahead of time");
            let die = self.die(self.state.sequence().attacker, Roll::Forced(defence), SIDES);
            self.blow_mut().saves.dice[defence.index()] = die;
            self.emit(Event::Foreseen { unit, defence, die });
        }
    }

    /// Rolls those of these dice that are not yet known, and says whether any of them saves.
    #[inline]
    fn is_saved_by(&mut self, defences: Defences) -> bool {
        let untried = defences - self.blow_mut().saves.tried;
        if !untried.is_empty() {
            self.roll_dice(untried);
        }
        !(self.blow_mut().saves.saved & defences).is_empty()
    }

    /// `save.one-roll`
    fn roll_dice(&mut self, defences: Defences) {
        let look = self.look();
        let Some(blow) = look.blow() else { return };
        let (unit, mut saves, (hindered, favored)) = (blow.victim, blow.saves, look.rerolls(blow));
        let rolled = defences.such_that(|defence| is_in_doubt(saves.needs[defence.index()]));
        for defence in rolled.iter() {
            let (at, forced) =
                (defence.index(), (self.state.sequence().attacker, Roll::Forced(defence)));
            if saves.dice[at] == 0 {
                saves.dice[at] = self.d20((unit, defence), Some(forced), saves.needs[at]);
            }
        }
        for defence in defences.iter() {
            let needs = saves.needs[defence.index()];
            let die = if rolled.contains(defence) { saves.dice[defence.index()] } else { 0 };
            let is_due = match die {
                0 => false,
                _ if die <= needs => {
                    hindered.contains(defence)
                        && !favored.contains(defence)
                        && !self.use_shield_wall(unit, defence)
                }
                _ => {
                    !hindered.contains(defence)
                        && (favored.contains(defence) || self.use_shield_wall(unit, defence))
                }
            };
            let again = if is_due { self.d20((unit, defence), None, needs) } else { 0 };
            let saved = needs > 0 && (if is_due { again } else { die }) <= needs;
            saves.saved |= Defences::of(saved.then_some(defence));
            if needs > 0 {
                self.emit(Event::Save { unit, defence, needs, die, again, saved });
            }
        }
        saves.tried |= defences;
        self.blow_mut().saves = saves;
        let is_undodged = (saves.tried - saves.saved).contains(Defence::Dodge);
        let sequence = self.state.sequence_mut();
        sequence.blocked |=
            unit == sequence.target && saves.saved.contains(Defence::Block) && is_undodged;
    }

    /// Spends one of the sequence's re-rolls of Block, if there is one (`formation.shield-wall`).
    fn use_shield_wall(&mut self, unit: Unit, defence: Defence) -> bool {
        let used = self.state.sequence().block_rerolls;
        let is_left = defence == Defence::Block
            && i32::from(used) < self.look().stat(unit, Stat::BlockRerolls);
        self.state.sequence_mut().block_rerolls += u8::from(is_left);
        is_left
    }

    /// `save.hit`
    pub fn is_hit(&mut self) -> bool {
        !self.is_saved_by(Defences::only(Defence::Block) | Defence::Dodge.into())
    }

    pub fn is_blocked(&mut self) -> bool {
        self.is_saved_by(Defence::Block.into()) && !self.is_saved_by(Defence::Dodge.into())
    }

    pub fn roll_saves(&mut self) {
        let (look, sequence) = (self.look(), self.state.sequence());
        let Some(&blow) = look.blow().filter(|blow| look.state.stands(blow.victim)) else { return };
        let (attacker, victim, harms) = (sequence.attacker, blow.victim, look.harms(&blow));
        let mut landed = Conditions::NONE;
        if !harms.is_empty() {
            let allowed =
                harms.iter().fold(Defences::NONE, |all, harm| all | look.allowed(&blow, harm));
            self.blow_mut().saves.needs = look.needs(sequence, &blow);
            self.is_saved_by(allowed);
            landed = harms.such_that(|harm| self.lands(&blow, harm));
            self.then([Step::AfterSaves { harmed: !landed.is_empty() }]);
        }
        let gained = match blow.bystander {
            true => Conditions::NONE,
            false => {
                blow.effects.iter().map(|effect| effect.0).collect::<Conditions>()
                    - self.library().harmful
            }
        };
        // The effects of one attack land together, so what they set off is put on the stack first.
        for &(condition, stacks) in blow.effects.iter().rev() {
            if gained.contains(condition) {
                self.raise(Signal::between(Moment::Gains, attacker, victim).of(condition, stacks));
            } else if landed.contains(condition) {
                self.announce(attacker, victim, condition, stacks);
            }
        }
        if !harms.is_empty() {
            self.raise(Signal::between(Moment::Blocks, victim, attacker));
            self.raise(Signal::between(Moment::Hits, attacker, victim));
            self.raise(Signal::between(Moment::Forced, attacker, victim));
        }
        // A mortal wound comes last, since nothing lands on a unit that has left the map.
        let order = blow.effects.iter().filter(|it| it.0 != Condition::MortalWound);
        for &(condition, stacks) in
            order.chain(blow.effects.iter().filter(|it| it.0 == Condition::MortalWound))
        {
            if gained.contains(condition) {
                self.land(Some(attacker), attacker, condition, stacks, false);
            } else if landed.contains(condition) {
                self.land(Some(attacker), victim, condition, stacks, blow.scatters_straight);
            }
        }
    }

    /// Whether an effect gets past the victim's dice, rolling any that only it allows.
    fn lands(&mut self, blow: &Blow, condition: Condition) -> bool {
        let unit = blow.victim;
        if self.is_saved_by(self.look().allowed(blow, condition)) {
            self.emit(Event::Saved { unit, condition });
            return false;
        }
        !self.look().conditions_with(unit, Stat::Immune).contains(condition)
    }

    fn announce(&mut self, attacker: Unit, victim: Unit, condition: Condition, stacks: u8) {
        let condition = self.library()[condition].becomes.unwrap_or(condition);
        self.raise_suffering(attacker, victim, condition, stacks);
        if condition == Condition::MortalWound
            && victim.side() != attacker.side()
            && !self.state[victim].doomed
        {
            self.raise(Signal::between(Moment::KnocksOut, attacker, victim));
        }
        self.raise(Signal::between(Moment::Inflicts, attacker, victim).of(condition, stacks));
    }

    /// One more effect of an attack whose dice are cast (`save.riders`).
    pub fn add_rider(&mut self, condition: Condition, stacks: u8, can_be_saved: bool) {
        let look = self.look();
        let Some(&blow) = look.blow().filter(|blow| stacks > 0 && look.state.stands(blow.victim))
        else {
            return;
        };
        let attacker = look.state.sequence().attacker;
        if !self.library().harmful.contains(condition) {
            return self.afflict(Some(attacker), attacker, condition, stacks);
        }
        let is_immune = look.conditions_with(blow.victim, Stat::Immune).contains(condition);
        if !is_immune && (!can_be_saved || self.lands(&blow, condition)) {
            self.mark_harmed();
            self.announce(attacker, blow.victim, condition, stacks);
            self.land(Some(attacker), blow.victim, condition, stacks, false);
        }
    }

    fn mark_harmed(&mut self) {
        if let Some(Step::AfterSaves { harmed }) =
            self.state.steps.iter_mut().find(|it| matches!(it, Step::AfterSaves { .. }))
        {
            *harmed = true;
        }
    }

    pub fn after_saves(&mut self, harmed: bool) {
        let look = self.look();
        let Some(&Blow { victim, breaks, reveals, .. }) =
            look.blow().filter(|it| look.state.stands(it.victim))
        else {
            return;
        };
        // cond.break: a spell's Block, or cover's, breaks no shield.
        if breaks {
            let shield = look.shield(victim);
            let raised = look.blow().map_or(0, |blow| {
                blow.changes.at_least[Defence::Block.index()].max(look.cover(victim, false))
            });
            if shield > 0
                && shield >= look.stat(victim, Stat::LeastBlock).max(raised.into())
                && self.is_blocked()
            {
                self.break_shield(victim);
            }
        }
        if reveals && self.state.hidden.contains(victim) {
            let slips_away =
                self.look().has(victim, Stat::DodgesOut) && self.is_saved_by(Defence::Dodge.into());
            if !slips_away {
                self.reveal(victim, "thief.break");
            }
        }
        if harmed && self.look().is_concentrating(victim) {
            self.note(victim, "must keep its concentration", "react.concentration");
            if !self.will_save(victim, false, false) {
                self.interrupt(victim);
            }
        }
    }

    /// A condition that an ability inflicts, to be saved with Full Defence.
    pub fn threaten(&mut self, attacker: Unit, target: Unit, condition: Condition, stacks: u8) {
        let mut blow = Blow::default();
        blow.add(condition, stacks);
        let sequence =
            self.look().sequence_of(attacker, target, Cause::Ability, Default::default());
        if self.state.stands(target) && self.nest(Sequence { blow: Some(blow), ..sequence }) {
            self.turn_blow_on(target, false, false);
            self.then([Step::React, Step::Face, Step::Close]);
        }
    }
}
