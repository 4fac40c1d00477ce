//! Setting abilities off, and paying for them.

use lanista_core::ability::Op;
use lanista_core::{Illegal, require};

use super::{Frame, Moment, Price, Waiting};
use crate::event::Event;
use crate::model::{Model, Models, Side};
use crate::state::End;
use crate::step::{Question, Step};
use crate::{Look, Play};

/// How many abilities may begin in one turn before they are taken for a loop (`end.finite-turn`).
const MAX_ABILITIES_IN_A_TURN: u16 = 1000;

impl Look<'_> {
    /// Whether the model can pay the fatigue and Favor, as `side`'s.
    pub fn check_price(self, model: Model, side: Side, price: Price) -> Result<(), Illegal> {
        self.check_fatigue(model, price.fatigue)?;
        self.check_spending(model, side, price.favor)
    }

    /// An ability that opens with a choice needs somebody to choose.
    pub fn check_first_choice(self, frame: &Frame) -> Result<(), Illegal> {
        let first = self.game.power(frame.ability).ability.clauses.first().map(|clause| &clause.op);
        let is_empty = matches!(first, Some(Op::Choose(_)))
            && self.choices(&Frame { next: 1, ..*frame }).is_empty();
        require(!is_empty, "card.parts", "there is nobody for it to choose")
    }

    pub fn meets_condition(self, frame: &Frame) -> bool {
        self.game
            .power(frame.ability)
            .ability
            .condition
            .as_ref()
            .is_none_or(|it| it.holds(&self.scope(frame)))
    }

    /// The frame that the ability would begin with, if it is not used up and can be paid for.
    fn frame_to_use(self, model: Model, slot: u8, it: Option<Model>) -> Result<Frame, Illegal> {
        let id = self.power_in(model, slot).filter(|_| self.state.in_play.contains(model));
        let id =
            id.ok_or(Illegal { rule: "card.parts", reason: "no model in play has that ability" })?;
        let (power, frame) = (
            self.game.power(id),
            Frame { it, ..Frame::new(id, Some(model), self.controller(model)) },
        );
        let is_spent = power
            .limit
            .is_some_and(|period| self.state[model].used[period.index()] >> slot & 1 == 1);
        require(!is_spent, "card.parts", "that ability is used up for now")?;
        self.check_price(model, frame.side, power.price)?;
        self.check_first_choice(&frame)?;
        Ok(frame)
    }

    /// For an ability that a player reaches for: an action, a reaction or a choice box's.
    pub fn check_use(
        self,
        model: Model,
        slot: u8,
        moment: Moment,
        it: Option<Model>,
    ) -> Result<Frame, Illegal> {
        let fits =
            self.power_in(model, slot).is_none_or(|id| self.game.power(id).moment == Some(moment));
        require(fits, "card.parts", "that ability is not for this moment")?;
        let frame = self.frame_to_use(model, slot, it)?;
        require(self.meets_condition(&frame), "card.parts", "its condition does not hold")?;
        Ok(frame)
    }

    /// The slots of the abilities that the model has for a moment.
    #[inline]
    pub fn slots_for(self, model: Model, moment: Moment) -> impl Iterator<Item = u8> {
        let any = self.state.hooks.answers(moment) && self.rough_hooks_of(model).answers(moment);
        let powers = any.then(|| self.powers(model)).into_iter().flatten();
        powers.filter(move |it| self.game.power(it.1).moment == Some(moment)).map(|it| it.0)
    }

    pub fn frame_of(self, waiting: &Waiting) -> Option<Frame> {
        let is_same_card = self.state[waiting.model].stage == waiting.stage;
        self.frame_to_use(waiting.model, waiting.slot, Some(waiting.it))
            .ok()
            .filter(|_| is_same_card)
    }

    /// A side's abilities that wait from `first` on, each with its index.
    pub fn waiting(self, first: u8, side: Side) -> impl Iterator<Item = (usize, Waiting)> + Clone {
        let all = self.state.work.waiting.iter().copied().enumerate().skip(first.into());
        all.filter(move |(_, waiting)| self.controller(waiting.model) == side)
    }

    pub fn is_optional(self, waiting: &Waiting) -> bool {
        self.power_in(waiting.model, waiting.slot)
            .is_none_or(|id| self.game.power(id).is_optional())
    }
}

