//! The battle, the units and the map.

use lanista_core::features;
use lanista_core::grid::Cells;

use super::cards::Summary;
use super::pending::Roles;
use crate::Look;
use crate::content::Objective;
use crate::figure::Presence;
use crate::stat::Stat;
use crate::state::Activation;
use crate::terms::{Class, Condition, Defence};
use crate::unit::{Side, Unit, Units};

/// Labels for a number that each side has.
const SIDES: [&str; 2] = ["mine", "the enemy's"];

impl Look<'_> {
    /// The units that are on the map, or could yet be.
    pub(super) fn listed(self) -> Units {
        Units::ALL
            .such_that(|it| !matches!(self.state[it].status, Presence::Absent | Presence::Gone))
    }
}

features! {
    pub Battle(look: Look<'_>, me: Side) with {
        let (state, terms, map) = (look.state, &look.game.terms, &look.game.map);
        let by_side = |both: [u8; 2]| [(0, both[me.index()]), (1, both[me.other().index()])];
        let now = |test: fn(Activation) -> bool| state.activation.is_some_and(test);
    } {
        one_of("objective", Objective::NAMES) => terms.objective.index(),
        flag("tactical map") => map.is_tactical,
        flag("overtime") => terms.overtime,
        number("turns agreed", 10) => terms.turns,
        number("my exhaustion", 6) => terms.exhaustion * me.forward(),
        number("turn", 10) => state.turn,
        one_of("phase", Class::NAMES) => state.phase.index(),
        flag("I choose who goes first") => state.chooser == me,
        flag("I go first") => state.first == me,
        flag("my step") => state.step == me,
        amounts("points", &SIDES, 20) => by_side(state.points),
        amounts("weight in the zone", &SIDES, 12) => by_side(look.weights(map.zone)),
        flag("has moved") => now(|it| it.moved),
        flag("has acted") => now(|it| it.acted),
        flag("has a free charge") => now(|it| it.may_charge),
        flag("wading") => now(|it| it.wading),
        flag("has kept up a channel") => now(|it| it.upkept),
        number("ai die", 10) => state.activation.map_or(0, |it| it.ai_die),
    }

    pub Figure(look: Look<'_>, unit: Unit, me: Side, roles: &Roles) with {
        let (state, figure, kit) = (look.state, &look.state[unit], look.kit(unit));
        let (stands, stat) = (state.stands(unit), |stat| look.stat(unit, stat));
        let weapons = figure.working & kit.weapons;
        let stacks = figure.conditions.iter().map(|it| (it.index(), figure.stacks[it]));
    } {
        flag("mine") => unit.side() == me,
        flag("standing") => stands,
        flag("in reserve") => figure.status == Presence::Reserve,
        flag("knocked out") => figure.status == Presence::Fallen,
        cell("at") => (figure.status != Presence::Reserve).then_some(figure.at),
        one_of("class", Class::NAMES) => look.class(unit).index(),
        flag("activated") => figure.activated,
        number("weight", 4) => look.weight(unit),
        amounts("", Defence::NAMES, 20) =>
            look.shown_defences(unit, 0).into_iter().enumerate(),
        number("move", 10) => look.move_value(unit),
        number("movement left", 10) => figure.movement,
        number("focus", 10) => figure.focus,
        number("advantage", 6) => stat(Stat::Advantage),
        number("force", 10) => stat(Stat::Force),
        number("finesse", 10) => stat(Stat::Finesse),
        number("attacks", 6) =>
            stat(Stat::Attacks)
                + weapons.iter().map(|it| i32::from(kit.arm(it).attacks)).sum::<i32>(),
        number("weapon level", 3) =>
            weapons.iter().map(|it| look.level(unit, it).index()).max().unwrap_or(0),
        number("reach", 2) => figure.reach,
        flag("ranged weapon") => !(weapons - kit.melee).is_empty(),
        flag("flight") => stat(Stat::Flight) > 0,
        number("spells equipped", 6) => figure.spells.len(),
        number("engaged with", 4) => figure.links.len(),
        flag("engaged with the one asked") =>
            roles.asked.is_some_and(|it| figure.links.contains(&it)),
        flag("exposed") => figure.exposed,
        flag("hidden") => state.hidden.contains(unit),
        flag("doomed or summoned") => figure.doomed || figure.fleeting || figure.summoner.is_some(),
        number("works", 3) => look.works_of(unit).count(),
        number("statuses", 6) => state.statuses.iter().filter(|it| it.unit == unit).count(),
        amounts("stacks", Condition::NAMES, 10) => stacks,
        flag("activating") => state.activation_of(unit).is_some(),
        flag("asked") => roles.asked == Some(unit),
        flag("on offer") => roles.offered.contains(unit),
        flag("attacker") => roles.attacker == Some(unit),
        flag("target") => roles.targets.contains(unit),
        part::<Summary>("") => |row| look.game.sheets.summaries.copy(row, figure.kit),
    }

    pub Board(look: Look<'_>, me: Side) with {
        let (map, taken) = (&look.game.map, look.state.taken);
        let raised = if map.is_plain { Cells::NONE } else { map.board };
    } {
        plane("open") => map.open,
        plane("wall") => map.walls,
        plane("rough or water") => map.rough | map.water,
        relief("cover", 2) => (map.light_cover | map.heavy_cover)
            .into_iter()
            .map(|tile| (tile, 1 + i32::from(map.heavy_cover.contains(tile)))),
        relief("height", 6) => raised.into_iter().map(|tile| (tile, map.height(tile))),
        plane("zone or scoring point") =>
            map.points.iter().fold(map.zone, |all, &point| all | point),
        plane("mine") => taken[me.index()],
        plane("enemies") => taken[me.other().index()],
    }
}
