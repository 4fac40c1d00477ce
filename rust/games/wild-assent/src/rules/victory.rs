//! Victory, and the limits that cap a match.

use lanista_core::{Ending, Outcome, Seats};

use crate::ability::PowerId;
use crate::content::Victory;
use crate::event::Event;
use crate::ledger::Key;
use crate::state::{End, MAX_FRAMES};
use crate::unit::{Side, Unit, Units};
use crate::{Look, Play};

/// The most abilities in one Gladiator's turn. Only a loop needs more.
const MAX_BEGUN: u16 = 1000;
/// More steps than an activation, an attack in it and one ability add before room is checked again.
const STEPS_AHEAD: usize = 16;

impl Look<'_> {
    /// Those of whom a side must keep one on the board. Summons never count.
    pub fn vital(self) -> Units {
        match self.game.format.victory {
            Victory::Deathmatch => self.game.format.assents,
            Victory::LastManStanding => Units::FIELDED,
        }
    }

    pub fn has_lost(self, side: Side) -> bool {
        (self.state.team(side) & self.vital()).is_empty()
    }

    pub fn rule_of(self, end: End) -> &'static str {
        match (end, self.game.format.victory) {
            (End::WonBy(_), Victory::LastManStanding) => "match.last-man",
            (End::WonBy(_), _) if self.game.format.players == 2 => "match.deathmatch-team",
            (End::WonBy(_), _) => "match.deathmatch",
            (End::BothFell, _) => "match.check-timing",
            (End::RoundLimit, _) => "match.round-limit",
            (End::Loop { .. }, _) => "match.loop-guards",
        }
    }

    pub fn outcome(self, end: End) -> Outcome {
        let seats = |side| {
            Seats(self.game.format.troupes_of(side).map(|troupe| 1 << self.seat_of(troupe)).sum())
        };
        let (ending, winners) = match end {
            End::WonBy(side) => (Ending::Won, seats(side)),
            End::BothFell => (Ending::Drawn, Seats::NONE),
            End::RoundLimit | End::Loop { .. } => (Ending::Capped, Seats::NONE),
        };
        let looping = if let End::Loop { ability } = end { Some(ability.0) } else { None };
        Outcome {
            ending,
            winners,
            first: seats(Side::Red),
            rounds: self.state.round,
            rule: self.rule_of(end),
            looping,
        }
    }
}

impl Play<'_> {
    pub fn check_victory(&mut self) {
        match Side::BOTH.map(|side| self.look().has_lost(side)) {
            [false, false] => {}
            [true, true] => self.end(End::BothFell),
            [red_lost, _] => self.end(End::WonBy(if red_lost { Side::Blue } else { Side::Red })),
        }
    }

    pub fn end(&mut self, end: End) {
        if self.state.end.is_none() {
            self.state.end = Some(end);
            self.emit(Event::Ended(end));
        }
    }

    /// Stops a match that has passed a limit, and blames `ability`, or else the last one at work.
    pub fn cap(&mut self, ability: Option<PowerId>) {
        self.end(End::Loop { ability: ability.or(self.state.last_ability).unwrap_or_default() });
    }

    /// Whether more can be set going. If not, the match is capped.
    #[inline]
    #[must_use]
    pub fn has_room(&mut self, ability: Option<PowerId>) -> bool {
        let state = &*self.state;
        let has_room = state.begun < MAX_BEGUN
            && state.frames.len() < MAX_FRAMES
            && state.steps.room() >= STEPS_AHEAD;
        if !has_room {
            self.cap(ability);
        }
        has_room
    }

    /// Writes in the ledger, or caps the match if that is full.
    pub fn note(&mut self, unit: Unit, key: Key, change: i32) {
        if !self.state.ledger.add(unit, key, change) {
            self.cap(None);
        }
    }
}
