//! Reactions.

use lanista_core::plane::INCH;
use lanista_core::{Illegal, named, require};
use serde::{Deserialize, Serialize};

use super::{Attack, AttackKind, Errand};
use crate::ability::{Moment, Price, Stat};
use crate::action::Action;
use crate::content::ClearReactions;
use crate::event::Event;
use crate::model::{Fatigue, Model, Models};
use crate::step::{Question, Step};
use crate::{Look, Play};

named!(Reaction { Move = "move", Opportunity = "opportunity", Counter = "counter", Assist = "assist" });

/// What there is to react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Window {
    /// This model has declared a Move Action.
    Declared(Model),
    /// It has finished one.
    Moved(Model),
    /// The innermost attack has been declared.
    Attacked,
}

impl Reaction {
    pub fn rule(self) -> &'static str {
        ["react.move", "react.opportunity-trigger", "react.counter-roll", "react.assist"]
            [self.index()]
    }
}

impl Window {
    /// The moment of the abilities that are reactions to it, and whom they call `it`.
    pub fn moment(self) -> Option<(Moment, Option<Model>)> {
        match self {
            Self::Declared(_) => None,
            Self::Moved(mover) => Some((Moment::MoveReaction, Some(mover))),
            Self::Attacked => Some((Moment::AttackReaction, None)),
        }
    }
}

impl Look<'_> {
    /// Whether it is something that the waiting player can answer at all (`hit.clear-turn-reactions`).
    #[inline]
    fn is_open(self, window: Window) -> bool {
        let (turn, active) = (&self.state.work.turn, self.state.active);
        let actor = match window {
            Window::Declared(mover) | Window::Moved(mover) => mover,
            Window::Attacked => {
                let Attack { attacker, defender, kind, .. } = *self.state.attack();
                if !matches!(kind, AttackKind::Action | AttackKind::Wild)
                    || defender.owner() != Some(!active)
                    || !self.is_attack_on()
                {
                    return false;
                }
                attacker
            }
        };
        let is_shut = turn.is_clear
            && turn.activating.is_none()
            && self.game.options.clear_reactions == ClearReactions::ActivationOnly;
        !is_shut && self.friends(active).contains(actor)
    }

    /// All that any reaction needs, but for being Ready.
    #[inline]
    fn check_reactor(self, model: Model) -> Result<(), Illegal> {
        require(
            (self.state.cohort(!self.state.active) - self.state.work.lifted).contains(model),
            "react.who",
            "only the waiting player's models react",
        )?;
        let allowed = 1 + self.bonus(model, Stat::ExtraReactions);
        require(
            i32::from(self.state.work.turn.reactions) < allowed,
            "react.once",
            "this turn's reaction is spent",
        )?;
        require(
            !self.has(model, Stat::NoReactions),
            "card.parts",
            "an ability keeps it from reacting",
        )?;
        self.check_taxes(model, 0)
    }

    /// Whether the pool covers a reaction for which the model spends `favor`, with both taxes.
    #[inline]
    fn check_taxes(self, model: Model, favor: i32) -> Result<(), Illegal> {
        let total = self.with_tax(model, favor) + self.bonus(model, Stat::ReactionTax).max(0);
        self.check_pool(!self.state.active, total)
    }

    #[inline]
    pub fn is_alert(self, model: Model) -> bool {
        let fatigue = self.state[model].fatigue;
        fatigue == Fatigue::Ready
            || fatigue == Fatigue::Fatigued && self.has(model, Stat::ReactsFatigued)
    }

    /// What a reaction costs the model, if it can pay (`react.cost`, `zephyri.brave`).
    #[inline]
    pub fn price_of(
        self,
        model: Model,
        reaction: Reaction,
        swapped: bool,
    ) -> Result<Price, Illegal> {
        self.check_reactor(model)?;
        let price = match (self.is_alert(model), swapped) {
            (true, false) => return Ok(Price { fatigue: 1, ..Price::default() }),
            (true, true) => self
                .bargain(model, Some(reaction))
                .ok_or(Illegal { rule: "react.cost", reason: "it has no other price for that" })?,
            (false, false) => self
                .bargain(model, None)
                .ok_or(Illegal { rule: "fatigue.no-react", reason: "it is not Ready" })?,
            (false, true) => {
                return Err(Illegal { rule: "fatigue.no-react", reason: "it is not Ready" });
            }
        };
        self.check_spending(model, !self.state.active, price.favor)?;
        self.check_taxes(model, price.favor)?;
        Ok(price)
    }

    /// Whether an Assist by the model would add its DEF.
    pub fn can_assist(self, model: Model) -> bool {
        let (attack, reach) =
            (self.state.attack(), self.range(model) + self.bonus(model, Stat::AssistRange) * INCH);
        self.is_within(model, attack.defender, reach)
            || self.is_within(model, attack.attacker, reach)
    }

    /// Whether the window is one for that reaction by that model.
    #[inline]
    pub fn check_trigger(
        self,
        model: Model,
        reaction: Reaction,
        window: Window,
    ) -> Result<(), Illegal> {
        let (holds, reason) = match (reaction, window) {
            (Reaction::Move, Window::Moved(_)) => (true, ""),
            (Reaction::Opportunity, Window::Declared(mover)) => {
                (self.has_in_range(model, mover), "the mover is not in its range")
            }
            (Reaction::Counter, Window::Attacked) => {
                (self.state.attack().defender == model, "only the target can Counterattack")
            }
            (Reaction::Assist, Window::Attacked) => {
                (self.state.attack().defender != model, "the target cannot Assist itself")
            }
            (Reaction::Move, _) => (false, "that answers a Move Action that has ended"),
            (Reaction::Opportunity, _) => (false, "that answers a Move Action as it is declared"),
            _ => (false, "that answers an attack"),
        };
        require(holds, reaction.rule(), reason)
    }

    pub fn check_reacting_ability(
        self,
        model: Model,
        slot: u8,
        window: Window,
    ) -> Result<(), Illegal> {
        self.check_reactor(model)?;
        require(self.is_alert(model), "fatigue.no-react", "it is not Ready")?;
        let (moment, it) = window
            .moment()
            .ok_or(Illegal { rule: "card.parts", reason: "that ability is not for this moment" })?;
        let price = self.game.power(self.check_use(model, slot, moment, it)?.ability).price;
        self.check_taxes(model, price.favor)
    }

    /// Calls `offer` with each reaction on the menu, until it returns true.
    #[inline]
    pub fn any_reaction(self, window: Window, mut offer: impl FnMut(Action) -> bool) -> bool {
        self.state.cohort(!self.state.active).iter().any(|model| {
            let reaction = match window {
                Window::Declared(_) => Reaction::Opportunity,
                Window::Moved(_) => Reaction::Move,
                Window::Attacked if self.state.attack().defender == model => Reaction::Counter,
                Window::Attacked => Reaction::Assist,
            };
            let fits = self.check_trigger(model, reaction, window).is_ok()
                && (reaction != Reaction::Assist || self.can_assist(model));
            let mut prices = [false, true]
                .into_iter()
                .filter(|&swapped| fits && self.price_of(model, reaction, swapped).is_ok());
            let slots =
                window.moment().into_iter().flat_map(|(moment, _)| self.slots_for(model, moment));
            let mut slots =
                slots.filter(|&slot| self.check_reacting_ability(model, slot, window).is_ok());
            prices.any(|swapped| offer(Action::React { model, reaction, swapped }))
                || slots.any(|slot| offer(Action::Use { model, slot }))
        })
    }
}

