//! Knockouts, fate, and the other ways for a match to end.

use lanista_core::{Ending, Outcome, Seats, call};

use crate::event::Event;
use crate::model::Models;
use crate::state::{End, Fate};
use crate::{Look, Play};

impl End {
    pub fn rule(self) -> &'static str {
        match self {
            Self::WonBy(_) => "win.victor",
            Self::BothFell => "end.both",
            Self::TurnCap => "end.turn-cap",
            Self::Loop { .. } => "end.never-stuck",
        }
    }
}

impl Look<'_> {
    pub fn outcome(self, end: End) -> Outcome {
        let (ending, winners) = match end {
            End::WonBy(side) => (Ending::Won, Seats::only(side.seat())),
            End::BothFell => (Ending::Drawn, Seats::NONE),
            End::TurnCap | End::Loop { .. } => (Ending::Capped, Seats::NONE),
        };
        Outcome {
            ending,
            winners,
            first: Seats::only(self.state.player_one.seat()),
            rounds: self.state.turn,
            rule: end.rule(),
            looping: if let End::Loop { ability } = end { Some(ability.0) } else { None },
        }
    }
}

impl Play<'_> {
    /// `by_spell` says that the last Damage came straight from a spell (`end.by-a-wizard`).
    pub fn knock_out(&mut self, wizards: Models, by_spell: bool) {
        let active = self.state.active;
        for side in
            [active, active.other()].into_iter().filter(|side| wizards.contains(side.wizard()))
        {
            self.emit(Event::KnockedOut(side.wizard()));
            call!(self.table, 1, "the fate of {}", side.wizard());
            let score = (self.table.die(6), if by_spell { 2 } else { 0 });
            let fate =
                if i16::from(score.0) + score.1 >= 6 { Fate::Dead } else { Fate::Unconscious };
            self.state[side].fate = Some(fate);
            self.emit(Event::Fate { side, score, fate });
        }
        let standing = (Models::WIZARDS - wizards).first();
        self.end(standing.map_or(End::BothFell, |wizard| End::WonBy(wizard.owner())));
    }

    /// Nothing that was pending resolves (`end.at-once`).
    pub fn end(&mut self, end: End) {
        self.state.end = Some(end);
        self.state.steps.clear();
        self.state.frames.clear();
        self.emit(Event::Ended(end));
    }
}
