//! Full Defence, Counter and Kite, and the counterattack.

use lanista_core::{Illegal, require};

use crate::ability::{Moment, Signal};
use crate::action::Action;
use crate::event::Event;
use crate::figure::{Items, Slots};
use crate::sequence::{Cause, Position, Reaction, Sequence, Stance};
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::Defences;
use crate::unit::Unit;
use crate::work::Form;
use crate::{Look, Play};

impl Look<'_> {
    /// The weapons with which the target could strike back (`react.counter-size`).
    pub fn counter_weapons(self) -> Items {
        let &Sequence { attacker, target, melee, tile, .. } = self.state.sequence();
        if !self.may_strike_back() {
            return Items::NONE;
        }
        let (weapons, kinds) = (self.weapons(target), self.kit(target).melee);
        if melee {
            let range = |weapon| {
                1 + u8::from(self.has_reach(target, weapon) && !self.has(target, Stat::ShortSight))
            };
            let here = self.state.at(target);
            (weapons & kinds)
                .such_that(|weapon| self.game.map.melee_range(here, range(weapon)).contains(tile))
        } else if (weapons - kinds).is_empty()
            || !self.can_fire(target, self.state.at(target), attacker)
        {
            Items::NONE
        } else {
            weapons - kinds
        }
    }

    /// The bolts that it could answer with (`react.counter-ranged`).
    pub fn counter_bolts(self) -> Slots {
        let &Sequence { attacker, target, melee, .. } = self.state.sequence();
        if melee || self.kit(target).bolts.is_empty() || !self.may_strike_back() {
            return Slots::NONE;
        }
        self.kit(target).bolts.such_that(|slot| self.can_bolt(target, slot, attacker))
    }

    /// Those that it had before the sequence, and can still pay for (`react.simultaneous`).
    pub fn owed_bolts(self) -> Slots {
        let &Sequence { target, before, .. } = self.state.sequence();
        let bolts = before.map_or(Slots::NONE, |before| before.bolts);
        bolts.such_that(|slot| self.price(target, slot, Form::Plain).is_ok())
    }

    fn may_strike_back(self) -> bool {
        let sequence = self.state.sequence();
        (sequence.melee || self.is_ranged())
            && sequence.attacker.side() != sequence.target.side()
            && self.may_target(sequence.target, sequence.attacker)
    }

    pub fn can_strike_back(self) -> bool {
        !self.counter_weapons().is_empty() || !self.counter_bolts().is_empty()
    }

    fn may_drop_a_defence(self) -> Result<(), Illegal> {
        let target = self.state.sequence().target;
        if self.has(target, Stat::FullDefenceOnly) {
            let rule = self.rule_behind(target, Stat::FullDefenceOnly, "react.full");
            return require(false, rule, "it can only take Full Defence");
        }
        Ok(())
    }

    fn is_open_to_counters(self) -> Result<(), Illegal> {
        let sequence = self.state.sequence();
        let is_plain = !matches!(sequence.cause, Cause::Opportunity | Cause::Ability)
            && sequence.answering.is_none();
        require(is_plain, "react.no-counter-aoo", "this attack cannot be countered")?;
        let is_pincered = sequence.melee && sequence.position == Position::Pincer;
        require(!is_pincered, "adv.pincer-saves", "it is pincered")?;
        self.may_drop_a_defence()
    }

    pub fn may_counter(self) -> Result<(), Illegal> {
        self.is_open_to_counters()?;
        let has_reason =
            self.can_strike_back() || self.is_concentrating(self.state.sequence().target);
        require(
            has_reason,
            "react.counter-size",
            "it has nothing to strike back with, or to keep going",
        )
    }

    pub fn may_kite(self) -> Result<(), Illegal> {
        let &Sequence { target, cause, .. } = self.state.sequence();
        require(
            !self.game.map.is_tactical,
            "tactical.differences",
            "there is no Kite on this map",
        )?;
        let is_free = cause == Cause::Charge && self.state[target].links.is_empty();
        require(is_free, "react.kite", "only an unengaged unit that is charged can Kite")?;
        self.may_drop_a_defence()?;
        let can_run = self.may_run(target).is_ok() && self.move_value(target) > 0;
        require(can_run, "react.kite-result", "it cannot run")
    }

    /// `react.counter-drop`
    pub fn droppable(self) -> Defences {
        let (target, cover) =
            (self.state.sequence().target, self.cover(self.state.sequence().target, false));
        let shown = self.shown_defences(target, cover);
        Defences::BODILY.such_that(|defence| shown[defence.index()] > 0)
    }

    pub fn can_counter_again(self, unit: Unit) -> bool {
        let Some(sequence) = self.state.sequences.last() else { return false };
        sequence.target == unit
            && self.has_chain_left(unit)
            && self.is_open_to_counters().is_ok()
            && (sequence.before.is_some() || self.can_strike_back())
    }

    fn edge(self, unit: Unit, target: Unit) -> [i16; 3] {
        let edge = [
            self.standing_advantage(unit, target),
            self.stat(unit, Stat::Force),
            self.stat(unit, Stat::Finesse),
        ];
        edge.map(|value| value.clamp(-999, 999) as i16)
    }

    fn stance(self) -> Stance {
        let &Sequence { attacker, target, melee, .. } = self.state.sequence();
        let cover = if melee { 0 } else { self.cover_against(attacker, target, false) };
        Stance {
            weapons: self.distinct(target, self.counter_weapons()),
            bolts: self.counter_bolts(),
            edge: self.edge(target, attacker),
            defences: self.shown_defences(attacker, cover),
        }
    }
}

