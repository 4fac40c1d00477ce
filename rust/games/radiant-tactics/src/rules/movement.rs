//! Moving and being moved, and the attacks of opportunity that it draws.

use lanista_core::call;
use lanista_core::grid::{Cell, Cells, Direction};
use tinyvec::ArrayVec;

use crate::ability::{Moment, Signal};
use crate::event::Event;
use crate::sequence::Cause;
use crate::stat::Stat;
use crate::step::{Question, Step};
use crate::terms::{Condition, Defence};
use crate::unit::{Unit, Units};
use crate::{Look, Play};

/// The way that leads most directly from one tile to another; along the column, between equals.
pub fn heading(from: Cell, to: Cell) -> Direction {
    match from.offset_to(to) {
        (east, north) if east.abs() > north.abs() => {
            if east > 0 {
                Direction::East
            } else {
                Direction::West
            }
        }
        (_, north) => {
            if north > 0 {
                Direction::North
            } else {
                Direction::South
            }
        }
    }
}

impl Look<'_> {
    /// The foes that could make an attack of opportunity on it, wherever it is.
    #[inline]
    pub fn watchers(self, mover: Unit) -> Units {
        self.state.foes(mover).such_that(|foe| {
            self.state[foe].reach > 0
                && !self.has(foe, Stat::NoThreat)
                && self.may_target(foe, mover)
        })
    }

    /// The tiles that its foes threaten (`threat.melee`, `threat.reach`).
    pub fn threatened(self, mover: Unit) -> Cells {
        self.threat_of_all(self.watchers(mover))
    }

    #[inline]
    pub fn threat_of_all(self, foes: Units) -> Cells {
        foes.iter().fold(Cells::NONE, |tiles, foe| tiles | self.threat_of(foe))
    }

    #[inline]
    pub fn threat_of(self, foe: Unit) -> Cells {
        self.game.map.melee_range(self.state.at(foe), self.state[foe].reach)
    }

    /// The free tiles beside it, no more than a level up or down.
    #[inline]
    pub fn steps_open_to(self, unit: Unit) -> Cells {
        if self.has(unit, Stat::Rooted) {
            return Cells::NONE;
        }
        self.game.map.melee_range(self.state.at(unit), 1) - self.state.occupied()
    }

    /// Where being forced one tile this way would take it, if nothing is in the way.
    fn slide(self, from: Cell, way: Direction) -> Option<Cell> {
        let map = &self.game.map;
        let is_clear = |&to: &Cell| {
            (map.open - self.state.occupied()).contains(to) && map.height(to) <= map.height(from)
        };
        from.step(way).filter(is_clear)
    }

    /// The tiles that a unit would be pulled over toward the caster (`spell.vine-leash`).
    pub fn pull_path(self, caster: Unit, unit: Unit, most: u8) -> impl Iterator<Item = Cell> {
        let goal = self.state.at(caster);
        let next =
            move |&from: &Cell| self.slide(from, heading(from, goal)).filter(|_| from != goal);
        std::iter::successors(Some(self.state.at(unit)), next).skip(1).take(most.into())
    }

    /// `ougi.vault`
    pub fn vault_tile(self, unit: Unit) -> Option<Cell> {
        let sequence = self.state.sequences.last().filter(|it| it.attacker == unit)?;
        let (from, over) = (self.state.at(unit), self.state.at(sequence.target));
        let behind = over.step(heading(from, over)).filter(|_| from.steps_to(over) == 1)?;
        let is_free = (self.game.map.melee_range(over, 1) - self.state.occupied()).contains(behind);
        (is_free && self.state.stands(unit) && !self.has(unit, Stat::Rooted)).then_some(behind)
    }
}

