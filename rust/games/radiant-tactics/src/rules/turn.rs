//! Turns, phases and steps.

use lanista_core::call;

use crate::ability::{Moment, Until};
use crate::event::Event;
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::Class;
use crate::unit::{Side, Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// `turn.class-shift`
    #[inline]
    pub fn class(self, unit: Unit) -> Class {
        let class = self.kit(unit).class.index() + usize::from(self.has(unit, Stat::Sluggish));
        Class::from_index(class.min(Class::Heavy.index()))
    }
}

impl Play<'_> {
    pub fn begin_battle(&mut self) {
        self.then([Step::CheckWipe, self.round(Moment::BattleStart), Step::ChooseFirst]);
        for unit in self.state.standing.iter() {
            self.raise_domains(unit, false);
        }
    }

    fn round(&self, moment: Moment) -> Step {
        Step::Round { moment, rest: self.state.standing }
    }

    /// `turn.first-once`
    pub fn choose_first(&mut self) {
        let terms = &self.game.terms;
        if let Some(first) = terms.first {
            return self.set_first(first);
        }
        if terms.chooser.is_none() {
            call!(self.table, 1, "who chooses to go first");
            self.table.will_show(Side::NAMES);
            let die = self.table.die(2);
            self.state.chooser = Side::from_index(usize::from(die) - 1);
            self.emit(Event::Chooser { side: self.state.chooser, die });
        }
        self.ask(Question::First);
    }

    pub fn set_first(&mut self, side: Side) {
        self.state.first = side;
        self.emit(Event::First(side));
        self.then([Step::BeginTurn]);
    }

    pub fn begin_turn(&mut self) {
        self.state.turn += 1;
        self.state.phase = Class::Light;
        for unit in Units::ALL.iter() {
            let resets = self.kit(unit).each_turn;
            let figure = &mut self.state[unit];
            figure.activated = false;
            figure.used -= resets;
        }
        // What was given for the last turn after it had ended, as by a summon that burst.
        let turn = self.state.turn;
        self.end_statuses(|status| matches!(status.until, Until::Turn(last) if last < turn));
        for unit in self.state.hidden.such_that(|unit| self.state[unit].hidden_until < turn).iter()
        {
            self.reveal(unit, "thief.stealth");
        }
        self.then([self.round(Moment::TurnStart), Step::BeginPhase]);
    }

    /// `turn.phase-order`
    pub fn begin_phase(&mut self) {
        let first = self.state.first;
        self.emit(Event::Phase { turn: self.state.turn, phase: self.state.phase });
        // The fallen too, since they can be brought back.
        for unit in Units::ALL.iter() {
            let resets = self.kit(unit).each_phase;
            let figure = &mut self.state[unit];
            figure.used -= resets;
            figure.casts = 0;
        }
        self.state.standing.iter().for_each(|unit| self.lapse_conditions(unit));
        self.state.statuses.iter_mut().for_each(|status| status.spent = false);
        self.then([
            self.round(Moment::PhaseStart),
            Step::Auras,
            Step::BeginSide(first),
            Step::BeginSide(first.other()),
            Step::EndPhase,
        ]);
    }

    pub fn begin_side(&mut self, side: Side) {
        self.state.step = side;
        self.start_afresh();
        self.then([Step::Works, Step::Activations]);
    }

    /// Resets what is counted within one activation or step.
    pub fn start_afresh(&mut self) {
        self.state.chained = [0; Unit::COUNT];
        (self.state.churn, self.state.latest) = (0, None);
    }

    pub fn next_activation(&mut self) {
        let (look, phase) = (self.look(), self.state.phase.index());
        let waiting = (look.state.standing & look.state.step.units())
            .such_that(|unit| !look.state[unit].activated && !look.has(unit, Stat::NoActivation));
        let due = waiting.such_that(|unit| look.class(unit).index() <= phase);
        let early = (waiting - due)
            .such_that(|unit| look.has(unit, Stat::Haste) && look.class(unit).index() == phase + 1);
        match due.first() {
            Some(unit) if due.len() == 1 && early.is_empty() => {
                self.then([Step::Activate(unit), Step::Activations]);
            }
            None if early.is_empty() => self.end_step(),
            _ => self.ask(Question::Activate { due, early }),
        }
    }

    /// Passes over the units that were due and could not activate (`cond.stun`, `turn.class-shift`).
    pub fn end_step(&mut self) {
        if !self.state.statuses.is_empty() {
            for unit in (self.state.step.units() - self.state.standing).iter() {
                if !self.state[unit].activated && self.kit(unit).class <= self.state.phase {
                    self.expire(Until::Activates(unit));
                }
            }
        }
        for unit in (self.state.standing & self.state.step.units()).iter() {
            if !self.state[unit].activated && self.look().class(unit) <= self.state.phase {
                self.state[unit].activated = true;
                self.note(unit, "loses its activation", "cond.stun");
            }
        }
    }

    /// `turn.end-order`
    pub fn end_phase(&mut self) {
        self.expire(Until::Phase);
        if let Some(&next) = Class::ALL.get(self.state.phase.index() + 1) {
            self.state.phase = next;
            return self.then([Step::BeginPhase]);
        }
        let rest = self.state.standing;
        self.then([self.round(Moment::TurnEnd), Step::Tests { rest }, Step::EndTurn, Step::Score]);
    }

    pub fn end_turn(&mut self) {
        if self.check_wipe() {
            return;
        }
        let turn = self.state.turn;
        self.end_melodies();
        for unit in self.state.standing.iter() {
            if self.game.options.clears_links() {
                self.state[unit].links.clear();
            }
            if self.state[unit].hidden_until == turn {
                self.reveal(unit, "thief.stealth");
            }
            if self.state[unit].fleeting {
                self.dismiss(unit);
            }
        }
        self.end_statuses(|status| matches!(status.until, Until::Turn(last) if last <= turn));
        Side::ALL.iter().for_each(|&side| self.reinforce(side));
    }
}
