//! Capture weight, wipes, and the end of a battle.

use std::cmp::Ordering;

use lanista_core::grid::Cells;
use lanista_core::{Ending, Outcome, Seats};

use crate::content::Objective;
use crate::event::Event;
use crate::stat::Stat;
use crate::state::End;
use crate::step::{Question, Step};
use crate::unit::{Side, Unit};
use crate::{Look, Play};

/// `win.cap`
pub const LAST_TURN: u8 = 20;

fn leader([red, blue]: [u8; 2]) -> Option<Side> {
    match red.cmp(&blue) {
        Ordering::Greater => Some(Side::Red),
        Ordering::Less => Some(Side::Blue),
        Ordering::Equal => None,
    }
}

impl Look<'_> {
    /// `win.weight-order`
    #[inline(always)]
    pub fn weight(self, unit: Unit) -> u8 {
        let figure = &self.state[unit];
        if !self.state.stands(unit)
            || figure.is_disabled()
            || figure.doomed
            || self.has(unit, Stat::NoWeight)
        {
            return 0;
        }
        self.kit(unit).size << u8::from(self.has(unit, Stat::DoubleWeight))
    }

    pub fn weights(self, tiles: Cells) -> [u8; 2] {
        let there = self.state.units_on(tiles);
        [Side::Red, Side::Blue].map(|side| {
            (there & side.units())
                .iter()
                .fold(0_u8, |sum, unit| sum.saturating_add(self.weight(unit)))
        })
    }

    /// Whether it keeps its side from being wiped (`win.wipe-timing`).
    #[inline]
    pub fn is_fit(self, unit: Unit) -> bool {
        let figure = &self.state[unit];
        !(figure.is_disabled() || figure.doomed || figure.fleeting || figure.summoner.is_some())
    }

    /// Whether each side has a unit that is.
    #[inline]
    pub fn fit_sides(self) -> [bool; 2] {
        [Side::Red, Side::Blue]
            .map(|side| (self.state.standing & side.units()).iter().any(|unit| self.is_fit(unit)))
    }

    pub fn outcome(self, end: End) -> Outcome {
        let by_points = self.game.terms.objective == Objective::Points;
        let (winner, rule) = match end {
            End::Counted(winner) if by_points => (winner, "tactical.objective"),
            End::Counted(None) => (None, "win.draw"),
            End::Counted(winner) => (winner, "win.count"),
            End::Wiped(None) => (None, "win.wipe-timing"),
            End::Wiped(winner) => (winner, "win.wipe"),
            End::Retreated(side) => (Some(side.other()), "priest.egress"),
            End::Stopped(winner) => (winner, "win.cap"),
            End::Looped { .. } => (None, "win.cap"),
        };
        let ending = match (winner, end) {
            (Some(_), _) => Ending::Won,
            (None, End::Stopped(_) | End::Looped { .. }) => Ending::Capped,
            (None, _) => Ending::Drawn,
        };
        Outcome {
            ending,
            winners: winner.map_or(Seats::NONE, |side| Seats::only(side.seat())),
            first: Seats::only(self.state.first.seat()),
            rounds: self.state.turn.into(),
            rule,
            looping: if let End::Looped { ability } = end { ability.map(|it| it.0) } else { None },
        }
    }
}

impl Play<'_> {
    pub fn end(&mut self, end: End) {
        if self.state.end.is_none() {
            self.state.end = Some(end);
            // They were KO'd, and only lingered.
            let lingering = |unit: Unit| self.state[unit].doomed || self.state[unit].fleeting;
            self.state
                .standing
                .such_that(lingering)
                .iter()
                .for_each(|unit| self.take_off(unit, false));
            self.emit(Event::Ended(end));
        }
    }

    /// Stops a battle whose abilities have outgrown the state, or will not stop.
    #[cold]
    pub fn overflow(&mut self) {
        self.end(End::Looped { ability: self.state.latest });
    }

    /// Ends the battle if a side is wiped. It waits for any sequence to finish.
    #[inline]
    pub fn check_wipe(&mut self) -> bool {
        let alive = self.look().fit_sides().map(u8::from);
        let is_over = alive != [1, 1] && self.state.sequences.is_empty();
        if is_over {
            self.end(End::Wiped(leader(alive)));
        }
        is_over
    }

    pub fn score(&mut self) {
        if self.check_wipe() {
            return;
        }
        let (terms, map, turn) = (&self.game.terms, &self.game.map, self.state.turn);
        if terms.objective == Objective::Points {
            for &point in &map.points {
                if let Some(side) = leader(self.look().weights(point)) {
                    self.state.points[side.index()] += 1;
                }
            }
            self.emit(Event::Scored { points: self.state.points });
            if turn >= terms.turns {
                return self.end(End::Counted(leader(self.state.points)));
            }
        }
        let is_due = terms.objective == Objective::Capture && turn >= terms.turns;
        if !is_due && turn < LAST_TURN {
            return self.then([Step::BeginTurn]);
        }
        let weights = self.look().weights(map.zone);
        self.emit(Event::Counted { weights });
        match leader(weights) {
            winner if turn == LAST_TURN => self.end(End::Stopped(winner)),
            None if terms.overtime => self.ask(Question::FightOn),
            winner => self.end(End::Counted(winner)),
        }
    }

    /// `win.overtime`
    pub fn settle_tie(&mut self, fights_on: bool) {
        if fights_on { self.then([Step::BeginTurn]) } else { self.end(End::Counted(None)) }
    }
}
