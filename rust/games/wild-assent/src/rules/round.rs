//! The steps of a round, and the order of turns in it.

use crate::ability::{Moment, Period, Span};
use crate::content::{FirstStep, MomentumRolls};
use crate::event::Event;
use crate::ledger::Key;
use crate::pieces::FaceSet;
use crate::state::{End, Phase, Record};
use crate::step::{Question, Step};
use crate::unit::{Troupe, Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// The troupe whose turn has this count: A1, B1, A2, B2 for the Assents, and then round and
    /// round B1, A1, B2, A2, where A leads (`round.team-cycle`).
    pub fn troupe_in_turn(self, count: u8) -> Troupe {
        let seats = 2 * self.game.format.players;
        let leads = count.is_multiple_of(2) == (count < seats);
        let side = if leads { self.state.lead } else { self.state.lead.other() };
        Troupe { side, player: (count % seats / 2) ^ self.state[side].first }
    }

    /// The count that follows `count`, kept below twice the number of seats.
    pub fn count_after(self, count: u8) -> u8 {
        let seats = 2 * self.game.format.players;
        if count + 1 == 2 * seats { seats } else { count + 1 }
    }
}

impl Play<'_> {
    pub fn begin_match(&mut self) {
        self.state.round = 1;
        self.then([Step::StartRound]);
        self.raise(Moment::MatchStart, Unit::default(), Units::ALL);
    }

    pub fn start_round(&mut self) {
        let state = &mut *self.state;
        (state.phase, state.begun) = (Phase::Start, 0);
        self.emit(Event::Round(self.state.round, self.state.lead));
        self.then([Step::OpenRound { with_card: true }]);
        self.raise(Moment::RoundStart, Unit::default(), Units::ALL);
        self.change_modifiers(|state| {
            state.ledger.promote(Units::ALL, Span::NextRound, Span::Round)
        });
    }

    /// `round.steps`, `round.card-or-dice`
    pub fn open_round(&mut self, with_card: bool) {
        self.then([Step::OrderTeams]);
        if with_card && self.game.options.first_step == FirstStep::DiceFirst {
            self.then([Step::DrawCard]);
        }
        let rolls = if self.game.options.momentum == MomentumRolls::PerTeam { 1 } else { 2 };
        for side in [self.state.lead.other(), self.state.lead] {
            for troupe in self.game.format.troupes_of(side).take(rolls).rev() {
                self.then([Step::RollMomentum(troupe)]);
            }
        }
        if with_card && self.game.options.first_step == FirstStep::CardFirst {
            self.then([Step::DrawCard]);
        }
    }

    pub fn order_teams(&mut self) {
        self.state.phase = Phase::Activations;
        self.then([Step::NextTurn(0)]);
        if self.game.format.players == 2 {
            let lead = self.state.lead;
            self.then([lead, lead.other()].map(|side| Step::Ask(Question::First(side))));
        }
    }

    pub fn go_first(&mut self, troupe: Troupe) {
        self.state[troupe.side].first = troupe.player;
        self.emit(Event::GoesFirst(troupe));
    }

    pub fn next_turn(&mut self, mut count: u8) {
        let (look, assents) = (self.look(), self.game.format.assents);
        let waiting = (self.state.in_play & Units::FIELDED) - self.state.activated;
        let seats = 2 * self.game.format.players;
        for _ in 0..2 * seats {
            let due = if count < seats { waiting & assents } else { waiting - assents };
            let next = (look.members(look.troupe_in_turn(count)) & due).first();
            count = look.count_after(count);
            if let Some(unit) = next {
                self.state.activated |= unit;
                self.state.begun = 0;
                self.then([Step::NextTurn(count)]);
                return self.activations(unit, 0);
            }
        }
        self.resolution();
    }

    /// `deck.end-order`. The Gladiators' own Skills come ahead of the cards.
    pub fn resolution(&mut self) {
        (self.state.phase, self.state.begun) = (Phase::Resolution, 0);
        self.then([Step::Edicts(0), Step::JudgeDemand, Step::EndRound]);
        self.raise(Moment::RoundEnd, Unit::default(), Units::ALL);
    }

    pub fn end_round(&mut self) {
        self.then([Step::NextRound]);
        let lapses =
            |key| matches!(key, Key::Modifier(_, Span::Round) | Key::Uses(_, Period::Round));
        self.change_modifiers(|state| state.ledger.clear(Units::ALL, lapses));
    }

    pub fn next_round(&mut self) {
        let state = &mut *self.state;
        state.demand = None;
        state.in_play.iter().for_each(|unit| state[unit].momentum = FaceSet::NONE);
        state.sides.iter_mut().for_each(|bench| bench.record = Record::default());
        (state.activated, state.granted) = (Units::NONE, Units::NONE);
        if i32::from(state.round) >= self.game.options.round_limit.0 {
            return self.end(End::RoundLimit);
        }
        (state.round, state.lead) = (state.round + 1, state.lead.other());
        self.start_round();
    }
}
