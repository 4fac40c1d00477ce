//! The turn, the cohorts, the models and the floor.

use lanista_core::features;
use lanista_core::plane::{INCH, Point, Shape};

use super::cards::{Printed, Summary};
use super::pending::Roles;
use crate::Look;
use crate::ability::Stat;
use crate::content::{Edge, Hazard, Icon, Scenario};
use crate::model::{Fatigue, Model, Side};
use crate::state::{Anchor, Mark};

pub fn inches(length: i32) -> f32 {
    length as f32 / INCH as f32
}

impl Look<'_> {
    /// What a model's first chain is fixed to, and its length.
    fn chain_of(self, model: Model) -> Option<(Point, i32)> {
        self.state.chains.iter().find_map(|chain| {
            let anchor = match chain.to {
                Anchor::Model(other) if other == model => self.state[chain.model].at,
                _ if chain.model != model => return None,
                Anchor::Model(other) => self.state[other].at,
                Anchor::Terrain(id) => self.terrain().nth(id.0.into())?.2.centre,
            };
            Some((anchor, chain.length))
        })
    }
}

features! {
    pub Place(point: Point) {
        number("x", 24) => inches(point.x),
        number("y", 24) => inches(point.y),
    }

    pub Match(look: Look<'_>, me: Side) with {
        let (state, turn, arena) = (look.state, &look.state.work.turn, &look.game.arena);
    } {
        one_of("scenario", Scenario::NAMES) => look.game.format.scenario.index(),
        one_of("rim", Hazard::NAMES) => arena.rim_hazard.index(),
        number("centre to rim", 24) => inches(arena.rim.gap(Point::ORIGIN)),
        one_of("my edge", Edge::NAMES) => look.edge_of(me).index(),
        number("round", 3) => state.round,
        number("turn", 500) => state.turn,
        number("quiet turns", 50) => state.quiet_turns,
        flag("duel") => state.is_duel,
        flag("first attack made") => state.first_attack_made,
        flag("my turn") => state.active == me,
        flag("I am first player") => state.first_player == me,
        flag("my titan fights first") => state.first_titan == me,
        flag("clear turn") => turn.is_clear,
        flag("has moved") => turn.has_moved,
        flag("has attacked") => turn.has_attacked,
        flag("has rested") => turn.has_rested,
        number("reactions", 3) => turn.reactions,
    }

    pub Cohort(look: Look<'_>, side: Side) with {
        let (state, passives) = (look.state, &look.game.sheets.passives);
    } {
        number("favor", 15) => state[side].favor,
        number("models in play", 14) => state.cohort(side).len(),
        number("tactics", 12) => look.tactics(side).count(),
        part::<Summary>("ludus") =>
            |row| passives.copy_any(row, state[side].benefits.map(|id| id.0)),
    }

    pub Figure(look: Look<'_>, model: Model, me: Side, roles: &Roles) with {
        let (state, figure, card) = (look.state, &look.state[model], look.card(model));
        let (stands, turn) = (state.in_play.contains(model), &state.work.turn);
        let rim = &look.game.arena.rim;
        let (bonus, chain) = (|stat| look.bonus(model, stat), look.chain_of(model));
        let cohort = model.owner().map(|side| &state[side]);
        let unmarked = || look.stage(model).track.boxes.iter().skip(figure.marked.into());
        let focus = roles.focus.filter(|&other| stands && other != model);
        let statuses = || state.statuses.iter().filter(|status| status.model == model);
    } {
        flag("in play") => stands,
        flag("in reserve") => state.in_reserve.contains(model),
        flag("mine") => look.side_of(model) == Some(me),
        flag("enemy") => look.side_of(model) == Some(!me),
        flag("beast") => card.kind.is_beast(),
        flag("titan") => card.kind.is_titan(),
        part::<Place>("") =>
            |row| Place::write(row, if stands { figure.at } else { Point::ORIGIN }),
        number("radius", 3) => inches(figure.radius),
        number("gap to the rim", 12) =>
            if stands { inches(rim.gap(figure.at) - look.radius(model)) } else { 0.0 },
        number("gap to the one asked about", 24) =>
            focus.map_or(0.0, |it| inches(look.gap(model, it))),
        flag("engaged") => stands && look.is_engaged(model),
        one_of("fatigue", Fatigue::NAMES) => figure.fatigue.index(),
        number("boxes left", 24) => look.boxes_left(model),
        number("boxes marked", 24) => figure.marked,
        number("boxes to the next icon", 8) =>
            unmarked().position(Option::is_some).map_or(0, |it| it + 1),
        number("favor boxes left", 4) =>
            unmarked().filter(|it| matches!(it, Some(Icon::Favor | Icon::Choice))).count(),
        number("stages to come", 4) => card.stages.len() - 1 - usize::from(figure.stage),
        number("mov", 12) => inches(look.mov(model)),
        number("atk", 12) => look.atk(model),
        number("def", 12) => look.def(model),
        number("arm", 6) => look.arm(model),
        number("range", 4) => inches(look.range(model)),
        number("attack successes and rerolls", 4) =>
            bonus(Stat::AttackSuccesses) + bonus(Stat::AttackRerolls),
        number("defense successes and rerolls", 4) =>
            bonus(Stat::DefenseSuccesses) + bonus(Stat::DefenseRerolls),
        number("push resistance", 4) => bonus(Stat::PushResistance),
        flag("cannot react") => bonus(Stat::NoReactions) > 0,
        number("statuses", 4) => statuses().count(),
        flag("named status") => statuses().any(|status| matches!(status.mark, Mark::Named(_))),
        number("favor spent", 4) => figure.spent,
        flag("has used an ability up") => figure.used != [0; 4],
        flag("shares a base") => state.pair(model).len() > 1,
        flag("condemned") => cohort.is_some_and(|it| it.condemned == Some(model)),
        flag("duelist") => cohort.is_some_and(|it| it.duelist == Some(model)),
        number("chain length", 12) => chain.map_or(0.0, |(_, length)| inches(length)),
        part::<Place>("chained to") =>
            |row| Place::write(row, chain.map_or(Point::ORIGIN, |it| it.0)),
        flag("may be activated") => turn.eligible.contains(model),
        flag("yet to go wild") => turn.wild.contains(model),
        flag("activating") => turn.activating == Some(model),
        flag("asked about") => roles.focus == Some(model),
        flag("attacker or user") => roles.sources.contains(model),
        flag("defender or target") => roles.targets.contains(model),
        part::<Printed>("") => |row| look.game.sheets.stages(figure.card).copy(row, figure.stage),
    }

    /// A wall's two corners are its ends.
    pub Obstacle(hazard: Hazard, shape: &Shape<'_>) with {
        let corner = |at: usize| shape.corners().get(at).copied().unwrap_or(shape.centre);
    } {
        one_of("hazard", Hazard::NAMES) => hazard.index(),
        part::<Place>("") => |row| Place::write(row, shape.centre),
        number("radius", 12) => inches(shape.radius),
        number("corners", 12) => shape.corners().len(),
        part::<Place>("first corner") => |row| Place::write(row, corner(0)),
        part::<Place>("opposite corner") =>
            |row| Place::write(row, corner(shape.corners().len() / 2)),
    }

    pub Zone(look: Look<'_>, zone: &Shape<'_>, me: Side) {
        part::<Place>("") => |row| Place::write(row, zone.centre),
        number("radius", 12) => inches(zone.radius),
        flag("I control it") => look.controls(me, zone),
        flag("the enemy controls it") => look.controls(!me, zone),
    }
}