impl Play<'_> {
    #[inline]
    pub fn offer_reaction(&mut self, window: Window) {
        let may_have_more = self.state.work.turn.reactions == 0
            || self.state.hooks.stats & Stat::ExtraReactions.bit() != 0;
        if may_have_more
            && self.look().is_open(window)
            && self.look().any_reaction(window, |_| true)
        {
            self.ask(Question::React(window));
        }
    }

    /// `react.once`
    pub fn spend_reaction(&mut self, model: Model) {
        self.state.work.turn.reactions += 1;
        self.change_pool(
            !self.state.active,
            -self.look().bonus(model, Stat::ReactionTax).max(0),
            "card.parts",
        );
    }

    pub fn react(&mut self, model: Model, reaction: Reaction, swapped: bool, window: Window) {
        let Ok(price) = self.look().price_of(model, reaction, swapped) else { return };
        self.emit(Event::Reacted(model, reaction));
        self.spend_reaction(model);
        self.then([Step::Fire(Moment::Reacted, model), Step::React { model, reaction, window }]);
        self.pay(
            model,
            !self.state.active,
            price,
            if self.state[model].fatigue == Fatigue::Ready || price.fatigue > 0 {
                "react.cost"
            } else {
                "zephyri.brave"
            },
        );
    }

    /// The reaction itself, once it is paid for. The price may have defeated the model.
    pub fn carry_out(&mut self, model: Model, reaction: Reaction, window: Window) {
        let look = self.look();
        match (reaction, window) {
            _ if !self.state.in_play.contains(model) => {}
            (Reaction::Opportunity, Window::Declared(mover)) => {
                let among = look.minding_taunt(
                    model,
                    look.in_range_of(model, self.state.pair(mover) & look.foes(model)),
                );
                self.offer_target(model, among, AttackKind::Opportunity);
            }
            (Reaction::Counter, Window::Attacked) => self.state.attack_mut().is_countered = true,
            (Reaction::Assist, Window::Attacked) => {
                self.state.attack_mut().assist_dice = look.def(model) as u8
            }
            _ => self.declare_move(model, !self.state.active, Errand::Reaction),
        }
    }

    pub fn offer_target(&mut self, attacker: Model, among: Models, kind: AttackKind) {
        if !among.is_empty() {
            self.ask(Question::Target { attacker, among, kind });
        }
    }
}
