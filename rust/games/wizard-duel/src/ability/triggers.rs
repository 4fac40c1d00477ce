//! Abilities that answer a moment: finding them, ordering them and paying for them.

use lanista_core::{Illegal, bit_set, require};
use serde::{Deserialize, Serialize};

use super::{Cost, Frame, Moment, PowerId};
use crate::event::Event;
use crate::model::{Model, Models, Side, Target};
use crate::step::{Question, Step};
use crate::{Look, Play};

/// The most abilities on one model.
pub const MAX_ABILITIES: usize = 4;

/// One ability of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub model: Model,
    /// Its place on the card, from 0.
    pub index: u8,
}

impl Slot {
    pub const fn index(self) -> usize {
        MAX_ABILITIES * self.model.index() + self.index as usize % MAX_ABILITIES
    }

    pub const fn from_index(index: usize) -> Self {
        Self {
            model: Model::from_index(index / MAX_ABILITIES),
            index: (index % MAX_ABILITIES) as u8,
        }
    }
}

bit_set! {
    pub struct Slots(u32) of Slot
}

impl Slots {
    pub fn all_of(model: Model) -> Self {
        Self(0xf << (MAX_ABILITIES * model.index()))
    }

    /// The side of the first of them.
    pub fn side(self) -> Side {
        self.first().map_or(Side::Red, |slot| slot.model.owner())
    }
}

/// A moment, and who was in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cause {
    pub moment: Moment,
    pub it: Model,
    pub attacker: Option<Model>,
    pub target: Target,
    /// The Damage dealt, or which of the rolls on the table was made.
    pub number: u8,
    /// The Minions removed since.
    pub gone: Models,
}

impl Cause {
    #[inline]
    pub fn of(moment: Moment, it: Model) -> Self {
        let gone = if moment == Moment::IsRemoved { Models::only(it) } else { Models::NONE };
        Self { moment, it, attacker: None, target: Target::Nothing, number: 0, gone }
    }

    #[inline]
    pub fn during(self, frame: &Frame) -> Self {
        Self { attacker: frame.attacker, target: frame.target, gone: frame.gone, ..self }
    }
}

impl Look<'_> {
    #[inline]
    pub fn ability_in(self, slot: Slot) -> Option<PowerId> {
        self.profile(slot.model).abilities.get(usize::from(slot.index)).copied()
    }

    #[inline]
    pub fn trigger_frame(self, cause: Cause, slot: Slot) -> Option<Frame> {
        let frame =
            Frame::new(self.ability_in(slot)?, slot.model, slot.model.owner(), cause.target);
        Some(Frame {
            attacker: cause.attacker,
            it: Some(cause.it),
            number: cause.number,
            gone: cause.gone,
            ..frame
        })
    }

    /// `slot` is that of a model's ability; an Action has none.
    #[inline]
    pub fn can_pay(self, frame: &Frame, slot: Option<Slot>) -> bool {
        let (mut favor, mut health) =
            (i32::from(self.state[frame.side].favor), i32::from(self.state.health(frame.this)));
        self.game.power(frame.ability).ability.costs.iter().all(|cost| match *cost {
            Cost::Favor(price) => {
                favor -= price;
                favor >= 0
            }
            Cost::Health(price) => {
                health -= price;
                health > 0
            }
            Cost::Once(period) => {
                slot.is_none_or(|slot| !self.state.used[period as usize].contains(slot))
            }
        })
    }

    #[inline]
    fn answers(self, cause: Cause, slot: Slot) -> bool {
        self.trigger_frame(cause, slot).is_some_and(|frame| {
            let (ability, scope) = (&self.game.power(frame.ability).ability, self.scope(&frame));
            self.can_pay(&frame, Some(slot))
                && ability
                    .trigger
                    .as_ref()
                    .is_some_and(|trigger| scope.includes(&trigger.subject, cause.it))
                && ability.condition.as_ref().is_none_or(|condition| condition.holds(&scope))
                && self.check_summons(&frame).is_ok()
        })
    }

    pub fn check_use(self, offered: Slots, slot: Slot) -> Result<(), Illegal> {
        if offered.contains(slot) {
            return Ok(());
        }
        if let Some(cause) = self.cause_on_offer()
            && let Some(frame) = self.trigger_frame(cause, slot)
        {
            let payable = self.can_pay(&frame, Some(slot));
            require(payable, "ability.price", "that ability is used up, or cannot be paid for")?;
            self.check_summons(&frame)?;
        }
        require(false, "ability.trigger", "that ability cannot be used now")
    }

    pub fn all_optional(self, slots: Slots) -> bool {
        slots
            .iter()
            .filter_map(|slot| self.ability_in(slot))
            .all(|id| self.game.power(id).ability.optional)
    }

    /// The cause that the abilities on offer answer.
    pub fn cause_on_offer(self) -> Option<Cause> {
        self.state.steps.iter().find_map(|step| match step {
            Step::Triggers { cause, .. } => Some(*cause),
            _ => None,
        })
    }
}

