//! The engage check, links, dashes and charges.

use lanista_core::grid::{Cell, Cells};
use lanista_core::{Illegal, call, require};

use super::Roll;
use super::movement::heading;
use crate::ability::{Moment, Signal};
use crate::event::Event;
use crate::sequence::{Cause, Reaction, Sequence};
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::Condition;
use crate::unit::{Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    /// What must be left of an attacker's movement to engage it (`engage.spent`).
    #[inline]
    pub fn engage_need(self, target: Unit) -> u8 {
        let is_free = self.game.map.is_tactical || !self.state[target].links.is_empty();
        if is_free { 0 } else { self.move_value(target) }
    }

    /// `engage.check`
    #[inline]
    pub fn can_engage(self, unit: Unit, target: Unit) -> bool {
        self.movement_left(unit) >= self.engage_need(target)
    }

    /// Whether the two are near enough to stay linked (`engage.links`).
    #[inline]
    pub fn is_in_reach(self, one: Unit, other: Unit) -> bool {
        let reach = self.state[one].reach.max(self.state[other].reach).max(1);
        self.state.distance(one, other) <= reach.into()
    }

    /// Whether it can roll its charge dice, for a dash, a charge or a Kite.
    #[inline]
    pub fn may_run(self, unit: Unit) -> Result<(), Illegal> {
        self.is_unrooted(unit)?;
        require(self.state[unit].stacks[Condition::LegLoss] < 2, "move.no-legs", "it has no legs")
    }

    /// What a sum on its charge dice comes to (`move.one-leg`).
    #[inline]
    pub fn charge_roll(self, unit: Unit, dice: u8) -> u8 {
        let roll = (i32::from(dice) + self.stat(unit, Stat::ChargeRoll)).clamp(0, 99) as u8;
        roll >> self.state[unit].stacks[Condition::LegLoss].min(1)
    }

    /// The tiles that a charge could end on with the best roll.
    #[inline]
    pub fn charge_range(self, unit: Unit) -> Cells {
        let (kit, figure) = (self.kit(unit), &self.state[unit]);
        if figure.reach == 0 {
            return Cells::NONE;
        }
        let most =
            figure.movement.saturating_add(self.charge_roll(unit, kit.dice.count * kit.dice.sides));
        if kit.can_leap && figure.focus > 0 {
            self.flight_range(unit, most)
        } else {
            self.reach(unit, most)
        }
    }

    /// Of the tiles in `range`, those from which it could end a charge on the target.
    #[inline]
    pub fn charge_tiles(self, unit: Unit, target: Unit, range: Cells) -> Cells {
        if self.state[unit].links.contains(&target) || !self.may_target(unit, target) {
            return Cells::NONE;
        }
        range & self.striking_tiles(unit, target)
    }

    #[inline]
    pub fn charge_targets(self, unit: Unit) -> Units {
        let range = self.charge_range(unit);
        if range.is_empty() {
            return Units::NONE;
        }
        self.state.foes(unit).such_that(|foe| !self.charge_tiles(unit, foe, range).is_empty())
    }

    pub fn can_charge_freely(self, unit: Unit) -> bool {
        self.can_chain(unit) && self.may_run(unit).is_ok() && !self.has(unit, Stat::Halting)
    }

    /// Where a leap of this roll to `tile` is best begun, and what it costs in all (`acrobat.jump-attack`).
    fn leap_from(self, unit: Unit, tile: Cell, roll: u8) -> Option<(Cell, u8)> {
        let (routes, here) = (self.routes(unit, u8::MAX, None, Cells::NONE), self.state.at(unit));
        let starts = ((routes.reached - self.state.occupied()) | Cells::only(here)).into_iter();
        let near = starts.filter(|start| start.steps_to(tile) <= roll.into());
        let costs = near.filter_map(|start| {
            Some((start, routes.cost(start)?.saturating_add(start.steps_to(tile) as u8)))
        });
        costs.min_by_key(|&(start, cost)| (cost, routes.cost(start)))
    }
}

