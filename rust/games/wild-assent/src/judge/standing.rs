//! How a match stands, for a search that stops short of its end.

use crate::Look;
use crate::content::Range;
use crate::pieces::Status;
use crate::unit::{Side, Unit, Units};

impl Look<'_> {
    /// Twice the damage of its default attack, roughly, and how far off it could strike.
    fn firepower(self, unit: Unit) -> (i32, i32) {
        let card = self.card_of(unit);
        card.weapon.map_or((0, 0), |weapon| {
            let range = if let Range::Fields(range) = weapon.range { range } else { 12 };
            (2 * weapon.damage + weapon.dice * 3 / 2, card.speed + range)
        })
    }

    pub(super) fn weigh(self, side: Side, mut add: impl FnMut(&'static str, i32, i32)) {
        let state = self.state;
        let (team, prizes) = (state.team(side), state.team(side.other()) & self.vital());
        let (fielded, vital) = (team & Units::FIELDED, team & self.vital());
        let total = |units: Units, of: &dyn Fn(Unit) -> i32| units.iter().map(of).sum::<i32>();
        let health = |unit: Unit| i32::from(state[unit].health);
        let fire_on = |targets: Units| {
            move |unit: Unit| {
                let (fire, reach) = self.firepower(unit);
                let is_near = |target: Unit| state[unit].at.distance_to(state[target].at) <= reach;
                fire * i32::from(targets.iter().any(is_near))
            }
        };
        let with =
            |status: Status| total(fielded, &|unit| state[unit].statuses.contains(status).into());
        let (due, threat) = (fielded - state.activated, total(team, &fire_on(prizes)));
        add("root of vital health", 3760, (total(vital, &health) << 8).isqrt());
        add("gladiators", 57135, fielded.len().into());
        add("reach", 3770, total(fielded, &|unit| self.firepower(unit).1));
        add("summons", 27359, (team - fielded).len().into());
        add("wounds", -3783, total(fielded, &|unit| self.wounds(unit)));
        add(
            "near to falling",
            -2558,
            total(fielded, &|unit| (6 - health(unit)).clamp(0, self.wounds(unit).max(0))),
        );
        add("wounds of summons", -33051, total(team - fielded, &|unit| self.wounds(unit)));
        add("yet to act", -5539, due.len().into());
        add("fire to come", 32, total(due, &fire_on(state.team(side.other()))));
        add("fire to come on the vital", 253, total(due, &fire_on(prizes)));
        add("fire on the weak", 1542, 8 * threat / (total(prizes, &health) + 4));
        add("lead", 4603, (state.lead == side).into());
        add("bleeding", -10095, with(Status::Bleed));
        add("statuses", -6158, total(fielded, &|unit| state[unit].statuses.len().into()));
    }
}