impl Play<'_> {
    #[inline]
    pub fn fire(&mut self, moment: Moment, subject: Model) {
        self.fire_together([(moment, subject)], self.state.in_play);
    }

    /// Sets off what `holders` have for these moments, all at once. Returns whether there is any.
    #[inline]
    pub fn fire_together(
        &mut self,
        moments: impl IntoIterator<Item = (Moment, Model)>,
        holders: Models,
    ) -> bool {
        let first = self.state.work.waiting.len();
        for (moment, subject) in moments {
            if self.state.hooks.answers(moment) {
                holders.iter().for_each(|holder| self.gather(moment, subject, holder));
            }
        }
        let any = self.state.work.waiting.len() > first;
        if any {
            self.then([Step::Triggers(first as u8)]);
        }
        any
    }

    fn gather(&mut self, moment: Moment, subject: Model, model: Model) {
        let look = self.look();
        let is_set_off = |&slot: &u8| {
            let Ok(frame) = look.frame_to_use(model, slot, Some(subject)) else { return false };
            let group = look
                .game
                .power(frame.ability)
                .ability
                .trigger
                .as_ref()
                .and_then(|it| it.subject.as_ref());
            group.map_or(model == subject, |group| {
                !look.scope(&frame).among(subject.into(), group).is_empty()
            }) && look.meets_condition(&frame)
        };
        let slots = look
            .slots_for(model, moment)
            .filter(is_set_off)
            .fold(0_u16, |all, slot| all | 1 << slot);
        for slot in
            (0..16).take_while(|slot| slots >> slot != 0).filter(|slot| slots >> slot & 1 == 1)
        {
            let waiting = Waiting { model, stage: self.state[model].stage, slot, it: subject };
            if self.state.work.waiting.try_push(waiting).is_some() {
                return self.finish(End::Looping);
            }
        }
    }

    /// The active player's go first, and each player orders their own (`timing.simultaneous`).
    pub fn triggers(&mut self, first: u8) {
        for at in (first.into()..self.state.work.waiting.len()).rev() {
            if self.look().frame_of(&self.state.work.waiting[at]).is_none() {
                self.state.work.waiting.remove(at);
            }
        }
        let (look, active) = (self.look(), self.state.active);
        let Some((side, (at, next))) = [active, !active]
            .into_iter()
            .find_map(|side| Some((side, look.waiting(first, side).next()?)))
        else {
            return;
        };
        let is_a_choice = look.waiting(first, side).count() > 1 || look.is_optional(&next);
        self.then([Step::Triggers(first)]);
        if is_a_choice { self.ask(Question::Trigger { first, side }) } else { self.use_waiting(at) }
    }

    pub fn use_waiting(&mut self, at: usize) {
        let waiting = self.state.work.waiting.remove(at);
        self.use_ability(waiting.model, waiting.slot, Some(waiting.it));
    }

    pub fn pass_on_waiting(&mut self, first: u8, side: Side) {
        while let Some((at, _)) = { self.look().waiting(first, side).next() } {
            self.state.work.waiting.remove(at);
        }
    }

    pub fn use_ability(&mut self, model: Model, slot: u8, it: Option<Model>) {
        let Ok(frame) = self.look().frame_to_use(model, slot, it) else { return };
        let power = self.game.power(frame.ability);
        if let Some(period) = power.limit {
            self.state[model].used[period.index()] |= 1 << slot;
        }
        self.begin(frame);
        self.pay(model, frame.side, power.price, "favor.uses");
    }

    /// Makes the ability the innermost. What is pushed after this comes before its effects.
    pub fn begin(&mut self, frame: Frame) {
        let work = &mut self.state.work;
        (work.ability, work.turn.abilities) = (Some(frame.ability), work.turn.abilities + 1);
        if work.turn.abilities > MAX_ABILITIES_IN_A_TURN || work.frames.try_push(frame).is_some() {
            return self.finish(End::Looping);
        }
        self.emit(Event::Ability(frame.ability, frame.this, frame.side));
        self.then([Step::Resolve]);
    }

    /// Favor comes before damage (`school.brave`, `school.damage-costs`).
    pub fn pay(&mut self, model: Model, side: Side, price: Price, rule: &'static str) {
        self.spend(model, side, price.favor, rule);
        self.tire(model, price.fatigue, rule);
        self.wound(model, price.damage, None, "school.damage-costs");
    }
}
