//! Where to stand, and what it costs to get there.

use lanista_core::grid::{Cell, Cells};

use super::Mind;
use super::worth::WEIGHT;
use crate::content::Objective;
use crate::judge::bench::FAR;
use crate::sequence::Cause;
use crate::stat::Stat;
use crate::terms::{Condition, SpellType};
use crate::unit::{Unit, Units};
use crate::work::Task;

/// Of leading on a capture point as the turn ends.
const POINT: i32 = 380;

/// A tile that a unit could go to.
#[derive(Clone, Copy)]
pub struct Spot {
    pub tile: Cell,
    pub cost: u8,
    /// What attacks of opportunity, rays and falls are expected to take on the way.
    pub risk: i32,
}

impl Mind<'_> {
    /// The free tiles within this much movement, and its own.
    pub(super) fn spots(&mut self, unit: Unit, most: u8) -> Vec<Spot> {
        let (look, here) = (self.look, self.look.state.at(unit));
        let (map, figure) = (&look.game.map, &look.state[unit]);
        if most == 0 {
            return vec![Spot { tile: here, cost: 0, risk: 0 }];
        }
        let (watchers, threatened) = (look.watchers(unit) - figure.provoked, look.threatened(unit));
        let waived = look.stat(unit, Stat::DodgedThreats) - i32::from(figure.waived);
        let routes =
            (!look.has(unit, Stat::Flight)).then(|| look.routes(unit, most, None, threatened));
        let tiles = routes.as_ref().map_or_else(|| look.flight_range(unit, most), |it| it.reached);
        let rays = self.hazards(unit, &[SpellType::Ray]);
        let fall =
            i32::from(look.library().numbers.fall_knockdown) + look.stat(unit, Stat::SoftLanding);
        let mut path = Vec::new();
        let free = (tiles - look.state.occupied()) | Cells::only(here);
        let spots = free.into_iter().map(|tile| {
            path.clear();
            match &routes {
                Some(routes) => path.extend(routes.backwards(tile)),
                None => path.extend((tile != here).then_some(tile)),
            }
            let (mut from, mut waived, mut provoked, mut risk) = (here, waived, Units::NONE, 0);
            for &next in path.iter().rev() {
                if threatened.contains(from) {
                    let foes =
                        (watchers - provoked).such_that(|it| look.threat_of(it).contains(from));
                    waived -= i32::from(!foes.is_empty());
                    provoked |= if waived < 0 { foes } else { Units::NONE };
                }
                let crossed = rays.iter().filter(|it| it.0.contains(next) && !it.0.contains(from));
                risk += crossed.map(|it| it.1).sum::<i32>();
                if routes.is_some() && map.height(from) - map.height(next) >= fall {
                    risk += self.worth(unit) / 4;
                }
                from = next;
            }
            for foe in provoked.iter() {
                let weapons = look.weapons(foe) & look.kit(foe).melee;
                risk += self.single(foe, unit, Cause::Opportunity, weapons).max(0);
            }
            let cost =
                routes.as_ref().and_then(|it| it.cost(tile)).unwrap_or(here.steps_to(tile) as u8);
            Spot { tile, cost, risk }
        });
        spots.collect()
    }

    /// The tiles of others' harmful channels of these types, each with what it would cost the unit.
    fn hazards(&mut self, unit: Unit, kinds: &[SpellType]) -> Vec<(Cells, i32)> {
        let look = self.look;
        let each = look.state.works.iter().filter_map(|work| match work.task {
            Task::Channel(casting)
                if casting.caster != unit && kinds.contains(&look.type_of(&casting)) =>
            {
                let gain = self.spell_on(&casting, unit, Default::default());
                Some((look.covered_tiles(&casting), gain.abs()))
            }
            _ => None,
        });
        each.collect()
    }

    /// Works out, once, who and what could hurt the unit after this activation.
    pub(super) fn survey(&mut self, unit: Unit) {
        if self.surveyed.replace(unit) == Some(unit) {
            return;
        }
        let look = self.look;
        self.menaces.clear();
        for foe in look.state.foes(unit).iter() {
            if look.actions_left(foe) > 0 && look.may_target(foe, unit) {
                let (weapons, melee) = (look.weapons(foe), look.kit(foe).melee);
                let first = weapons.first();
                let is_melee = first.is_some_and(|it| melee.contains(it));
                let weapons = if is_melee { weapons & melee } else { weapons - melee };
                let attacks = first.map_or(1, |it| look.kit(foe).arm(it).attacks)
                    + weapons.len().saturating_sub(1);
                let one = match weapons.is_empty() {
                    true => look.might(foe) / 2,
                    false => self.single(foe, unit, Cause::Counter, weapons).max(0),
                };
                self.menaces.push((foe, is_melee, one, one * i32::from(attacks.min(8))));
            }
        }
        let kinds = [SpellType::Ray, SpellType::Aura, SpellType::Cone];
        self.hazards = if look.phases_left() > 0 { self.hazards(unit, &kinds) } else { Vec::new() };
    }

    /// What the foes are expected to do to it where it stands on the bench.
    pub(super) fn danger(&self, unit: Unit) -> i32 {
        let (look, tile) = (self.bench.look(), self.bench.state.at(unit));
        let each = self.menaces.iter().map(|&(foe, is_melee, one, all)| {
            let from = look.state.at(foe);
            if !is_melee {
                let cover = 20 - i32::from(look.cover_against(unit, foe, false).min(20));
                return all * cover / if look.can_shoot(foe, from, unit) { 20 } else { 36 };
            }
            let gap = from.steps_to(tile) - i32::from(look.state[foe].reach);
            let spare = i32::from(look.stride(foe)) - gap.max(0);
            let need = if look.game.map.is_tactical { 0 } else { i32::from(look.move_value(unit)) };
            match spare - need {
                _ if gap <= 0 => all,
                0.. => all * 3 / 4,
                lead if lead + i32::from(look.best_roll(foe)) >= 0 => one / 2,
                _ if spare >= 0 => all / 5,
                _ => 0,
            }
        });
        let hazards = self.hazards.iter().filter(|it| it.0.contains(tile)).map(|it| it.1);
        // They have other targets too.
        each.sum::<i32>() / (1 + i32::from(look.state.allies(unit).len())) + hazards.sum::<i32>()
    }

    /// Of the zone or the capture points, with the unit where it stands on the bench.
    fn objective(&self, unit: Unit) -> i32 {
        let (look, tile) = (self.bench.look(), self.bench.state.at(unit));
        let (map, side, turns) = (&look.game.map, unit.side(), look.turns_left());
        let lead = |tiles: Cells| {
            let weights = look.weights(tiles);
            i32::from(weights[side.index()]) - i32::from(weights[side.other().index()])
        };
        let (weight, stride) = (i32::from(look.weight(unit)), i32::from(look.stride(unit)));
        match look.game.terms.objective {
            Objective::Knockout => 0,
            Objective::Capture => {
                let gap = if weight > 0 { look.steps_round_walls(tile, map.zone) } else { 0 };
                let is_late = gap > stride * (turns - 1);
                // Out of the zone, one lost leg or one net can keep it out.
                let each = [WEIGHT, 70, 25][(turns - 1).min(2) as usize];
                lead(map.zone) * each - 12 * gap - i32::from(is_late && turns > 1) * WEIGHT / 2
            }
            Objective::Points => {
                let (mut sum, mut nearest) = (0, FAR);
                for &point in &map.points {
                    let lead = lead(point);
                    sum += lead.signum() * POINT + lead.clamp(-2, 2) * POINT / 8;
                    let others = lead - if point.contains(tile) { weight } else { 0 };
                    let gap = point.into_iter().map(|it| it.steps_to(tile)).min().unwrap_or(FAR);
                    // A point that its side holds without it is the last resort.
                    nearest = nearest.min(gap + if others > 0 { 6 } else { -2 * others });
                }
                sum - if turns > 1 && weight > 0 { 45 * nearest } else { 0 }
            }
        }
    }

    /// Of ending its activation where it stands on the bench.
    pub(super) fn post(&self, unit: Unit) -> i32 {
        let (look, state) = (self.bench.look(), &self.bench.state);
        let mut sum = self.objective(unit) - self.danger(unit);
        if look.turns_left() > 1 || look.game.terms.overtime && state.turn > look.game.terms.turns {
            // Beating a disabled foe wins nothing.
            let foes = state.foes(unit).such_that(|foe| !state[foe].is_disabled());
            let gap = foes.iter().map(|foe| state.distance(unit, foe)).min().unwrap_or(0);
            let might = self.might.min(500);
            let is_melee =
                look.weapons(unit).first().is_some_and(|it| look.kit(unit).melee.contains(it));
            // Hanging back wins no knockout, and breaks no tie.
            let is_pressed = look.game.terms.objective == Objective::Knockout
                || state.turn > look.game.terms.turns;
            let urge = if is_pressed { 2 + i32::from(state.turn) / 2 } else { 1 };
            if is_melee {
                sum -= might * gap * urge / 25;
            } else if !foes.iter().any(|foe| look.can_shoot(unit, state.at(unit), foe)) {
                sum -= might * (gap + 4) * urge / 50;
            }
        }
        if !look.kit(unit).auras.is_empty() {
            sum += 25
                * i32::from(state.allies(unit).such_that(|it| state.distance(unit, it) == 1).len());
        }
        sum + 5 * look.game.map.height(state.at(unit))
    }

    /// How much better or worse it is for a summon to appear on this tile.
    pub(super) fn outpost(&self, caster: Unit, tile: Cell) -> i32 {
        let state = self.look.state;
        let gap = state.foes(caster).iter().map(|foe| state.at(foe).steps_to(tile)).min();
        20 * i32::from(self.look.game.map.zone.contains(tile)) - 5 * gap.unwrap_or(0)
    }

    /// Of `then`, with the unit on this tile and this much movement spent.
    pub(super) fn standing_on<T>(
        &mut self,
        unit: Unit,
        tile: Cell,
        cost: u8,
        then: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (here, movement) = (self.bench.state.at(unit), self.bench.state[unit].movement);
        self.bench.place(unit, tile, movement.saturating_sub(cost));
        let result = then(self);
        self.bench.place(unit, here, movement);
        result
    }

    /// Of a move that draws no attack of opportunity.
    pub(super) fn step(&mut self, unit: Unit, tile: Cell) -> i32 {
        self.prepare(unit);
        self.standing_on(unit, tile, 0, |mind| mind.post(unit)) - self.post(unit)
    }

    pub(super) fn prepare(&mut self, unit: Unit) {
        self.might = self.look.might(unit);
        self.survey(unit);
    }

    /// What the movement that it has left could still gain it.
    pub(super) fn freedom(&mut self, unit: Unit) -> i32 {
        let look = self.look;
        let can_move = look.state.activation_of(unit).is_some_and(|now| look.may_move(now).is_ok());
        let spots = self.spots(unit, if can_move { look.movement_left(unit) } else { 0 });
        spots.into_iter().map(|it| self.step(unit, it.tile) - it.risk).max().unwrap_or(0)
    }

    /// What being exposed is expected to cost it (`engage.exposed`).
    pub(super) fn exposure(&mut self, unit: Unit) -> i32 {
        match self.look.has(unit, Stat::Dauntless) || self.look.state[unit].exposed {
            true => 0,
            false => self.danger(unit) / 2 + self.toll(unit, unit, Condition::Disadvantage, 1),
        }
    }
}
