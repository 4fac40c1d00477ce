//! One activation, planned as a whole: where to stand, which way to face, and what to do there.

use lanista_core::ability::Op;
use lanista_core::grid::{Cell, Cells, Direction};
use tinyvec::ArrayVec;

use crate::Look;
use crate::ability::{Filter, Frame, Moment};
use crate::action::Action;
use crate::content::{Range, Victory};
use crate::pieces::Obstacle;
use crate::rules::in_arc;
use crate::unit::Unit;

/// Something that needs range and sight of a target, with its worth from the front and from behind.
#[derive(Clone, Copy, Default)]
struct Shot {
    target: Unit,
    range: i32,
    worths: [i32; 2],
}

pub struct Plan<'a> {
    look: Look<'a>,
    unit: Unit,
    /// The best first. Those that do not fit are not planned for.
    shots: ArrayVec<[Shot; 32]>,
    /// The distance at which it likes to fight.
    range: i32,
    /// How much it minds each enemy that is near.
    caution: i32,
    by_cover: Cells,
}

impl<'a> Plan<'a> {
    pub fn new(look: Look<'a>, unit: Unit, will_act: bool) -> Self {
        let format = &look.game.format;
        let range = look
            .weapon(unit, 0)
            .map_or(1, |weapon| if let Range::Fields(range) = weapon.range { range } else { 6 });
        let is_prize = format.victory == Victory::Deathmatch && format.assents.contains(unit);
        let wounds = 100 * look.wounds(unit) / look.full_health(unit).max(1);
        let (caution, by_cover) = (
            if is_prize { (30 + wounds) * look.patience() / 8 } else { 4 },
            look.state.obstacles(Obstacle::PartialCover).grown(),
        );
        let mut plan = Self { look, unit, shots: ArrayVec::new(), range, caution, by_cover };
        if will_act {
            plan.aim();
        }
        plan
    }

    fn add(&mut self, target: Unit, range: i32, worths: impl FnOnce() -> [i32; 2]) {
        let (look, unit) = (self.look, self.unit);
        if look.state[unit].at.distance_to(look.state[target].at) <= range + look.speed(unit) {
            self.shots.try_push(Shot { target, range, worths: worths() });
        }
    }

    fn aim(&mut self) {
        let (look, unit) = (self.look, self.unit);
        let enemies = look.state.team(unit.side().other());
        for slot in 0..=look.equipment(unit).len() as u8 {
            let Some(weapon) = look.weapon(unit, slot) else { continue };
            let Range::Fields(range) = look.range(unit, &weapon) else { continue };
            let card = look.weapon_card(unit, slot);
            enemies.iter().for_each(|enemy| {
                self.add(enemy, range, || look.attack_worths(unit, weapon, card, enemy))
            });
        }
        look.each_active_skill(unit, |slot, id| {
            let frame = Frame { next: 1, ..Frame::of(id, unit, slot) };
            let Some(Op::Choose(group)) =
                look.game.power(id).ability.clauses.first().map(|it| &it.op)
            else {
                return;
            };
            let (Some(Filter::InRange(Range::Fields(range))), Ok(())) =
                (group.0.last(), look.check_costs(&frame))
            else {
                return;
            };
            for target in look
                .scope(&frame)
                .passing_all(look.state.in_play - unit.into(), &group.0[..group.0.len() - 1])
                .iter()
            {
                let mut frame = frame;
                frame.choose(Some(target));
                self.add(target, *range, || [look.appraise(frame) - look.price(&frame); 2]);
            }
        });
        self.shots.sort_by_key(|shot| -shot.worths[1]);
    }

    /// What it is worth to end on `cell`, for each way to face, with the best shot from there.
    fn worths_on(&self, cell: Cell) -> [i32; 4] {
        let (look, state, unit) = (self.look, self.look.state, self.unit);
        let mut worths = [0; 4];
        for shot in
            self.shots.iter().filter(|shot| cell.distance_to(state[shot.target].at) <= shot.range)
        {
            let (to, facing) = (state[shot.target].at, state[shot.target].facing);
            let worth = shot.worths[usize::from(look.is_behind(cell, to, facing))];
            let improves = |way: Direction| worth > worths[way as usize] && in_arc(cell, way, to);
            let ways = Direction::ALL.map(improves);
            if ways.contains(&true) && look.line_is_clear(unit, cell, to) {
                (0..4).filter(|&way| ways[way]).for_each(|way| worths[way] = worth);
            }
        }
        let (mut nearest, mut danger, mut toward) = (i32::MAX, 0, (0, 0));
        for enemy in state.team(unit.side().other()).iter() {
            let offset = cell.offset_to(state[enemy].at);
            let distance = offset.0.abs().max(offset.1.abs());
            let weight = (5 - distance).max(0) * if enemy.is_summon() { 1 } else { 2 };
            danger += weight;
            let pull = 1 + 4 * weight;
            toward = (
                toward.0 + pull * offset.0 / distance.max(1),
                toward.1 + pull * offset.1 / distance.max(1),
            );
            nearest = nearest.min(distance + if enemy.is_summon() { 2 } else { 0 });
        }
        let pit = state.obstacles(Obstacle::Pit).contains(cell);
        let footing = 20 * i32::from(self.by_cover.contains(cell))
            - 22 * (nearest.min(20) - self.range).abs()
            - self.caution * danger / 6;
        // Facing the enemy keeps its back from them.
        Direction::ALL.map(|way| {
            if pit {
                footing - 400
            } else {
                footing + worths[way as usize] + way.along(toward).clamp(-40, 40)
            }
        })
    }

    /// `speed` is what a listed move can spend; with none, the facing is what it is now.
    pub fn rate(&self, speed: i32, actions: &[Action], out: &mut Vec<i32>) {
        let (look, unit, body) = (self.look, self.unit, &self.look.state[self.unit]);
        let reach = (speed > 0).then_some(look.state.reach);
        let sign = if look.decider().side == unit.side() { 1 } else { -1 };
        let here = self.worths_on(body.at);
        let idle =
            Self { shots: ArrayVec::new(), ..*self }.worths_on(body.at)[body.facing as usize];
        out.extend(actions.iter().map(|&action| match action {
            Action::Move(to) | Action::Place(to) => {
                let (ways, worths) = (
                    reach.map_or(1 << body.facing as u8, |reach| reach.ways(to)),
                    self.worths_on(to),
                );
                (0..4)
                    .filter(|way| ways >> way & 1 == 1)
                    .map(|way| sign * worths[way] - 1)
                    .max()
                    .unwrap_or(0)
            }
            Action::Face(way) => sign * here[way as usize] - 1,
            Action::Attack { target, weapon } => {
                let card = look.weapon_card(unit, weapon);
                let worths = look
                    .weapon(unit, weapon)
                    .map_or([0; 2], |weapon| look.attack_worths(unit, weapon, card, target));
                idle + worths[usize::from(look.is_back_attack(unit, target))]
            }
            Action::Use(slot) => look.ability_in(unit, slot).map_or(idle, |id| {
                let frame = Frame::of(id, unit, slot);
                let is_free = look.game.power(id).hooks & Moment::FreeAction.bit() != 0;
                let worth = look.appraise(frame) - look.price(&frame) - 2;
                // Before a move, a Skill that could wait until after it is worth less than any good move.
                let worth = if speed > 0 && worth < 250 { worth.min(0) + 1 } else { worth };
                worth + if is_free { here[body.facing as usize] } else { idle }
            }),
            _ => sign * idle,
        }));
    }
}
