//! Whom it attacks, and from where (`ai.plan`, `ai.card`).

use std::cmp::Reverse;

use lanista_core::grid::{Cell, Cells};

use super::rank;
use crate::Look;
use crate::action::Action;
use crate::content::{AiLine, AiPlan, AiTarget};
use crate::judge::bench::Bench;
use crate::sequence::Position;
use crate::stat::Stat;
use crate::state::{Activation, reading_order};
use crate::unit::Unit;

/// The line of its card that this activation's d10 has picked.
pub fn line<'a>(look: Look<'a>, unit: Unit) -> Option<&'a AiLine> {
    let die = look.state.activation_of(unit)?.ai_die;
    look.kit(unit).ai.iter().find(|line| line.rolls.contains(&die))
}

/// These tiles with what each costs, the cheapest first and equals bookwise (`ai.tile`).
fn by_cost(look: Look<'_>, unit: Unit, tiles: Cells, most: u8) -> Vec<(u8, Cell)> {
    let here = look.state.at(unit);
    let routes = (!look.has(unit, Stat::Flight) && tiles != Cells::only(here))
        .then(|| look.routes(unit, most, None, Cells::NONE));
    let cost = |tile| routes.as_ref().map_or(Some(here.steps_to(tile) as u8), |it| it.cost(tile));
    let mut tiles: Vec<_> = tiles.into_iter().filter_map(|it| Some((cost(it)?, it))).collect();
    tiles.sort_by_key(|&(cost, tile)| (cost, reading_order(tile)));
    tiles
}

/// Where it could move to, its own tile first.
pub fn open_tiles(look: Look<'_>, now: Activation) -> Vec<(u8, Cell)> {
    let movement = if look.may_move(now).is_ok() { look.state[now.unit].movement } else { 0 };
    by_cost(look, now.unit, look.reach(now.unit, movement), movement)
}

/// `ai.bat-terms`
fn ranked_foes(look: Look<'_>, unit: Unit) -> Vec<Unit> {
    let (state, target) = (look.state, line(look, unit).map(|line| line.target));
    let first = |foe: Unit| match target {
        Some(AiTarget::Isolated) => {
            state.allies(foe).such_that(|ally| state.distance(ally, foe) == 1).len()
        }
        Some(AiTarget::LowestArmor) => look.armor(foe),
        Some(AiTarget::Nearest) | None => 0,
    };
    let mut foes: Vec<_> =
        state.foes(unit).iter().filter(|&it| look.may_target(unit, it)).collect();
    foes.sort_by_key(|&foe| (first(foe), rank(look, unit, foe)));
    foes
}

fn is_shooter(look: Look<'_>, unit: Unit) -> bool {
    look.weapons(unit).first().is_none_or(|first| !look.kit(unit).melee.contains(first))
}

fn flanks(look: Look<'_>, unit: Unit, tile: Cell, foe: Unit) -> bool {
    look.position_from(unit, tile, foe) != Position::Front
}

/// The tiles on which a charge could succeed, the cheapest first.
fn charge_tiles(look: Look<'_>, unit: Unit, foe: Unit) -> Vec<(u8, Cell)> {
    let tiles = look.charge_tiles(unit, foe, look.charge_range(unit));
    let most = look.state[unit].movement.saturating_add(look.best_roll(unit));
    let Some(most) = most.checked_sub(look.engage_need(foe)).filter(|_| !tiles.is_empty()) else {
        return Vec::new();
    };
    let mut tiles = by_cost(look, unit, tiles, most);
    tiles.retain(|&(cost, _)| cost <= most);
    tiles
}

pub fn charge_tile(look: Look<'_>, unit: Unit, foe: Unit) -> Option<Cell> {
    let tiles = charge_tiles(look, unit, foe);
    let wants_flank = line(look, unit).is_some_and(|line| line.plan == AiPlan::Flank);
    let flank = tiles.iter().find(|it| wants_flank && flanks(look, unit, it.1, foe));
    flank.or(tiles.first()).map(|it| it.1)
}

/// A charge that an ability has earned is an optional attack, and so is taken (`ai.abilities`).
pub fn free_charge(look: Look<'_>, unit: Unit) -> Option<Action> {
    let foes = ranked_foes(look, unit).into_iter();
    foes.filter(|&foe| !charge_tiles(look, unit, foe).is_empty()).map(Action::Charge).next()
}

