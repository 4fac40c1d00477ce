//! How a match, or a round of Primus Superiorum, ends.

use lanista_core::{Ending, Outcome, Seats};

use crate::ability::Stat;
use crate::content::Scenario;
use crate::event::{Event, Rule};
use crate::model::{Models, Side};
use crate::state::{End, State, Work};
use crate::step::Step;
use crate::{Look, Play};

pub const LAST_ROUND: u8 = 3;

/// The side that is left, once one or both have lost (`end.check`).
fn last_standing(has_lost: impl Fn(Side) -> bool) -> Option<End> {
    Side::BOTH
        .into_iter()
        .any(&has_lost)
        .then(|| End::Decided(Side::BOTH.into_iter().find(|&side| !has_lost(side))))
}

impl State {
    /// Leaves a finished match with nothing under way.
    pub fn drop_work(&mut self) {
        let Work { end, ability, lifted, .. } = self.work;
        self.work = Work { end, ability, lifted, ..Work::default() };
    }
}

impl Look<'_> {
    pub fn is_early_round(self) -> bool {
        self.game.format.scenario == Scenario::Primus && self.state.round < LAST_ROUND
    }

    #[inline]
    fn decision(self) -> Option<End> {
        let state = self.state;
        let has_nobody = |side| state.cohort(side).is_empty();
        let has_lost_condemned =
            |side: Side| state[side].condemned.is_some_and(|model| !state.in_play.contains(model));
        match self.game.format.scenario {
            Scenario::Damnatio => {
                last_standing(has_lost_condemned).or_else(|| last_standing(has_nobody))
            }
            Scenario::Vinculi => last_standing(has_lost_condemned),
            Scenario::Geminae => {
                let holds_both =
                    |side| self.zones().rev().take(2).all(|zone| self.controls(side, &zone));
                last_standing(|side| has_nobody(side) || holds_both(!side))
            }
            _ => last_standing(has_nobody),
        }
    }

    pub fn rule_of(self, end: End) -> Rule {
        match (end, self.game.format.scenario) {
            (End::Decided(None), _) => "end.check",
            (End::Decided(Some(side)), Scenario::Damnatio)
                if self.state[side].condemned.is_some() =>
            {
                "damnatio.defender-wins"
            }
            (End::Decided(_), Scenario::Damnatio) => "damnatio.executioner-wins",
            (End::Decided(_), Scenario::Munus | Scenario::Open) => "munus.win",
            (End::Decided(_), Scenario::Primus) => "primus.win",
            (End::Decided(_), Scenario::Venatio) => "venatio.win",
            (End::Decided(_), Scenario::Vinculi) => "vinculi.win",
            (End::Decided(_), Scenario::Duellum) => "duellum.win",
            (End::Decided(_), Scenario::Geminae) => "geminae.win",
            (End::Stalled, _) => "end.stall",
            (End::OutOfTurns, _) => "end.turn-limit",
            (End::Looping, _) => "end.finite-turn",
            (End::NoRoom, _) => "end.always-legal",
        }
    }

    /// The game has no rounds, so its turns are counted in their place.
    pub fn outcome(self, end: End) -> Outcome {
        let (ending, winners) = match end {
            End::Decided(Some(side)) => (Ending::Won, Seats::only(side.seat())),
            End::Decided(None) => (Ending::Drawn, Seats::NONE),
            _ => (Ending::Capped, Seats::NONE),
        };
        let looping = self.state.work.ability.filter(|_| end == End::Looping).map(|power| power.0);
        Outcome {
            ending,
            winners,
            first: Seats::only(self.state.first_player.seat()),
            rounds: self.state.turn,
            rule: self.rule_of(end),
            looping,
        }
    }
}

impl Play<'_> {
    pub fn finish(&mut self, end: End) {
        if self.state.work.end.is_none() {
            self.state.work.end = Some(end);
        }
    }

    /// The last line of the log.
    pub fn report_end(&mut self, end: End) {
        self.emit(Event::Ended(end, self.look().rule_of(end), self.state.work.ability));
    }

    #[inline]
    pub fn check_end(&mut self) {
        let look = self.look();
        let may_linger = self.state.hooks.stats & Stat::Lingers.bit() != 0;
        if let Some(model) = may_linger
            .then(|| self.state.in_play.iter().find(|&model| look.is_spent(model)))
            .flatten()
        {
            return self.then([Step::Settle(model), Step::CheckEnd]);
        }
        match look.decision() {
            Some(_) if look.is_early_round() => self.end_round(),
            Some(end) => self.finish(end),
            None => {}
        }
    }

    pub fn stall(&mut self) {
        if self.look().is_early_round() { self.end_round() } else { self.finish(End::Stalled) }
    }

    /// `scene.primus`, `primus.carry`
    fn end_round(&mut self) {
        // Statuses end with the round, and so does a model that one of them kept standing.
        self.state.statuses.clear();
        let spent = self.state.in_play.such_that(|model| self.look().is_spent(model));
        spent.iter().for_each(|model| self.remove(model));
        self.reward_hazard_kill();
        self.forget_turn();
        let state = &mut *self.state;
        state.in_reserve |= state.in_play - Models::LIVING_HAZARDS;
        (state.in_play, state.mounted) = (Models::NONE, Models::NONE);
        state.work = Work::default();
        match last_standing(|side| (state.in_reserve & side.models()).is_empty())
            .filter(|_| state.round + 1 == LAST_ROUND)
        {
            Some(end) => self.finish(end),
            None if i32::from(state.turn) >= self.game.options.turn_limit.0 => {
                self.finish(End::OutOfTurns)
            }
            None => {
                state.round += 1;
                self.then([Step::BeginRound]);
            }
        }
    }
}