impl Play<'_> {
    /// `engage.links`
    pub fn link(&mut self, one: Unit, other: Unit) {
        let state = &mut *self.state;
        if one.side() != other.side()
            && state.stands(one)
            && state.stands(other)
            && !state[one].links.contains(&other)
        {
            state[one].links.push(other);
            state[other].links.push(one);
            self.loosen_links(one);
        }
    }

    /// Ends its links with those who are now further off than either can reach.
    #[inline]
    pub fn loosen_links(&mut self, unit: Unit) {
        for other in self.state[unit].links {
            if !self.look().is_in_reach(unit, other) {
                self.state[unit].links.retain(|&it| it != other);
                self.state[other].links.retain(|&it| it != unit);
            }
        }
    }

    pub fn unlink(&mut self, unit: Unit) {
        for other in std::mem::take(&mut self.state[unit].links) {
            self.state[other].links.retain(|&it| it != unit);
        }
    }

    fn roll_charge_dice(&mut self, unit: Unit) -> u8 {
        let dice = self.kit(unit).dice;
        call!(self.table, dice.count, "{unit}'s charge");
        let sum = (0..dice.count).map(|_| self.die(unit, Roll::Charge, dice.sides)).sum();
        self.look().charge_roll(unit, sum)
    }

    /// Spends the action, or the charge that was earned without one.
    fn pay_to_run(&mut self, unit: Unit) {
        let Some(now) = self.state.activation else { return };
        let has_action = self.look().may_act(now).is_ok();
        if let Some(now) = self.state.activation_mut(unit) {
            (now.may_charge, now.moved) = (now.may_charge && has_action, true);
            now.acted |= has_action;
        }
    }

    /// `engage.exposed`
    fn expose(&mut self, unit: Unit) {
        if !self.look().has(unit, Stat::Dauntless) && self.state.stands(unit) {
            self.state[unit].exposed = true;
            self.note(unit, "is exposed until its next activation", "engage.failed");
        }
    }

    pub fn dash(&mut self, unit: Unit) {
        self.pay_to_run(unit);
        let roll = self.roll_charge_dice(unit);
        self.state[unit].movement = self.state[unit].movement.saturating_add(roll);
        self.emit(Event::Dashed { unit, roll });
        self.expose(unit);
    }

    /// `weapon.details`
    pub fn grant_charge(&mut self, unit: Unit, or_dash: bool) {
        if !self.look().can_charge_freely(unit) {
            return;
        }
        match self.state.activation_mut(unit) {
            Some(now) if now.may_charge => now.may_sprint |= or_dash,
            Some(now) => {
                (now.may_charge, now.may_sprint) = (true, or_dash);
                self.state.chained[unit.index()] += 1;
            }
            None => self.ask(Question::Charge(unit)),
        }
    }

    /// Outside its activation.
    pub fn charge_freely(&mut self, unit: Unit, target: Unit) {
        self.state.chained[unit.index()] += 1;
        (self.state[unit].provoked, self.state[unit].waived) = (Units::NONE, 0);
        self.ask(Question::ChargeTile { unit, target });
    }

    /// `engage.procedure`
    pub fn begin_charge(&mut self, unit: Unit, target: Unit, tile: Cell) {
        self.pay_to_run(unit);
        let weapons = self.look().weapons_from(unit, tile, target);
        let sequence =
            Sequence { tile, ..self.look().sequence_of(unit, target, Cause::Charge, weapons) };
        self.begin_sequence(
            sequence,
            [Step::React, Step::Approach, Step::RollCharge, Step::Arrive],
        );
    }

    pub fn approach(&mut self) {
        let &Sequence { attacker, target, .. } = self.state.sequence();
        self.raise(Signal::between(Moment::Charges, attacker, target));
    }

    pub fn roll_charge(&mut self) {
        let &Sequence { attacker: unit, target, tile, leaps, fails, reaction, .. } =
            self.state.sequence();
        if fails || !self.state.stands(unit) {
            return;
        }
        let (roll, mut needs) = (self.roll_charge_dice(unit), self.look().engage_need(target));
        if matches!(reaction, Reaction::Kite(_)) {
            let roll = self.roll_charge_dice(target);
            self.emit(Event::Kited { unit: target, roll });
            needs += roll;
        }
        let (look, haven) = (self.look(), self.state.at(unit));
        let flies = look.has(unit, Stat::Flight);
        let leap = (leaps && !flies).then(|| look.leap_from(unit, tile, roll)).flatten();
        let cost = leap.map(|leap| leap.1).or_else(|| look.cost_to(unit, tile));
        let movement = look.movement_left(unit).saturating_add(roll);
        let spare = cost.map_or(-1, |cost| i16::from(movement) - i16::from(cost));
        let succeeds = spare >= needs.into();
        self.emit(Event::Charged { unit, roll, spare, needs: needs.into(), succeeds });
        self.state.sequence_mut().fails = !succeeds;
        (self.state[unit].movement, self.state[unit].jolted) = (movement, false);
        match leap {
            Some((start, _)) => self.then([
                Step::Walk { unit, to: start, haven, flies: false },
                Step::Walk { unit, to: tile, haven: start, flies: true },
            ]),
            None => self.then([Step::Walk { unit, to: tile, haven, flies }]),
        }
    }

    pub fn arrive(&mut self) {
        let &Sequence { attacker: unit, target, tile, leaps, fails, .. } = self.state.sequence();
        self.state[unit].movement = 0;
        // An attack of opportunity can cost it its weapon, or let the target step away.
        let look = self.look();
        if !fails
            && look.state.at(unit) == tile
            && look.can_strike(unit)
            && look.state.stands(target)
            && look.striking_tiles(unit, target).contains(tile)
        {
            return self.link(unit, target);
        }
        let sequence = self.state.sequence_mut();
        (sequence.fails, sequence.counters) = (true, 0);
        self.note(unit, "fails its charge", "engage.exposed");
        self.expose(unit);
        if leaps {
            self.afflict(None, unit, Condition::Knockdown, 1);
        }
    }

    /// `defender.shield-large`
    pub fn shove(&mut self, unit: Unit, target: Unit) {
        let (from, over) = (self.state.at(unit), self.state.at(target));
        if from.steps_to(over) != 1 || !self.state.stands(unit) || !self.state.stands(target) {
            return;
        }
        self.spend_move(unit);
        let roll = self.roll_charge_dice(unit);
        self.emit(Event::Dashed { unit, roll });
        self.scatter(target, roll, Some(unit));
        if let Some(to) = self.state.at(target).step(heading(over, from)).filter(|&to| to != from) {
            self.put(unit, to);
            self.emit(Event::Moved { unit, to, how: "follows", rule: "defender.shield-large" });
        }
        self.link(unit, target);
        let weapons = self.look().weapons_against(unit, target);
        self.begin_sequence(
            self.look().sequence_of(unit, target, Cause::Charge, weapons),
            [Step::React],
        );
    }
}
