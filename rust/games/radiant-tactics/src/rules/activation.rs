//! One unit's activation: movement, one attack action, and focus.

use lanista_core::{Illegal, call, require};

use crate::ability::{Frame, Moment, Signal, Source, Until};
use crate::action::Action;
use crate::event::Event;
use crate::stat::Stat;
use crate::state::Activation;
use crate::step::{Question, Step};
use crate::terms::{Condition, Conditions};
use crate::unit::{Unit, Units};
use crate::work::{Task, Work};
use crate::{Look, Play};

impl Look<'_> {
    /// Its move value, whether or not it is held in place (`cond.leg-loss`).
    #[inline]
    pub fn stride(self, unit: Unit) -> u8 {
        let value = self.stat(unit, Stat::Move).clamp(0, 99) as u8;
        match self.state[unit].stacks[Condition::LegLoss] {
            0 => value,
            1 => value / 2,
            _ => value.min(1),
        }
    }

    #[inline]
    pub fn move_value(self, unit: Unit) -> u8 {
        if self.has(unit, Stat::Rooted) { 0 } else { self.stride(unit) }
    }

    #[inline]
    pub fn movement_left(self, unit: Unit) -> u8 {
        if self.has(unit, Stat::Rooted) { 0 } else { self.state[unit].movement }
    }

    /// `focus.locked`
    pub fn focus_cap(self, unit: Unit) -> u8 {
        let cap = self.stat(unit, Stat::Slots) + self.stat(unit, Stat::FocusCap);
        (cap - i32::from(self.state[unit].locks)).clamp(0, 99) as u8
    }

    /// The rule by which it may move or act, and not both.
    #[inline(always)]
    fn halting_rule(self, now: Activation) -> Option<&'static str> {
        if now.wading {
            Some("tactical.terrain")
        } else if self.has(now.unit, Stat::Halting) {
            Some(self.rule_behind(now.unit, Stat::Halting, "spell.mirage"))
        } else {
            self.upkeep_halts(now).then_some("channel.advanced")
        }
    }

    /// The rule of the condition that gives a unit this keyword, or else `otherwise`.
    pub fn rule_behind(self, unit: Unit, keyword: Stat, otherwise: &'static str) -> &'static str {
        let conditions: Conditions = self.library().conditions_that_change[keyword.index()];
        (conditions & self.state[unit].conditions).first().map_or(otherwise, Condition::rule)
    }

    #[inline(always)]
    pub fn is_unrooted(self, unit: Unit) -> Result<(), Illegal> {
        if !self.has(unit, Stat::Rooted) {
            return Ok(());
        }
        let rule = match self.state[unit].stacks[Condition::Immobilize] {
            0 => self.rule_behind(unit, Stat::Rooted, "card.ability"),
            _ => "move.immobilized",
        };
        require(false, rule, "it cannot move")
    }

    /// The focus that it can spend: none while it is stunned (`cond.stun`).
    #[inline]
    pub fn focus(self, unit: Unit) -> u8 {
        if self.has(unit, Stat::NoActivation) { 0 } else { self.state[unit].focus }
    }

    /// Whether it could pay poise for a step, if it may move at all (`horn.crescendo`).
    #[inline]
    pub fn may_slip(self, now: Activation) -> Result<(), Illegal> {
        require(
            self.state[now.unit].stacks[Condition::Poise] > 0
                && self.has(now.unit, Stat::PoiseSteps),
            "horn.crescendo",
            "a free step takes poise and the Horn's crescendo; `move` is the ordinary way",
        )?;
        let is_phased =
            |work: &Work| matches!(work.task, Task::Waiting { .. } | Task::Repeating { .. });
        let rule =
            if self.works_of(now.unit).any(is_phased) { "phased.frame" } else { "jutsu.planted" };
        require(!now.stands_still, rule, "its attack keeps it where it is")
    }

    #[inline(always)]
    pub fn may_move(self, now: Activation) -> Result<(), Illegal> {
        self.is_unrooted(now.unit)?;
        self.upkeep_allows_moving(now.unit)?;
        match self.halting_rule(now) {
            Some(rule) => require(!now.acted, rule, "it may move or act, and not both"),
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub fn may_act(self, now: Activation) -> Result<(), Illegal> {
        self.has_action(now)?;
        self.upkeep_allows_acting(now.unit)
    }

    /// Whether it has its attack action, be that needed to keep a spell up or not.
    #[inline(always)]
    pub fn has_action(self, now: Activation) -> Result<(), Illegal> {
        require(!now.acted, "turn.activation", "its attack action is spent")?;
        if self.has(now.unit, Stat::NoAction) {
            let rule = self.rule_behind(now.unit, Stat::NoAction, "turn.activation");
            return require(false, rule, "it has no attack action");
        }
        match self.halting_rule(now) {
            Some(rule) => require(!now.moved, rule, "it may move or act, and not both"),
            None => Ok(()),
        }
    }

    /// `engage.dash`
    #[inline]
    pub fn may_dash(self, now: Activation) -> Result<(), Illegal> {
        self.may_charge(Activation { may_charge: now.may_charge && now.may_sprint, ..now })
    }

    #[inline(always)]
    pub fn may_charge(self, now: Activation) -> Result<(), Illegal> {
        if !now.may_charge {
            self.may_act(now)?;
        }
        self.may_move(now)?;
        self.may_run(now.unit)?;
        self.halting_rule(now)
            .map_or(Ok(()), |rule| require(false, rule, "it may move or act, and not both"))
    }

    /// `move.split`
    pub fn has_whole_move(self, unit: Unit) -> bool {
        let is_whole = |now: Activation| !now.moved && self.may_move(now).is_ok();
        self.state.activation_of(unit).is_some_and(is_whole) && self.state[unit].movement > 0
    }

    /// Conditions that it could spend its action on putting out (`cond.burn`).
    #[inline]
    pub fn dousable(self, unit: Unit) -> Conditions {
        self.state[unit].conditions & self.library().doused
    }

    pub fn may_use(self, now: Activation, frame: &Frame) -> Result<(), Illegal> {
        let figure = &self.state[now.unit];
        require(
            self.is_live(now.unit, frame.source),
            "focus.item-held",
            "it has no use of that now",
        )?;
        let is_used = frame.slot.is_some_and(|slot| figure.used.contains(slot));
        let is_item = matches!(frame.source, Source::Held(_) | Source::Carried(_));
        let rule = if is_item { "focus.item-once" } else { "card.ability" };
        require(!is_used, rule, "that has been used already")?;
        match self.library()[frame.ability].moment() {
            Some(Moment::Action) => self.may_act(now)?,
            Some(Moment::Use) | None => {}
            Some(song) => self.may_play(frame, song)?,
        }
        require(
            self.can_begin(frame),
            "card.ability",
            "it cannot pay for that, or that would do nothing",
        )
    }
}

impl Play<'_> {
    pub fn activate(&mut self, unit: Unit) {
        self.start_afresh();
        self.note(unit, "activates", "turn.activation");
        self.expire(Until::Activates(unit));
        for status in
            self.state.statuses.iter_mut().filter(|it| it.until == Until::HasActivated(unit))
        {
            status.until = Until::Activation;
        }
        self.drop_phased_attacks(unit);
        call!(self.table, 1, "{unit}'s AI card");
        let ai_die = if self.kit(unit).ai.is_empty() { 0 } else { self.table.die(10) };
        if ai_die > 0 {
            self.emit(Event::AiDie { unit, die: ai_die });
        }
        let (focus, movement) = (self.look().focus_cap(unit), self.look().stride(unit));
        let figure = &mut self.state[unit];
        (figure.focus, figure.movement) = (focus, movement);
        (figure.activated, figure.exposed) = (true, false);
        (figure.provoked, figure.waived) = (Units::NONE, 0);
        let (wading, is_last) = (self.game.map.water.contains(figure.at), figure.doomed);
        let wading = wading && !self.look().has(unit, Stat::Flight);
        self.state.activation =
            Some(Activation { unit, wading, is_last, ai_die, ..Activation::default() });
        self.then([Step::Menu]);
        self.raise_domains(unit, true);
        self.raise(Signal::new(Moment::Activates, unit));
    }

    pub fn offer_menu(&mut self) {
        if self.check_wipe() {
            return;
        }
        match self.state.activation {
            Some(now)
                if self.state.stands(now.unit)
                    && !self.look().has(now.unit, Stat::NoActivation) =>
            {
                if self.state[now.unit].movement == 0 {
                    self.refund_throw(now.unit);
                }
                self.ask(Question::Menu);
            }
            _ => self.end_activation(),
        }
    }

    pub fn take_from_menu(&mut self, action: Action) {
        let Some(Activation { unit, .. }) = self.state.activation else { return };
        if action == Action::End {
            return self.end_activation();
        }
        self.then([Step::Menu]);
        match action {
            Action::Move(to) => self.set_off(unit, to),
            Action::Step(to) => {
                self.shed(unit, Condition::Poise, 1, "horn.crescendo");
                self.mark_moved(unit);
                self.step_to(unit, to, "horn.crescendo");
            }
            Action::Attack(target) => self.declare_attack(unit, target),
            Action::Charge(target) => self.ask(Question::ChargeTile { unit, target }),
            Action::Dash => self.dash(unit),
            Action::Douse => {
                self.spend_action(unit);
                for condition in self.look().dousable(unit).iter() {
                    self.shed(unit, condition, u8::MAX, condition.rule());
                }
            }
            Action::Use(slot) => {
                let frame = Frame::new(self.kit(unit).uses[slot.index()], unit);
                match self.library()[frame.ability].moment() {
                    Some(Moment::Action) => self.spend_action(unit),
                    Some(song) if song.is_melody() => self.begin_melody(&frame),
                    _ => {}
                }
                self.begin_ability(frame);
            }
            Action::Cast(slot) => self.ask(Question::Form { unit, slot }),
            Action::Drop(number) => self.drop_work(unit, number),
            Action::Unleash(number) => self.unleash(unit, number),
            Action::Swap(held, slotted) => self.swap(unit, held, slotted),
            _ => {}
        }
    }

    pub fn spend_action(&mut self, unit: Unit) {
        if let Some(now) = self.state.activation_mut(unit) {
            now.acted = true;
        }
    }

    #[inline]
    pub fn mark_moved(&mut self, unit: Unit) {
        if let Some(now) = self.state.activation_mut(unit) {
            now.moved = true;
        }
    }

    pub fn spend_move(&mut self, unit: Unit) {
        self.state[unit].movement = 0;
        self.mark_moved(unit);
    }

    /// Gives up the rest of its movement, without having moved (`phased.frame`, `jutsu.planted`).
    pub fn stand_still(&mut self, unit: Unit) {
        self.state[unit].movement = 0;
        if let Some(now) = self.state.activation_mut(unit) {
            now.stands_still = true;
        }
    }

    /// Once its movement is over (`focus.throw-refund`).
    #[inline]
    fn refund_throw(&mut self, unit: Unit) {
        let target = self.state.activation_mut(unit).and_then(|now| now.thrown_at.take());
        if target.is_some_and(|target| self.state.distance(unit, target) <= 1) {
            self.state[unit].focus += 1;
            self.note(unit, "picks its weapon up, and has its focus back", "focus.throw-refund");
        }
    }

    fn end_activation(&mut self) {
        let Some(Activation { unit, is_last, .. }) = self.state.activation else { return };
        self.refund_throw(unit);
        (self.state.activation, self.state[unit].movement) = (None, 0);
        self.expire(Until::Activation);
        self.recover_from_miscast(unit);
        self.lose_stored_spells(unit);
        if is_last && self.state.stands(unit) {
            self.then([Step::CheckWipe]);
            self.dismiss(unit);
        }
    }
}
