//! An activation: Bleed, On Activation, Summons, a move, an action, and expiry.

use lanista_core::grid::{Cell, Direction};
use lanista_core::{Illegal, require};

use super::Reach;
use crate::ability::{Frame, Moment, Period, Span, Stat};
use crate::action::Action;
use crate::event::Event;
use crate::ledger::Key;
use crate::pieces::{Status, Statuses};
use crate::state::State;
use crate::step::{Question, Step};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// Those whose activations are in progress, innermost first.
    #[inline]
    pub fn activating(self) -> impl Iterator<Item = Unit> {
        self.state
            .steps
            .iter()
            .filter_map(|step| if let Step::Expire(unit) = step { Some(*unit) } else { None })
    }

    /// Whether an activation goes on: death and a fall into a Pit both end it at once.
    #[inline]
    pub fn goes_on(self, unit: Unit) -> bool {
        (self.state.in_play - self.state.fell).contains(unit)
    }

    #[inline]
    pub fn turn_options(self, unit: Unit, moved: bool, out: &mut Vec<Action>) {
        if !moved {
            self.move_options(unit, out);
        }
        self.attack_options(unit, 0, out);
        for weapon in 1..=self.equipment(unit).len() as u8 {
            self.attack_options(unit, weapon, out);
        }
        self.each_active_skill(unit, |slot, id| {
            out.extend(
                self.check_usable(&Frame::of(id, unit, slot)).is_ok().then_some(Action::Use(slot)),
            )
        });
        out.push(Action::Finish);
    }

    pub fn check_turn(self, unit: Unit, moved: bool, action: Action) -> Result<(), Illegal> {
        if let Action::Move(_) | Action::Face(_) = action {
            require(
                !moved,
                "act.ends-movement",
                "its movement is over: it has moved, or taken a free action",
            )?;
            let immobilized = self.bites(unit, Status::Immobilize);
            require(!immobilized, "status.immobilize", "it can spend no Speed in this activation")?;
        }
        match action {
            Action::Move(to) => self.check_move(unit, self.speed(unit), to),
            Action::Face(way) => self.check_turning(unit, self.speed(unit), way),
            Action::Attack { target, weapon } => self.check_attack(unit, weapon, target),
            Action::Use(slot) => self.check_skill(unit, slot),
            Action::Finish => Ok(()),
            _ => {
                require(false, "act.move-then-act", "the active Gladiator must move, act or finish")
            }
        }
    }
}

impl Play<'_> {
    /// A Gladiator's turn: one activation, or with Agile two back to back (`act.twice`).
    pub fn activations(&mut self, unit: Unit, done: u8) {
        let is_due = done == 0 || done == 1 && self.look().has(unit, Stat::Activations);
        if self.state.in_play.contains(unit) && is_due {
            self.then([Step::Activations { unit, done: done + 1 }]);
            self.activate(unit, if done == 0 { "round.once-each" } else { "act.twice" });
        }
    }

    /// `status.activation-steps`
    pub fn activate(&mut self, unit: Unit, rule: &'static str) {
        self.emit(Event::Activates(unit, rule));
        self.then([Step::Wake(unit), Step::Expire(unit)]);
        self.change_modifiers(|state| state.open_activation(unit));
        self.bleed(unit);
    }

    pub fn wake(&mut self, unit: Unit) {
        if !self.look().goes_on(unit) {
            return;
        }
        if self.look().bites(unit, Status::Stun) {
            return self.emit(Event::Skips(unit, "status.stun"));
        }
        if self.look().listens(unit, Moment::ActivationEnd) {
            self.then([Step::WindDown(unit)]);
        }
        if !self.look().listens(unit, Moment::Activation) && self.look().summons_of(unit).is_empty()
        {
            return self.offer_turn(unit, false);
        }
        self.then([Step::OfferSummons(unit), Step::Turn { unit, moved: false }]);
        self.raise(Moment::Activation, unit, unit.into());
    }

    pub fn offer_turn(&mut self, unit: Unit, moved: bool) {
        let look = self.look();
        if !look.goes_on(unit) {
            return;
        }
        if !look.is_in_pit(unit) {
            self.offer_move(Question::Turn { unit, moved });
        } else if look.bites(unit, Status::Immobilize) || look.climb_fields(unit).is_empty() {
            self.emit(Event::Skips(unit, "pit.climb-detail"));
        } else {
            self.ask(Question::Climb(unit));
        }
    }

    fn count_move(&mut self, unit: Unit) {
        let moves = &mut self.state[unit.side()].record.moves_made;
        *moves = moves.saturating_add(1);
    }

    pub fn take_move(&mut self, unit: Unit, to: Cell, reach: Reach) {
        self.count_move(unit);
        self.then([Step::Turn { unit, moved: true }]);
        self.walk(unit, to, reach, self.look().troupe_of(unit));
    }

    pub fn take_turn_on_the_spot(&mut self, unit: Unit, way: Direction) {
        self.then([Step::Turn { unit, moved: true }]);
        self.face(unit, way);
    }

    pub fn climb(&mut self, unit: Unit, to: Cell) {
        self.count_move(unit);
        self.relocate(unit, to, "pit.climb");
    }

    pub fn end_activation(&mut self, unit: Unit) {
        self.expire_statuses(unit);
        let ends = |key| {
            matches!(key, Key::Modifier(_, Span::Activation) | Key::Uses(_, Period::Activation))
        };
        self.queue_free_activation();
        self.change_modifiers(|state| state.ledger.clear(unit.into(), ends));
    }

    /// One a round for each Gladiator (`match.loop-guards`).
    pub fn grant_free_activations(&mut self, units: Units) {
        self.state.owed |= units - self.state.granted;
        self.state.granted |= units;
    }

    /// Puts a free activation behind the answers to any falls that are about to happen.
    #[inline]
    pub fn queue_free_activation(&mut self) {
        if !self.state.owed.is_empty() {
            self.then([Step::FreeActivation]);
        }
    }

    /// A free activation waits for the effect that granted it, and for an activation that the same
    /// Gladiator is in the middle of (`act.free-activation-timing`).
    #[inline]
    pub fn take_free_activation(&mut self) {
        let state = &*self.state;
        if state.owed.is_empty() || !state.frames.is_empty() || !state.attacks.is_empty() {
            return;
        }
        let look = self.look();
        if !look.is_card_open()
            && let Some(unit) = look.first_to_answer(state.owed - look.activating().collect())
            && self.has_room(None)
        {
            self.state.owed -= unit;
            self.activate(unit, "keyword.free-activation");
        }
    }
}

impl State {
    /// The statuses and modifiers that wait for a Gladiator's next activation take hold.
    pub fn open_activation(&mut self, unit: Unit) {
        (self[unit].biting, self[unit].fresh) = (self[unit].statuses, Statuses::NONE);
        self.fell -= unit;
        self.ledger.promote(unit.into(), Span::NextActivation, Span::Activation);
    }
}
