//! The order of a turn, and what is said to an action that comes at the wrong time.

use lanista_core::Illegal;

use crate::ability::{Cause, Moment, Period, Slots};
use crate::action::Action;
use crate::event::Event;
use crate::model::Models;
use crate::state::{End, Phase};
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// The refusal of an action that is no answer to the question.
    pub fn out_of_turn(self, question: Question, action: Action) -> Illegal {
        let has_favor = self.state[self.state.active].favor > 0;
        let crowd_is_to_come = self.state.steps.iter().any(|step| *step == Step::OfferCrowd);
        let (rule, reason) = match (question, action) {
            (Question::Discipline(_), _) => ("choice.discipline", "Disciplines are picked first"),
            (Question::Terrain { .. }, _) => {
                ("setup.terrain", "Player 1 is laying out the terrain")
            }
            (Question::Edge, _) => ("setup.edge", "Player 2 must pick an edge"),
            (Question::Deploy(_), _) => ("setup.deploy-order", "the next model must be deployed"),
            (_, Action::Pay(_)) if crowd_is_to_come => {
                ("start.abilities-first", "Start Phase abilities come before the crowd")
            }
            (_, Action::Pay(_)) if !has_favor => ("crowd.roll", "there is no Favor to pay with"),
            (_, Action::Pay(_)) => {
                ("favor.once", "Favor is paid once a turn, before the crowd roll and the spell")
            }
            (_, Action::Spell(_)) if self.state.spell.is_some() => {
                ("select.commit", "this turn's spell is picked for good")
            }
            (_, Action::Use(_)) => ("ability.trigger", "no ability is on offer"),
            (Question::Crowd, _) => ("turn.phases", "first say how much Favor to pay the crowd"),
            (Question::Spell { .. }, _) => ("turn.phases", "first pick this turn's spell"),
            (Question::NextModel, _) => ("activate.allowance", "activate a model, or end the turn"),
            (Question::Activation(_), _) => {
                ("activate.one-at-a-time", "the active model must move, act or finish")
            }
            (Question::Trigger(_), _) => ("ability.trigger", "an ability is waiting to be used"),
            _ => ("ability.choice", "an ability is waiting for its choice"),
        };
        Illegal { rule, reason }
    }
}

impl Play<'_> {
    pub fn start_phase(&mut self) {
        self.state.phase = Phase::Start;
        self.emit(Event::Turn(self.state.active, self.state.turn));
        self.then([Step::StartAbilities, Step::OfferCrowd, Step::RollSpells]);
        self.suffer_lingering_damage();
    }

    pub fn start_abilities(&mut self) {
        self.raise(Cause::of(Moment::StartPhase, self.state.active.wizard()));
    }

    pub fn end_turn(&mut self) {
        self.then([Step::RemoveDoomed, Step::NextTurn]);
        self.raise(Cause::of(Moment::EndOfTurn, self.state.active.wizard()));
    }

    pub fn next_turn(&mut self) {
        self.age_statuses();
        let state = &mut *self.state;
        (state.activated, state.spell, state.begun) = (Models::NONE, None, 0);
        state.used[Period::Turn as usize] = Slots::NONE;
        if state.active != state.player_one {
            if i32::from(state.turn) >= self.game.options.turn_cap.0 {
                return self.end(End::TurnCap);
            }
            state.turn += 1;
            state.used[Period::GameTurn as usize] = Slots::NONE;
        }
        state.active = state.active.other();
        self.start_phase();
    }
}