/// The next step toward this activation's attack, if it can make one.
pub fn attack(look: Look<'_>, now: Activation) -> Option<Action> {
    let unit = now.unit;
    if look.may_act(now).is_err() {
        return look.may_dash(now).ok().and_then(|()| free_charge(look, unit));
    }
    let (foes, is_shooter) = (ranked_foes(look, unit), is_shooter(look, unit));
    let (plan, line) = (line(look, unit).map(|line| line.plan), line(look, unit));
    let can_attack = |look: Look<'_>, foe| match is_shooter {
        true => look.can_attack(unit, foe),
        false => !(look.attack_weapons(unit, foe) & look.kit(unit).melee).is_empty(),
    };
    let here = look.state.at(unit);
    // One that has moved has come for a foe that is now at hand.
    if now.moved || is_shooter && line.is_none() {
        let at_hand = || foes.iter().copied().filter(|&foe| can_attack(look, foe));
        let flanked =
            at_hand().find(|&foe| plan == Some(AiPlan::Flank) && flanks(look, unit, here, foe));
        if let Some(foe) = flanked.or(at_hand().next()) {
            return Some(Action::Attack(foe));
        }
    }
    let mut tiles = open_tiles(look, now);
    if look.may_act(Activation { moved: true, ..now }).is_err() {
        tiles.truncate(1);
    }
    let (mut bench, movement) = (Bench::new(look.game, look.state), look.state[unit].movement);
    let mut plainly = |foe: Unit, must_flank: bool| {
        let &(_, tile) = tiles.iter().find(|&&(cost, tile)| {
            bench.place(unit, tile, movement - cost);
            can_attack(bench.look(), foe) && (!must_flank || flanks(look, unit, tile, foe))
        })?;
        Some(if tile == here { Action::Attack(foe) } else { Action::Move(tile) })
    };
    let by_charge = |foe: Unit, must_flank: bool| {
        look.may_dash(now).ok()?;
        let tiles = charge_tiles(look, unit, foe);
        let will_do = tiles.iter().any(|it| !must_flank || flanks(look, unit, it.1, foe));
        will_do.then_some(Action::Charge(foe))
    };
    let mut first = |must_flank: bool| {
        foes.iter().find_map(|&foe| match plan {
            Some(AiPlan::Charge) => by_charge(foe, false).or_else(|| plainly(foe, false)),
            _ => plainly(foe, must_flank).or_else(|| by_charge(foe, must_flank)),
        })
    };
    let flank = if plan == Some(AiPlan::Flank) { first(true) } else { None };
    // A fighter that can close with nobody may still have something to throw or shoot.
    flank.or_else(|| first(false)).or_else(|| {
        foes.iter().find(|&&foe| look.can_attack(unit, foe)).map(|&it| Action::Attack(it))
    })
}

/// Toward the nearest foe if it has made no attack, or to its perch if it has.
pub fn walk(look: Look<'_>, now: Activation) -> Option<Action> {
    let (state, unit) = (look.state, now.unit);
    let foes = state.foes(unit);
    let to = if now.acted && line(look, unit).is_some_and(|line| line.perches) {
        let room = |tile: Cell| foes.iter().map(|foe| state.at(foe).steps_to(tile)).min();
        let tiles = open_tiles(look, now).into_iter().map(|it| it.1);
        tiles.min_by_key(|&it| (Reverse(room(it)), it != state.at(unit), reading_order(it)))?
    } else if now.acted && !has_only_hidden(look, unit) {
        return None;
    } else {
        let nearest =
            foes.iter().min_by_key(|&foe| (!look.may_target(unit, foe), rank(look, unit, foe)))?;
        let goal = Cells::only(state.at(nearest));
        let tiles = open_tiles(look, now).into_iter().map(|it| it.1);
        tiles.min_by_key(|&tile| look.steps_round_walls(tile, goal))?
    };
    (to != state.at(unit)).then_some(Action::Move(to))
}

/// Whether its action went on hiding.
fn has_only_hidden(look: Look<'_>, unit: Unit) -> bool {
    let used = look.kit(unit).activated & look.state[unit].used;
    used.iter().any(|slot| super::extras::hides_by_action(look, unit, slot))
}
