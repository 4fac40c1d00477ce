//! Whom a unit can aim at, and with what.

use lanista_core::grid::{Cell, Cells, Corners, is_clear};
use lanista_core::{Illegal, require};

use crate::Look;
use crate::figure::{Item, Items};
use crate::stat::Stat;
use crate::unit::Unit;

impl Look<'_> {
    /// For areas worded "within N tiles" (`map.distance`).
    #[inline]
    pub fn is_within(self, from: Cell, to: Cell, tiles: i32) -> bool {
        let distance = if self.game.options.counts_diagonals() {
            from.distance_to(to)
        } else {
            from.steps_to(to)
        };
        distance <= tiles
    }

    #[inline(always)]
    pub fn may_target(self, unit: Unit, target: Unit) -> bool {
        self.check_target(unit, target).is_ok()
    }

    /// What holds for any attack, spell or ability, wherever the two stand.
    #[inline(always)]
    pub fn check_target(self, unit: Unit, target: Unit) -> Result<(), Illegal> {
        require(self.state.stands(target), "cond.mortal-wound", "that unit is not on the map")?;
        if target.side() == unit.side() {
            return Ok(());
        }
        let is_seen = !self.state.hidden.contains(target)
            || self.units_with(unit, Stat::Sees).contains(target);
        require(is_seen, "thief.stealth", "that unit is hidden")?;
        let only = self.units_with(unit, Stat::MustTarget);
        require(
            only.is_empty() || only.contains(target),
            "card.ability",
            "it must target another foe",
        )
    }

    #[inline]
    pub fn can_shoot(self, unit: Unit, from: Cell, target: Unit) -> bool {
        self.check_shot(unit, from, target).is_ok()
    }

    /// With a weapon (`shortbow.curved-burst`).
    #[inline]
    pub fn can_fire(self, unit: Unit, from: Cell, target: Unit) -> bool {
        if self.game.map.is_tactical && self.has(unit, Stat::CurvedShot) {
            return self.check_range(unit, from, self.state.at(target)).is_ok();
        }
        self.can_shoot(unit, from, target)
    }

    #[inline]
    pub fn check_shot(self, unit: Unit, from: Cell, target: Unit) -> Result<(), Illegal> {
        let to = self.state.at(target);
        self.check_range(unit, from, to)?;
        if self.game.map.is_tactical {
            let is_seen = self.sees_past_walls(from, to);
            return require(is_seen, "tactical.differences", "a wall is in the way");
        }
        // target.screen-detail
        let toward = (i32::from(from.row()) - i32::from(to.row())).signum();
        let screen = to.offset(0, toward).filter(|_| toward != 0 && target.side() != unit.side());
        let screens = |tile: Cell| {
            self.state.taken[target.side().index()].contains(tile)
                && !self
                    .state
                    .hidden
                    .iter()
                    .any(|hidden| self.state.at(hidden) == tile && self.state.stands(hidden))
        };
        require(!screen.is_some_and(screens), "target.screen", "another foe stands in front of it")
    }

    /// For anything aimed from afar, direct or not.
    #[inline(always)]
    pub fn check_range(self, unit: Unit, from: Cell, to: Cell) -> Result<(), Illegal> {
        let is_near = self.game.map.is_tactical || from.column().abs_diff(to.column()) <= 1;
        require(is_near, "target.column", "that is more than a column away")?;
        require(
            from.steps_to(to) <= 1 || !self.has(unit, Stat::ShortSight),
            "cond.blind",
            "it cannot see so far",
        )
    }

    #[inline]
    pub fn sees_past_walls(self, from: Cell, to: Cell) -> bool {
        is_clear(from, to, self.game.map.walls, Corners::Both)
    }

    pub fn is_line_clear(self, unit: Unit, other: Unit) -> bool {
        let blockers = self.game.map.walls | self.state.occupied();
        is_clear(self.state.at(unit), self.state.at(other), blockers, Corners::Both)
    }

    /// The tiles from which its melee weapons could strike a target.
    #[inline]
    pub fn striking_tiles(self, unit: Unit, target: Unit) -> Cells {
        let reach = self.state[unit].reach;
        let reach = if reach > 1 && self.has(unit, Stat::ShortSight) { 1 } else { reach };
        self.game.map.melee_range(self.state.at(target), reach)
    }

    #[inline]
    pub fn reaches(self, unit: Unit, weapon: Item, from: Cell, target: Unit) -> bool {
        if !self.kit(unit).melee.contains(weapon) {
            return self.can_fire(unit, from, target);
        }
        let is_long = self.state[unit].reach > 1
            && self.has_reach(unit, weapon)
            && !self.has(unit, Stat::ShortSight);
        self.game.map.melee_range(self.state.at(target), 1 + u8::from(is_long)).contains(from)
    }

    /// Those of its weapons that could strike the target from a tile.
    #[inline]
    pub fn weapons_from(self, unit: Unit, from: Cell, target: Unit) -> Items {
        self.weapons(unit).such_that(|weapon| self.reaches(unit, weapon, from, target))
    }

    #[inline]
    pub fn weapons_against(self, unit: Unit, target: Unit) -> Items {
        if !self.may_target(unit, target) {
            return Items::NONE;
        }
        self.weapons_from(unit, self.state.at(unit), target)
    }

    /// Those that its attack action could use: no melee weapon, unless it passes the engage check.
    #[inline]
    pub fn attack_weapons(self, unit: Unit, target: Unit) -> Items {
        let (weapons, melee) = (self.weapons_against(unit, target), self.kit(unit).melee);
        if (weapons & melee).is_empty() || self.can_engage(unit, target) {
            weapons
        } else {
            weapons - melee
        }
    }

    #[inline]
    pub fn can_attack(self, unit: Unit, target: Unit) -> bool {
        !self.attack_weapons(unit, target).is_empty()
            || !self.throwable(unit, self.state.at(unit), target).is_empty()
    }

    /// `ougi.pin`
    pub fn is_pinnable(self, unit: Unit) -> bool {
        let (map, tile) = (&self.game.map, self.state.at(unit));
        let backing = self.state.taken[unit.side().index()] | (map.board - map.open);
        map.light_cover.contains(tile)
            || self.has(unit, Stat::LightCover)
            || !(Cells::only(tile).beside() & backing).is_empty()
    }
}