impl Play<'_> {
    /// `attack.reaction-first`
    pub fn offer_reaction(&mut self) {
        let &Sequence { attacker, target, cause, melee, warded, .. } = self.state.sequence();
        if warded || !self.state.stands(target) {
            return;
        }
        let position = self.look().position_of(self.state.sequence());
        self.state.sequence_mut().position = position;
        self.emit(Event::Sequence { attacker, target, cause, position });
        if melee && cause != Cause::Charge {
            self.link(attacker, target);
        }
        // Nobody reacts to a counterattack, or to a spell of its own.
        if self.state.sequence().answering.is_some() || attacker == target {
            return;
        }
        if self.look().may_counter().is_ok() || self.look().may_kite().is_ok() {
            self.ask(Question::React);
        } else {
            self.react(Action::FullDefence);
        }
    }

    pub fn react(&mut self, action: Action) {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        let reaction = match action {
            Action::Counter(defence) => Reaction::Counter(defence),
            Action::Kite(defence) => Reaction::Kite(defence),
            _ => Reaction::FullDefence,
        };
        self.state.sequence_mut().reaction = reaction;
        self.emit(Event::Reacted { unit: target, reaction });
        if matches!(reaction, Reaction::Counter(_)) {
            self.then([Step::Answer]);
        }
        self.raise(Signal::between(Moment::Defends, target, attacker));
        match reaction {
            Reaction::FullDefence => self.interrupt(target),
            _ => self.break_fragile_attacks(target),
        }
    }

    /// `react.counter-attack`
    pub fn offer_answer(&mut self) {
        let look = self.look();
        match (look.can_strike_back(), look.is_concentrating(look.state.sequence().target)) {
            (true, true) => self.ask(Question::Answer),
            (true, false) => self.choose_to_strike_back(),
            (false, _) => {}
        }
    }

    pub fn choose_to_strike_back(&mut self) {
        self.owe_counter();
        self.interrupt(self.state.sequence().target);
    }

    fn owe_counter(&mut self) {
        let before = self.state.sequence().before.unwrap_or_else(|| self.look().stance());
        let sequence = self.state.sequence_mut();
        (sequence.counters, sequence.before) = (sequence.counters + 1, Some(before));
    }

    pub fn counter_again(&mut self, unit: Unit) {
        if self.look().can_counter_again(unit) {
            self.state.chained[unit.index()] += 1;
            self.owe_counter();
        }
    }

    pub fn next_counter(&mut self) {
        let &Sequence { attacker, counters, before, .. } = self.state.sequence();
        let Some(before) = before.filter(|_| counters > 0) else { return };
        self.state.sequence_mut().counters -= 1;
        let is_able = !before.weapons.is_empty() || !self.look().owed_bolts().is_empty();
        if is_able && self.state.stands(attacker) {
            self.ask(Question::Riposte);
        }
    }

    /// `react.simultaneous`
    pub fn riposte(&mut self, action: Action) {
        let &Sequence { attacker, target, before, .. } = self.state.sequence();
        let (look, before) = (self.look(), before.unwrap_or_default());
        let now = look.edge(target, attacker);
        let answering =
            Some(Stance { edge: std::array::from_fn(|at| before.edge[at] - now[at]), ..before });
        match action {
            Action::Cast(slot) => self.counter_with_bolt(target, slot, attacker, answering),
            Action::Item(weapon) => {
                let sequence = look.sequence_of(target, attacker, Cause::Counter, weapon.into());
                self.begin_sequence(Sequence { answering, ..sequence }, [Step::React]);
            }
            _ => {}
        }
    }
}