impl Play<'_> {
    pub fn set_off(&mut self, unit: Unit, to: Cell) {
        self.mark_moved(unit);
        self.state[unit].jolted = false;
        self.walk(unit, to, self.state.at(unit), self.look().has(unit, Stat::Flight));
    }

    /// Goes as far toward `to` as it can pay for. Whatever breaks in leaves the rest as a step.
    pub fn walk(&mut self, unit: Unit, to: Cell, mut haven: Cell, flies: bool) {
        if !self.state.stands(unit) || self.check_wipe() {
            return;
        }
        let (look, start) = (self.look(), self.state.at(unit));
        // threat.aoo-stops
        if start == to || look.state[unit].jolted || look.has(unit, Stat::Rooted) {
            return self.come_to_rest(unit, haven);
        }
        let watchers = look.watchers(unit);
        let threatened = look.threat_of_all(watchers);
        let mut path: ArrayVec<[(Cell, u8); 48]> = ArrayVec::new();
        if flies {
            let within = look.flight_range(unit, look.state[unit].movement).into_iter();
            let landing = within.min_by_key(|&cell| (cell.steps_to(to), cell.steps_to(start)));
            path.extend(
                landing
                    .filter(|&cell| cell != start)
                    .map(|cell| (cell, start.steps_to(cell) as u8)),
            );
        } else if look.is_one_plain_step(unit, to) {
            path.push((to, 1));
        } else {
            let routes = look.routes(unit, u8::MAX, Some(to), threatened);
            for cell in routes.backwards(to) {
                if path.is_full() {
                    path.remove(0);
                }
                path.push((cell, routes.cost(cell).unwrap_or(0)));
            }
        }
        let mut paid = 0;
        while let Some((next, cost)) =
            path.pop().filter(|step| step.1 - paid <= self.state[unit].movement)
        {
            let (from, rest) = (self.state.at(unit), Step::Walk { unit, to, haven, flies });
            if threatened.contains(from) && self.provoke(unit, watchers, rest) {
                return self.tell_of_move(unit, start, flies);
            }
            self.state[unit].movement -= cost - paid;
            paid = cost;
            if !self.state.occupied().contains(next) {
                haven = next;
            }
            self.put(unit, next);
            if self.is_eventful(unit, from, flies) {
                self.tell_of_move(unit, start, flies);
                self.then([Step::Walk { unit, to, haven, flies }]);
                return self.enter(unit, from, flies);
            }
        }
        self.tell_of_move(unit, start, flies);
        self.come_to_rest(unit, haven);
    }

    fn tell_of_move(&mut self, unit: Unit, start: Cell, flies: bool) {
        let (how, rule) = if flies { ("flies", "move.fly") } else { ("moves", "move.budget") };
        if self.state.at(unit) != start {
            self.emit(Event::Moved { unit, to: self.state.at(unit), how, rule });
        }
    }

    /// As the mover is about to leave its tile: sets off the attacks of opportunity that are due,
    /// with `rest` to follow, and says whether there were any (`threat.count`).
    fn provoke(&mut self, mover: Unit, watchers: Units, rest: Step) -> bool {
        let (look, tile) = (self.look(), self.state.at(mover));
        let foes = watchers.such_that(|foe| look.threat_of(foe).contains(tile))
            - look.state[mover].provoked;
        if foes.is_empty() {
            return false;
        }
        if i32::from(look.state[mover].waived) < look.stat(mover, Stat::DodgedThreats) {
            self.state[mover].waived += 1;
            self.note(mover, "slips out of a threatened tile", "threat.ignore");
            return false;
        }
        self.state[mover].provoked |= foes;
        self.then([Step::Opportunities { mover, rest: foes }, rest]);
        true
    }

    pub fn next_opportunity(&mut self, mover: Unit, rest: Units) {
        let look = self.look();
        let Some(foe) = look.state.bookwise(rest & look.watchers(mover)) else { return };
        let weapons = look.weapons_against(foe, mover) & self.kit(foe).melee;
        self.then([Step::Opportunities { mover, rest: rest - foe.into() }]);
        // Attacking would give a hidden unit away, so it is asked.
        self.offer_attack(foe, mover, weapons, Cause::Opportunity, self.state.hidden.contains(foe));
    }

    /// `move.forced-overlap`
    fn come_to_rest(&mut self, unit: Unit, haven: Cell) {
        let tile = self.state.at(unit);
        let others = self.state.standing - unit.into();
        let Some(ally) = others.iter().find(|&it| self.state.at(it) == tile) else { return };
        let is_charging = self
            .state
            .sequences
            .last()
            .is_some_and(|it| it.attacker == unit && it.cause == Cause::Charge);
        let (moved, goal, rule) = if is_charging {
            (ally, tile, "move.forced-overlap")
        } else {
            (unit, haven, "threat.count")
        };
        if let Some(to) = self.look().nearest_free(goal) {
            self.put(moved, to);
            self.emit(Event::Moved { unit: moved, to, how: "stumbles", rule });
        }
        if is_charging {
            self.afflict(None, unit, Condition::Knockdown, 1);
            self.interrupt(ally);
        }
    }

    /// Sets a unit down, and ends the links that this breaks.
    #[inline]
    pub fn put(&mut self, unit: Unit, tile: Cell) {
        self.state[unit].at = tile;
        self.state.survey(unit.side());
        self.loosen_links(unit);
    }

    /// Whether [`Self::enter`] has anything to do.
    #[inline]
    fn is_eventful(&self, unit: Unit, from: Cell, flies: bool) -> bool {
        let is_first = self.state.activation_of(unit).is_some_and(|now| !now.stirred);
        is_first && self.hears(unit, Moment::Moves)
            || !flies && self.drop_of(unit, from) >= self.library().numbers.fall_knockdown.into()
            || self.look().rays_crossed(unit, from).next().is_some()
    }

    /// What comes of a unit's own step onto its tile.
    fn enter(&mut self, unit: Unit, from: Cell, flies: bool) {
        self.cross_rays(unit, from);
        if !flies {
            self.fall(unit, from);
        }
        if self
            .state
            .activation_mut(unit)
            .is_some_and(|now| !std::mem::replace(&mut now.stirred, true))
        {
            self.raise(Signal::new(Moment::Moves, unit));
        }
    }

    #[inline]
    fn drop_of(&self, unit: Unit, from: Cell) -> i32 {
        let map = &self.game.map;
        match map.height(from) - map.height(self.state.at(unit)) {
            ..=0 => 0,
            levels => levels - self.look().stat(unit, Stat::SoftLanding).max(0),
        }
    }

    /// `tactical.terrain`
    fn fall(&mut self, unit: Unit, from: Cell) {
        let (levels, numbers) = (self.drop_of(unit, from), &self.library().numbers);
        if levels < numbers.fall_knockdown.into() || self.look().has(unit, Stat::Flight) {
            return;
        }
        self.note(unit, "falls", "tactical.terrain");
        if self.look().has(unit, Stat::Tumbles) && self.save(unit, Defence::Dodge) {
            return;
        }
        if levels >= numbers.fall_leg_loss.into() {
            self.afflict(None, unit, Condition::LegLoss, 1);
        }
        self.afflict(None, unit, Condition::Knockdown, 1);
    }

    /// One tile, with no attack of opportunity.
    pub fn step_to(&mut self, unit: Unit, to: Cell, rule: &'static str) {
        let from = self.state.at(unit);
        self.put(unit, to);
        self.emit(Event::Moved { unit, to, how: "steps", rule });
        self.enter(unit, from, false);
    }

    pub fn vault(&mut self, unit: Unit) {
        if let Some(to) = self.look().vault_tile(unit) {
            self.put(unit, to);
            self.state.sequence_mut().tile = to;
            self.emit(Event::Moved { unit, to, how: "vaults", rule: "ougi.vault" });
        }
    }

    pub fn exchange(&mut self, one: Unit, other: Unit) {
        if one == other || !self.state.stands(one) || !self.state.stands(other) {
            return;
        }
        let (here, there) = (self.state.at(one), self.state.at(other));
        self.state[other].at = here;
        for (unit, to) in [(one, there), (other, here)] {
            self.put(unit, to);
            self.emit(Event::Moved { unit, to, how: "is carried", rule: "magic.details" });
        }
    }

    /// `cond.scatter`
    pub fn scatter(&mut self, unit: Unit, tiles: u8, away_from: Option<Unit>) {
        let start = self.state.at(unit);
        let way = match away_from {
            Some(pusher) => heading(self.state.at(pusher), start),
            None => {
                call!(self.table, 1, "the way that {unit} scatters");
                self.table.will_show(Direction::ALL.map(Direction::name));
                Direction::ALL[usize::from(self.table.die(4)) - 1]
            }
        };
        self.state[unit].jolted = true;
        for _ in 0..tiles {
            let from = self.state.at(unit);
            let Some(to) = self.look().slide(from, way) else { break };
            self.put(unit, to);
            self.fall(unit, from);
        }
        if self.state.at(unit) != start {
            self.emit(Event::Moved {
                unit,
                to: self.state.at(unit),
                how: "is thrown",
                rule: "cond.scatter",
            });
            self.interrupt(unit);
        }
    }

    pub fn pull(&mut self, caster: Unit, unit: Unit, most: u8) {
        if self.look().pull_path(caster, unit, most).next().is_some() {
            self.ask(Question::Pull { caster, unit, most });
        }
    }

    pub fn begin_drag(&mut self, caster: Unit, unit: Unit, to: Cell) {
        // threat.count: in its own activation, what it has drawn and waived still counts.
        if self.state.activation_of(unit).is_none() {
            (self.state[unit].provoked, self.state[unit].waived) = (Units::NONE, 0);
        }
        self.state[unit].jolted = false;
        self.then([Step::Drag { caster, unit, to }]);
        self.interrupt(unit);
    }

    pub fn drag(&mut self, caster: Unit, unit: Unit, to: Cell) {
        let (from, rest) = (self.state.at(unit), Step::Drag { caster, unit, to });
        if from == to || !self.state.stands(unit) || self.state[unit].jolted {
            return;
        }
        let Some(next) = self.look().pull_path(caster, unit, 1).next() else { return };
        if !self.provoke(unit, self.look().watchers(unit), rest) {
            self.put(unit, next);
            self.emit(Event::Moved { unit, to: next, how: "is pulled", rule: "spell.vine-leash" });
            self.then([rest]);
            self.cross_rays(unit, from);
            self.fall(unit, from);
        }
    }
}
