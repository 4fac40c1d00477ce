//! An activation and its actions.

use lanista_core::{Illegal, require};

use super::{AttackKind, Errand};
use crate::ability::{Moment, Until};
use crate::content::MoveCost;
use crate::event::Event;
use crate::model::{Fatigue, Model, Models};
use crate::step::{Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    /// The base that is activating. Only the steps of an activation ask for it.
    #[inline]
    pub fn actor(self) -> Model {
        self.state.work.turn.activating.unwrap_or_default()
    }

    /// The model that an Attack Action would be made by.
    #[inline]
    pub fn attacker(self, by_rider: bool) -> Option<Model> {
        if by_rider {
            self.state.pair(self.actor()).without(self.actor()).first()
        } else {
            Some(self.actor())
        }
    }

    pub fn check_activation(self, model: Model) -> Result<(), Illegal> {
        let (state, turn) = (self.state, &self.state.work.turn);
        require(
            (state.cohort(state.active) - state.mounted).contains(model),
            "turn.activate",
            "that is not a model of yours in play",
        )?;
        if turn.is_clear && !turn.eligible.contains(model) {
            require(
                state.cohort(state.active).len() == 1,
                "clear.no-activation",
                "nobody activates in a clear turn",
            )?;
            return Err(Illegal {
                rule: "timing.lms-order",
                reason: "only a model that began the turn alone activates in it, and once",
            });
        }
        require(self.is_fit(model), "fatigue.no-activate", "it is not Ready")?;
        require(
            turn.eligible.contains(model),
            "turn.step-one-locks",
            "it did not begin the turn Ready",
        )?;
        require(
            self.activatable().contains(model),
            "duellum.must-activate",
            "a Ready duelist must be the one",
        )
    }
}

impl Play<'_> {
    pub fn activate(&mut self, model: Model) {
        let turn = &mut self.state.work.turn;
        (turn.activating, turn.eligible) = (Some(model), Models::NONE);
        (turn.hurt_by_hazards, turn.hazard_kill) = (Models::NONE, false);
        self.emit(Event::Model(model, "activates", "turn.activate"));
        self.then([Step::OfferAction, Step::Proclaim(Moment::ActivationEnd), Step::EndActivation]);
        self.proclaim(Moment::ActivationStart);
    }

    /// `fatigue.exhausted-no-action`
    #[inline]
    pub fn offer_action(&mut self) {
        let model = self.look().actor();
        if self.state.in_play.contains(model)
            && self.state[model].fatigue != Fatigue::Exhausted
            && !self.state.work.turn.has_rested
        {
            self.ask(Question::Act);
        }
    }

    /// `move.first-free`, `move.extra-cost`, `timing.cost-first`
    pub fn move_action(&mut self) {
        let (model, is_paid) =
            (self.look().actor(), std::mem::replace(&mut self.state.work.turn.has_moved, true));
        let owes = is_paid && self.game.options.move_cost == MoveCost::After;
        self.tire(model, (is_paid && !owes).into(), "move.extra-cost");
        self.declare_move(model, self.state.active, Errand::Activation { owes });
    }

    /// `mount.double-attack`, `pair.double-cost`
    pub fn attack_action(&mut self, attacker: Model, target: Model) {
        let is_first = !std::mem::replace(&mut self.state.work.turn.has_attacked, true);
        if let Some(other) =
            self.state.pair(attacker).without(attacker).first().filter(|_| is_first)
        {
            self.then([Step::SecondAttack(other)]);
        }
        self.tire(attacker, 1, "attack.cost");
        self.declare_attack(attacker, target, AttackKind::Action, None);
    }

    /// An unseated rider has left the activation (`pair.unseat`).
    pub fn second_attack(&mut self, model: Model) {
        if self.state.body(model) == self.look().actor() && !self.state.work.turn.has_rested {
            self.offer_target(model, self.look().targets(model), AttackKind::Action);
        }
    }

    pub fn end_activation(&mut self) {
        self.reward_hazard_kill();
        self.state.work.turn.activating = None;
        self.expire(Until::Activation);
    }

    /// `pool.hazard-kill`
    pub fn reward_hazard_kill(&mut self) {
        if self.state.work.turn.activating.is_some()
            && std::mem::take(&mut self.state.work.turn.hazard_kill)
        {
            self.earn(self.state.active, 1, None, "favor.hazard-kill");
        }
    }
}