impl Play<'_> {
    /// Lets abilities answer `cause`, ahead of all that is pending.
    #[inline]
    pub fn raise(&mut self, cause: Cause) {
        let [red, blue] =
            Side::BOTH.map(|side| self.look().discipline(side).listeners[cause.moment.index()].0);
        if red | blue != 0 {
            self.queue(cause, Slots(red | blue << 16));
        }
    }

    fn queue(&mut self, cause: Cause, listeners: Slots) {
        let mut holders = self.state.in_play;
        if cause.moment == Moment::IsRemoved {
            holders |= cause.it;
        }
        let waiting = listeners.such_that(|slot| holders.contains(slot.model));
        if waiting != Slots::NONE {
            self.then([Step::Triggers { cause, waiting }]);
        }
    }

    /// The active player's abilities go first, and each player orders their own (`info.open`).
    pub fn offer_abilities(&mut self, cause: Cause, waiting: Slots) {
        let ready: Slots = waiting.such_that(|slot| self.look().answers(cause, slot));
        let own: Slots = ready.such_that(|slot| slot.model.owner() == self.state.active);
        let offered = if own == Slots::NONE { ready } else { own };
        if offered != Slots::NONE {
            self.then([Step::Ask(Question::Trigger(offered)), Step::Triggers { cause, waiting }]);
        }
    }

    /// Takes `slots` off the list that is on top, and returns its cause.
    fn strike_off(&mut self, slots: Slots) -> Cause {
        let Some(Step::Triggers { cause, waiting }) = self.state.steps.pop() else {
            unreachable!("abilities are offered from their list");
        };
        if waiting - slots != Slots::NONE {
            self.then([Step::Triggers { cause, waiting: waiting - slots }]);
        }
        cause
    }

    pub fn decline_abilities(&mut self, slots: Slots) {
        self.strike_off(slots);
    }

    pub fn use_ability(&mut self, slot: Slot) {
        let cause = self.strike_off(Slots::only(slot));
        let Some(frame) = self.look().trigger_frame(cause, slot) else { return };
        self.emit(Event::Uses(slot.model, frame.ability));
        if self.begin(frame) {
            self.pay(&frame, Some(slot));
            self.resolve();
        }
    }

    #[inline]
    pub fn pay(&mut self, frame: &Frame, slot: Option<Slot>) {
        for cost in &self.game.power(frame.ability).ability.costs {
            match *cost {
                Cost::Favor(price) => self.change_favor(frame.side, -price, "favor.pool"),
                Cost::Health(price) => {
                    let (model, amount) = (frame.this, price as u8);
                    self.state.health[model as usize] -= amount;
                    self.emit(Event::PaidHealth { model, amount, left: self.state.health(model) });
                }
                Cost::Once(period) => self.state.used[period as usize] |= Slots::of(slot),
            }
        }
    }
}
