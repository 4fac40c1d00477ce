//! The Action Phase: one model at a time, each with a Move and an Action.

use lanista_core::{Illegal, require};

use crate::ability::{PowerId, Stat};
use crate::action::Action;
use crate::content::NewMinion;
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::step::{Activation, Question, Step};
use crate::{Look, Play};

impl Look<'_> {
    #[inline]
    pub fn ready_models(self) -> Models {
        self.state.team(self.state.active) - self.state.activated
    }

    pub fn check_activate(self, model: Model) -> Result<(), Illegal> {
        let state = self.state;
        let present = state.in_play.contains(model);
        require(present, "activate.allowance", "that model is not in the arena")?;
        require(model.owner() == state.active, "activate.allowance", "that is an enemy model")?;
        let ready = !state.activated.contains(model);
        if self.game.options.new_minion == NewMinion::NextTurn && !model.is_wizard() {
            require(
                ready,
                "summon.acts",
                "that Minion is new this turn, or has had its activation",
            )?;
        }
        require(ready, "activate.one-at-a-time", "that model has no activation left this turn")
    }

    /// A Wizard that is made to act out of its own turn, or for the enemy, casts the fallback spell.
    #[inline]
    pub fn action_of(self, model: Model) -> PowerId {
        if !model.is_wizard() {
            return self.discipline(model.owner()).minion_action;
        }
        let own_turn = model.owner() == self.state.active && !self.state.controlled.contains(model);
        self.state.spell.filter(|_| own_turn).unwrap_or(self.game.fallback)
    }

    #[inline]
    pub fn activation_options(self, now: Activation, out: &mut Vec<Action>) {
        let model = now.model;
        if !now.moved && !self.has(model, Stat::NoMove) {
            self.move_spaces(model).list(out, Action::Move);
        }
        if !now.acted && !self.has(model, Stat::NoAction) {
            self.each_target(model, |target| out.push(Action::Act(target)));
            out.extend(self.can_recover(model).then_some(Action::Recover));
        }
        out.push(Action::Finish);
    }

    pub fn check_action_left(self, now: Activation) -> Result<(), Illegal> {
        require(!now.acted, "activate.allowance", "this model has taken its Action")?;
        let free = !self.has(now.model, Stat::NoAction);
        require(free, "ability.status", "an ability stops this model from acting")
    }

    pub fn check_recover(self, now: Activation) -> Result<(), Illegal> {
        self.check_action_left(now)?;
        let useful = self.can_recover(now.model);
        require(useful, "ability.status", "this model has no status that an Action ends")
    }
}

impl Play<'_> {
    pub fn activate(&mut self, model: Model) {
        self.state.activated |= model;
        self.then([Step::Ask(Question::NextModel)]);
        self.carry_on(Activation { model, moved: false, acted: false, granted: false });
    }

    /// Comes back to an activation later, if anything is left of it.
    #[inline]
    pub fn carry_on(&mut self, now: Activation) {
        if !(now.moved && now.acted) {
            self.then([Step::Ask(Question::Activation(now))]);
        }
    }

    /// Gives `model` an activation at once, fighting for `side`.
    pub fn control(&mut self, model: Model, side: Side) {
        if self.state.controlled.contains(model) {
            return;
        }
        self.emit(Event::Controlled(model, side));
        if side != model.owner() {
            self.state.controlled |= model;
            self.then([Step::Release(model)]);
        }
        self.carry_on(Activation { model, moved: false, acted: false, granted: true });
    }
}
