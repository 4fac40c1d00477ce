//! Damage, healing, and leaving the board.

use lanista_core::grid::Cells;
use lanista_core::{Illegal, require};

use crate::ability::{Moment, Stat};
use crate::event::Event;
use crate::pieces::{FaceSet, Status, Statuses};
use crate::state::{Body, State};
use crate::step::Step;
use crate::unit::{MAX_UNITS, Unit, Units};
use crate::{Look, Play};

impl Look<'_> {
    pub fn check_on_board(self, unit: Unit) -> Result<(), Illegal> {
        let rule = if unit.is_summon() { "summon.destroyed" } else { "unit.slain" };
        require(self.state.in_play.contains(unit), rule, "that Gladiator is not on the board")
    }

    #[inline]
    pub fn full_health(self, unit: Unit) -> i32 {
        i32::from(self.card_of(unit).health) + self.state.ledger.modifier(unit, Stat::Health)
    }

    #[inline]
    pub fn wounds(self, unit: Unit) -> i32 {
        (self.full_health(unit) - i32::from(self.state[unit].health))
            .clamp(0, i32::from(u8::MAX - self.state[unit].health))
    }
}

/// What modifiers add to each Gladiator's Health, unless nobody has any.
type HealthModifiers = Option<[i16; MAX_UNITS]>;

impl State {
    #[inline]
    pub fn health_modifiers(&self) -> HealthModifiers {
        let of = |at| self.ledger.modifier(Unit::from_index(at), Stat::Health) as i16;
        self.ledger.modifies(Stat::Health).then(|| std::array::from_fn(of))
    }

    /// After modifiers have come or gone, leaves each Gladiator with the wounds that it had.
    /// Returns whether somebody's Health may have changed.
    #[inline]
    pub fn keep_wounds(&mut self, before: HealthModifiers) -> bool {
        let after = self.health_modifiers();
        let changed = before != after;
        for unit in self.in_play.iter().take_while(|_| changed) {
            let [old, new] = [&before, &after].map(|all| all.map_or(0, |all| all[unit.index()]));
            self[unit].health =
                (i16::from(self[unit].health) + new - old).clamp(0, u8::MAX.into()) as u8;
        }
        changed
    }
}

impl Play<'_> {
    /// Starts or ends modifiers. One that takes away a Gladiator's last Health slays it.
    #[inline]
    pub fn change_modifiers(&mut self, change: impl FnOnce(&mut State)) {
        let before = self.state.health_modifiers();
        change(self.state);
        if before.is_some() && self.state.keep_wounds(before) {
            self.remove_the_dead();
        }
    }

    /// Returns the Health lost. Whoever has none left stays until [`Play::remove_the_dead`].
    #[inline]
    pub fn wound(&mut self, unit: Unit, amount: i32) -> u8 {
        let health = &mut self.state[unit].health;
        let lost = amount.clamp(0, (*health).into()) as u8;
        *health -= lost;
        lost
    }

    /// Damage that is no attack, and so has no bonus, defense or trigger (`attack.not-attacks`).
    pub fn damage(&mut self, unit: Unit, amount: i32, rule: &'static str) {
        self.wound(unit, amount);
        self.emit(Event::Damaged { unit, amount, left: self.state[unit].health, rule });
    }

    /// A heal of 0 is no heal (`heal.cap`).
    pub fn heal_all(&mut self, units: Units, amount: i32, rule: &'static str) {
        if amount > 0 {
            units.iter().for_each(|unit| self.heal(unit, amount, rule));
            self.announce(units, false);
        }
    }

    /// `status.bleed-heal`
    fn heal(&mut self, unit: Unit, amount: i32, rule: &'static str) {
        if self.state[unit].statuses.contains(Status::Bleed) {
            self.lift(unit, Status::Bleed, "status.bleed-heal");
        } else {
            let amount = amount.min(self.look().wounds(unit)) as u8;
            self.state[unit].health += amount;
            self.emit(Event::Healed { unit, amount, now: self.state[unit].health, rule });
        }
    }

    /// Ends a batch of damage.
    #[inline]
    pub fn remove_the_dead(&mut self) {
        let dead = self.state.in_play.such_that(|unit| self.state[unit].health == 0);
        if !dead.is_empty() {
            self.remove(dead, false);
        }
    }

    /// Takes Gladiators off the board together, with their Summons, and checks for victory.
    pub fn remove(&mut self, units: Units, escaping: bool) {
        let bound = (self.state.in_play & Units::SUMMONS)
            .such_that(|it| units.contains(self.state[it].summoner));
        let answered = if escaping { bound - units } else { bound | units };
        for unit in (units | bound).iter() {
            let rule = match (answered.contains(unit), unit.is_summon()) {
                (false, _) => "keyword.escape",
                (true, false) => "unit.slain",
                (true, true) if units.contains(unit) => "summon.destroyed",
                (true, true) => "summon.bound",
            };
            self.emit(Event::Left(unit, rule));
            self.take_off(unit);
        }
        for slain in (answered & Units::FIELDED).iter() {
            let kills = &mut self.state[slain.side().other()].record.kills;
            *kills = kills.saturating_add(1);
        }
        if !self.look().is_card_open() {
            self.check_victory();
        }
        self.announce(answered, true);
    }

    /// Has Skills answer that each of `units` has fallen, or else been healed.
    fn announce(&mut self, units: Units, fallen: bool) {
        let moments: &[Moment] =
            if fallen { &[Moment::Slain, Moment::Destroyed] } else { &[Moment::Healed] };
        if !units.is_empty() && self.has_listeners(moments) && self.has_room(None) {
            self.then([Step::Announce { units, fallen }]);
        }
    }

    pub fn announce_first(&mut self, units: Units, fallen: bool) {
        let Some(unit) = units.first() else { return };
        self.announce(units - unit.into(), fallen);
        let fall = if unit.is_summon() { Moment::Destroyed } else { Moment::Slain };
        self.raise(if fallen { fall } else { Moment::Healed }, unit, Units::ALL);
    }

    fn take_off(&mut self, unit: Unit) {
        let state = &mut *self.state;
        state.in_play -= unit;
        state.owed -= unit;
        state.occupied = state.occupied - Cells::only(state[unit].at);
        let none = Statuses::NONE;
        state[unit] = Body {
            health: 0,
            statuses: none,
            biting: none,
            fresh: none,
            momentum: FaceSet::NONE,
            ..state[unit]
        };
        state.ledger.clear(unit.into(), |_| true);
    }
}
