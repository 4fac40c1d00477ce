//! Hiding, and being found.

use crate::stat::Stat;
use crate::unit::Unit;
use crate::{Look, Play};

impl Look<'_> {
    /// `thief.hiding`
    pub fn can_hide(self, unit: Unit) -> bool {
        let (state, map, tile) = (self.state, &self.game.map, self.state.at(unit));
        let is_covered = (map.light_cover | map.heavy_cover).contains(tile)
            || self.has(unit, Stat::LightCover)
            || self.has(unit, Stat::HeavyCover);
        let ahead = tile.offset(0, unit.side().forward());
        let is_screened =
            ahead.is_some_and(|ahead| state.taken[unit.side().index()].contains(ahead));
        let is_watched_by = |foe: Unit| match map.is_tactical {
            true => self.sees_past_walls(state.at(foe), tile),
            false => state.at(foe).column().abs_diff(tile.column()) <= 1,
        };
        !state.hidden.contains(unit)
            && (is_covered || is_screened || !state.foes(unit).iter().any(is_watched_by))
    }
}

impl Play<'_> {
    pub fn hide(&mut self, unit: Unit, turns: u8) {
        if turns > 0 && self.state.stands(unit) {
            self.unlink(unit);
            self.state.hide_until(unit, self.state.turn.max(1) + turns - 1);
            self.note(unit, "hides", "thief.stealth");
        }
    }

    pub fn reveal(&mut self, unit: Unit, rule: &'static str) {
        if self.state.hidden.contains(unit) {
            self.state.hide_until(unit, 0);
            self.note(unit, "is no longer hidden", rule);
        }
    }
}
