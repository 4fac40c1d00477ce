//! The round, the sides, the Gladiators and the board.

use lanista_core::observe::{DIRECTIONS, Kinds, numbered};
use lanista_core::{features, kinds};

use super::cards::{Printed, Sheets, fields};
use super::pending::Roles;
use crate::Look;
use crate::content::{Kind, Victory};
use crate::ledger::Key;
use crate::pieces::{Obstacle, Status};
use crate::rules::Versus;
use crate::state::{Phase, Pick};
use crate::unit::{Side, Troupe, Unit};

const PHASES: Kinds<Phase> = kinds! {
    "set-up" => Phase::SetUp,
    "start" => Phase::Start,
    "momentum" => Phase::Momentum,
    "activations" => Phase::Activations,
    "resolution" => Phase::Resolution,
};

const DECK: Kinds<Kind> = kinds! {
    "whims" => Kind::Whim,
    "edicts" => Kind::Edict,
    "demands" => _,
};

features! {
    pub Round(look: Look<'_>, me: Troupe) with {
        let (game, state) = (look.game, look.state);
    } {
        flag("I am red") => me.side == Side::Red,
        flag("I am the second player") => me.player == 1,
        flag("teams of two") => game.format.players == 2,
        flag("last man standing") => game.format.victory == Victory::LastManStanding,
        number("round", 50) => state.round,
        one_of("phase", PHASES.names) => PHASES.of(&state.phase),
        number("edicts in force", 8) => state.edicts.len(),
        amounts("left to draw", DECK.names, 16) =>
            game.draw_pile(state).map(|place| (DECK.of(&game.deck_card(place).kind), 1)),
    }

    pub Team(look: Look<'_>, side: Side) with {
        let (state, record) = (look.state, look.state[side].record);
    } {
        flag("leads") => state.round > 0 && state.lead == side,
        flag("second player goes first") => state[side].first == 1,
        number("on the board", 12) => state.team(side).len(),
        number("damage dealt", 20) => record.damage_dealt,
        number("kills", 4) => record.kills,
        number("attacks", 8) => record.attacks_made,
        number("back attacks", 8) => record.back_attacks_made,
        number("moves", 8) => record.moves_made,
    }

    pub Drafted(sheets: &Sheets, pick: &Pick) {
        part::<Printed>("") => |row| sheets.printed.copy(row, pick.card.0),
        one_of("given to player", numbered(2)) => pick.player.map(usize::from),
    }

    pub Gladiator(look: Look<'_>, unit: Unit, me: Troupe, roles: &Roles) with {
        let (state, body, nobody) = (look.state, &look.state[unit], Versus::NOBODY);
        let (stands, weapon) = (state.in_play.contains(unit), look.weapon(unit, 0));
        let entries = |wanted: fn(Key) -> bool| -> i32 {
            state.ledger.of(unit).filter(|it| wanted(it.key)).map(|it| i32::from(it.value)).sum()
        };
    } {
        flag("on the board") => stands,
        flag("my side") => unit.side() == me.side,
        flag("my troupe") => look.troupe_of(unit) == me,
        flag("assent") => look.game.format.assents.contains(unit),
        cell("at") => stands.then_some(body.at),
        one_of("faces", &DIRECTIONS) => stands.then_some(body.facing as usize),
        flag("has a turn to come") =>
            (state.owed | (state.in_play - state.activated)).contains(unit),
        number("health", 40) => body.health,
        number("full health", 40) => look.full_health(unit),
        number("speed", 10) => look.speed(unit),
        flag("swift") => look.is_swift(unit),
        flag("flight") => look.flies(unit),
        number("range", 12) => weapon.map_or(0, |it| fields(look.range(unit, &it))),
        number("damage", 10) => weapon.map_or(0, |it| it.damage + look.damage_bonus(unit, nobody)),
        number("dice", 10) => weapon.map_or(0, |it| look.attack_dice(unit, it.dice, 0, nobody)),
        flag("magical") => weapon.is_some_and(|it| look.is_magical(unit, it.magical)),
        number("pdef", 10) => look.defense(unit, false, nobody),
        number("mdef", 10) => look.defense(unit, true, nobody),
        any_of("status", Status::NAMES) => body.statuses.iter().map(Status::index),
        number("momentum dice", 4) =>
            i32::from(body.momentum.len()) + entries(|it| it == Key::Healing),
        number("tokens", 6) => entries(|it| matches!(it, Key::Tokens(_))),
        number("modifiers to come", 6) =>
            entries(|it| matches!(it, Key::Modifier(_, span) if !span.is_in_force())),
        flag("activating") => roles.activating.contains(unit),
        flag("asked about") => roles.asked.contains(unit),
        flag("attacker or user") => roles.sources.contains(unit),
        flag("target or chosen") => roles.targets.contains(unit),
    }

    pub Board(look: Look<'_>, me: Side) with {
        let state = look.state;
        let fields = |side| state.team(side).iter().map(|unit| state[unit].at);
    } {
        plane("on the board") => look.game.format.board,
        plane("partial cover") => state.obstacles(Obstacle::PartialCover),
        plane("full cover") => state.obstacles(Obstacle::FullCover),
        plane("spinning blades") => state.obstacles(Obstacle::Blades),
        plane("pit") => state.obstacles(Obstacle::Pit),
        plane("my side") => fields(me),
        plane("enemies") => fields(me.other()),
    }
}
