//! Resolving a card or an ability, clause by clause.

use lanista_core::ability::{Amount, Op};
use lanista_core::call;

use super::{Frame, Happening, Moment, Stage, Stat, Until, Words};
use crate::Play;
use crate::content::Kind;
use crate::event::Event;
use crate::state::Status;
use crate::step::{Question, Step};
use crate::thing::{Thing, Things};

impl Play<'_> {
    /// Carries on with the innermost frame, until it is done or something must come between.
    pub fn resolve(&mut self) {
        if self.state.frame().stage < Stage::Resolving && !self.begin_resolving() {
            return self.finish_frame();
        }
        let clauses = &self.game.power(self.state.frame().ability).ability.clauses;
        self.then([Step::Resolve]);
        let room = self.state.work.steps.room();
        while self.state.work.steps.room() == room {
            let (present, momentum, frame) =
                (self.state.present, self.state.momentum, self.state.frame_mut());
            frame.targets = frame.targets & present;
            let (targets, seat, next) = (frame.targets, frame.seat, usize::from(frame.next));
            // Players are reached clockwise from the holder of Momentum.
            let from_holder = Things(targets.0 & u64::MAX << Thing::player(momentum).index());
            match (
                from_holder.first().or(targets.first()),
                clauses.get(next).filter(|_| self.state.is_in(seat)),
            ) {
                (Some(thing), _) => self.reach(thing),
                (None, Some(clause)) => {
                    self.state.frame_mut().next += 1;
                    self.clause(&clause.op);
                }
                (None, None) => {
                    self.state.work.steps.pop();
                    return self.finish_frame();
                }
            }
        }
    }

    /// Puts a Minion or a Pump into play. False if the card or ability comes to nothing.
    fn begin_resolving(&mut self) -> bool {
        let frame = *self.state.frame();
        if frame.stage == Stage::Cancelled || !self.state.is_in(frame.seat) {
            return false;
        }
        self.state.frame_mut().stage = Stage::Resolving;
        let Some(card) = frame.card.filter(|&card| self.game.card(card).kind != Kind::QuickHit)
        else {
            return true;
        };
        let needed = Things::of(frame.host) | Thing::player(frame.owner).into();
        let piece = if !(needed - self.state.present).is_empty() || self.look().is_taken(card) {
            None
        } else {
            self.enter(card, frame.owner, frame.seat, frame.host)
        };
        let Some(piece) = piece else {
            self.emit(|_| Event::Note("The card can no longer enter play.", "card.needs-target"));
            return false;
        };
        self.state[piece].x = frame.x;
        *self.state.frame_mut() = Frame {
            card: None,
            carrier: Some(piece),
            this: Some(piece),
            stage: Stage::Resolving,
            ..frame
        };
        self.tell(Happening::new(Moment::Entered, piece));
        true
    }

    /// `play.quick-hit`, `timing.state-check`
    fn finish_frame(&mut self) {
        let frame = self.state.work.frames.pop().unwrap_or_default();
        frame.card.into_iter().for_each(|card| self.put_in_discard_pile(frame.owner, card));
        if frame.news.is_some_and(|news| news.moment == Moment::WouldFall) {
            // A replacement is part of the check that it broke into, and takes no credit from its cause.
            return self.then([Step::Check]);
        }
        self.state.work.cause = Some(frame.seat);
        self.then([Step::Check, Step::NewsBy(frame.seat)]);
    }

    fn clause(&mut self, op: &Op<Words>) {
        let (look, frame) = (self.look(), self.state.frame());
        match op {
            Op::Unless(condition, _) if condition.holds(&look.scope(frame)) => {}
            Op::Unless(_, to) | Op::Jump(to) => self.state.frame_mut().next = *to,
            Op::May(otherwise) => self.ask(frame.seat, Question::May { otherwise: *otherwise }),
            Op::Choose(_) => self.offer_choice(),
            Op::Roll(amount) => self.state.frame_mut().rolled = self.work_out(amount) as u8,
            Op::Do(effect, _) => {
                let Some(who) = effect.who() else { return self.affect_the_action(effect) };
                let mut targets = look.reached_by(frame, effect);
                if targets.is_empty() {
                    return;
                } else if who.random {
                    targets = Things::of(targets.iter().nth(self.table.pick(targets.len())));
                }
                let value = effect.amount().map_or(0, |amount| self.work_out(amount)) as i8;
                let frame = self.state.frame_mut();
                (frame.targets, frame.value) = (targets, value);
            }
        }
    }

    /// `general.d6`
    #[inline]
    fn work_out(&mut self, amount: &Amount<Words>) -> i32 {
        let roll = |&sides| {
            call!(self.table, 1, "a card's effect");
            i32::from(self.table.die(sides))
        };
        let (dice, seat) = (amount.dice.iter().map(roll).sum(), self.state.frame().seat);
        if !amount.dice.is_empty() {
            self.emit(|look| Event::Count(look.player(seat), "rolls", dice, "", "general.d6"));
        }
        amount.value(dice, &self.look().scope(self.state.frame()))
    }

    pub fn give_status(&mut self, status: Status) {
        let is_a_sum =
            !status.becomes && status.stand_in().is_none() && status.stat != Stat::Control;
        let is_alike = |it: &&mut Status| {
            is_a_sum
                && (it.thing, it.stat, it.until, it.becomes)
                    == (status.thing, status.stat, status.until, false)
        };
        let status = Status { arrival: self.state.tick(), ..status };
        match self.state.statuses.iter_mut().find(is_alike) {
            _ if is_a_sum && status.value == 0 => return,
            Some(old) => {
                old.value = (i32::from(old.value) + i32::from(status.value)).clamp(-99, 99) as i8
            }
            None => {
                if self.state.statuses.try_push(status).is_some() {
                    return self.cut_short();
                }
            }
        }
        self.state.index_statuses();
        self.emit(|look| Event::Status(look.name(status.thing), status));
    }

    /// Ends the statuses that last until then. One that lasts less long ends with them.
    #[inline]
    pub fn expire(&mut self, until: Until) {
        let ends = |it: Until| {
            it == until
                || it == Until::Attack && until == Until::Action
                || matches!(it, Until::Attack | Until::Action)
                    && matches!(until, Until::Wave | Until::Breather)
        };
        if self.state.statuses.iter().any(|status| ends(status.until)) {
            self.end_statuses(|status| ends(status.until));
            if !matches!(until, Until::Attack | Until::Action) {
                // Whoever acted last has no hand in what falls of this (`score.credit`).
                self.state.work.cause = None;
            }
            self.then([Step::Check, Step::News]);
        }
    }

    pub fn end_statuses(&mut self, ends: impl Fn(&Status) -> bool) {
        while let Some(at) = self.state.statuses.iter().rposition(&ends) {
            let status = self.state.statuses.remove(at);
            if status.stat != Stat::Control || !self.state.present.contains(status.thing) {
                continue;
            }
            // A card that has been lent on stays where it is, and skips this borrower on its way back.
            if let Some(later) =
                self.state.statuses[at..].iter_mut().find(|it| it.lends(status.thing))
            {
                later.value = status.value;
            } else {
                let lender = Some(status.value as u8).filter(|&seat| self.state.is_in(seat));
                self.give_control(status.thing, lender.unwrap_or(self.state[status.thing].owner));
            }
        }
        self.state.index_statuses();
    }
}
