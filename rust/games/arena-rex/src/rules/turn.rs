//! Turns.

use crate::ability::{Moment, Period, Span, Stat, Until};
use crate::event::Event;
use crate::model::{Fatigue, Model, Models};
use crate::state::{End, Turn};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// `end.finite-turn`
const MAX_DECISIONS_IN_A_TURN: u16 = 500;

impl Look<'_> {
    /// `fatigue.ready`
    #[inline]
    pub fn is_fit(self, model: Model) -> bool {
        let fatigue = self.state[model].fatigue;
        fatigue == Fatigue::Ready
            || fatigue == Fatigue::Fatigued
                && self.state.pair(model).iter().any(|it| self.has(it, Stat::ActivatesFatigued))
    }

    /// The bases that can be activated now (`duellum.must-activate`).
    #[inline]
    pub fn activatable(self) -> Models {
        let able = (self.state.work.turn.eligible & self.state.bodies())
            .such_that(|model| self.is_fit(model));
        let bound = |&duelist: &Model| {
            self.state.is_duel
                && able.contains(duelist)
                && self.state[duelist].fatigue == Fatigue::Ready
        };
        self.state[self.state.active].duelist.filter(bound).map_or(able, Models::only)
    }

    /// `turn.step-one`
    #[inline]
    pub fn readiable(self) -> Models {
        (self.state.cohort(self.state.active) - self.state.mounted)
            .such_that(|model| self.state[model].fatigue == Fatigue::Fatigued)
    }
}

impl Play<'_> {
    pub fn first_turn(&mut self) {
        (self.state.turn, self.state.active, self.state.quiet_turns) =
            (self.state.turn + 1, self.state.first_player, 0);
        self.begin_turn();
    }

    pub fn begin_turn(&mut self) {
        let (side, cohort) = (self.state.active, self.state.cohort(self.state.active));
        // `lms.condition`, `mount.no-lms`, `clear.forced`
        let is_last = cohort.len() == 1;
        let is_clear =
            is_last || cohort.iter().all(|model| self.state[model].fatigue != Fatigue::Ready);
        let eligible = if is_clear {
            cohort.such_that(|_| is_last)
        } else {
            cohort.such_that(|model| self.look().is_fit(model))
        };
        (self.state.work.turn.is_clear, self.state.work.turn.eligible) = (is_clear, eligible);
        let rule = if is_last {
            "lms.condition"
        } else if is_clear {
            "clear.forced"
        } else {
            "turn.alternate"
        };
        self.emit(Event::Turn { number: self.state.turn, side, rule });
        if is_clear {
            self.then([
                Step::RefreshCohort,
                Step::Proclaim(Moment::TurnStart),
                Step::Proclaim(Moment::ClearStart),
                Step::OfferClearItem,
                Step::EndTurn,
            ]);
            self.state.recharge(self.state.carded & side.models(), Period::ClearTurn);
            self.expire(Span::NextClearTurn.for_side(side));
        } else {
            self.then([
                Step::Proclaim(Moment::TurnStart),
                Step::OfferStepOne,
                Step::OfferActivation,
                Step::EndTurn,
            ]);
        }
        self.expire(Span::NextTurn.for_side(side));
    }

    /// Fires a moment for each of a pair, or for a model on its own.
    #[inline]
    pub fn announce(&mut self, moment: Moment, model: Model) {
        if self.state.hooks.answers(moment) && self.state.in_play.contains(model) {
            self.fire_together(
                self.state.pair(model).iter().map(|it| (moment, it)),
                self.state.in_play,
            );
        }
    }

    /// Fires a moment of the turn or the activation. No action follows to end with a check of its own.
    #[inline]
    pub fn proclaim(&mut self, moment: Moment) {
        let mirrored = match moment {
            Moment::TurnStart => Some(Moment::OpposingTurnStart),
            Moment::TurnEnd => Some(Moment::OpposingTurnEnd),
            _ => None,
        };
        if !self.state.hooks.answers(moment)
            && !mirrored.is_some_and(|it| self.state.hooks.answers(it))
        {
            return;
        }
        let others = self
            .state
            .cohort(!self.state.active)
            .iter()
            .filter_map(|model| Some((mirrored?, model)));
        let subjects = match self.state.work.turn.activating {
            Some(model) => self.state.pair(model) & self.state.in_play,
            None => self.state.cohort(self.state.active),
        };
        self.then([Step::CheckEnd]);
        if !self.fire_together(
            subjects.iter().map(|model| (moment, model)).chain(others),
            self.state.in_play,
        ) {
            self.state.work.steps.pop();
        }
    }

    /// `turn.step-one-locks`
    pub fn ready(&mut self, model: Model) {
        self.state.work.turn.eligible -= self.state.pair(model);
        self.tire(model, -1, "turn.step-one");
    }

    pub fn offer_activation(&mut self) {
        if !self.look().activatable().is_empty() {
            self.ask(Question::Activate);
        }
    }

    pub fn end_turn(&mut self) {
        self.then([Step::Proclaim(Moment::TurnEnd), Step::Expire(Until::Turn), Step::PassTurn]);
        if self.state.work.turn.is_clear {
            self.proclaim(Moment::ClearEnd);
        }
    }

    /// `end.stall`
    pub fn pass_turn(&mut self) {
        self.state.quiet_turns += u16::from(!self.state.work.turn.has_marked);
        if i32::from(self.state.turn) >= self.game.options.turn_limit.0 {
            self.finish(End::OutOfTurns);
        } else if i32::from(self.state.quiet_turns) >= self.game.options.stall.0 {
            self.stall();
        } else {
            self.forget_turn();
            (self.state.turn, self.state.active) = (self.state.turn + 1, !self.state.active);
            self.begin_turn();
        }
    }

    /// `pool.limit`
    pub fn forget_turn(&mut self) {
        self.state.work.turn = Turn::default();
        self.state.recharge(self.state.carded, Period::Turn);
        self.state.carded.iter().for_each(|model| self.state[model].spent = 0);
    }

    /// Counts a decision of the turn. Returns whether the match goes on.
    #[inline]
    pub fn count_decision(&mut self) -> bool {
        self.state.work.turn.decisions += 1;
        if self.state.work.turn.decisions > MAX_DECISIONS_IN_A_TURN {
            self.finish(End::Looping);
        }
        self.state.work.end.is_none()
    }
}
