//! One activation, planned as a whole: where to stand, which way to face, and what to do there.

use lanista_core::ability::Op;
use lanista_core::grid::{Cell, Cells, Direction};
use smallvec::SmallVec;

use super::pull::Pull;
use crate::Look;
use crate::ability::{Filter, Frame, Moment};
use crate::action::Action;
use crate::content::{Range, Victory};
use crate::pieces::Obstacle;
use crate::rules::in_arc;
use crate::unit::Unit;

/// Something that needs range and sight of a target, with its worth from the front and from behind.
#[derive(Clone, Copy)]
struct Shot {
    target: Unit,
    /// The slot of the weapon, unless it is a Skill.
    weapon: Option<u8>,
    range: i32,
    worths: [i32; 2],
}

/// Worse than any place to stand, and safe to add to.
const NEVER: i32 = -1_000_000;
/// Any more shots are not planned for.
const MOST_SHOTS: usize = 32;

pub struct Plan<'a> {
    look: Look<'a>,
    unit: Unit,
    /// What a listed move can spend; with none, the facing is what it is now.
    speed: i32,
    /// The best first.
    shots: SmallVec<[Shot; MOST_SHOTS]>,
    /// The distance at which it likes to fight.
    range: i32,
    /// How much it minds each enemy that is near.
    caution: i32,
    by_cover: Cells,
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub fn new(look: Look<'a>, unit: Unit, speed: i32, will_act: bool) -> Self {
        let format = &look.game.format;
        let range = look
            .weapon(unit, 0)
            .map_or(1, |weapon| if let Range::Fields(range) = weapon.range { range } else { 6 });
        let wounds = || 100 * look.wounds(unit) / look.full_health(unit).max(1);
        let is_prize = format.victory == Victory::Deathmatch && format.assents.contains(unit);
        let caution = if is_prize { (30 + wounds()) * look.patience() / 8 } else { 4 };
        let by_cover = look.state.obstacles(Obstacle::PartialCover).grown();
        let mut plan = Self { look, unit, speed, shots: SmallVec::new(), range, caution, by_cover };
        if will_act {
            plan.aim();
        }
        plan
    }

    #[inline]
    fn add(
        &mut self,
        target: Unit,
        weapon: Option<u8>,
        range: i32,
        worths: impl FnOnce() -> [i32; 2],
    ) {
        let state = self.look.state;
        let is_near = state[self.unit].at.distance_to(state[target].at) <= range + self.speed;
        if is_near && self.shots.len() < MOST_SHOTS {
            self.shots.push(Shot { target, weapon, range, worths: worths() });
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
                self.add(enemy, Some(slot), range, || look.attack_worths(unit, weapon, card, enemy))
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
                self.add(target, None, *range, || [look.appraise(frame) - look.price(&frame); 2]);
            }
        });
        self.shots.sort_by_key(|shot| -shot.worths[1]);
    }

    /// What it is worth to end on `cell` facing the best of these `ways`, with the best shot from there.
    #[inline]
    fn best_on(&self, cell: Cell, footing: [i32; 4], ways: u8) -> i32 {
        let (look, state) = (self.look, self.look.state);
        let or_never = |is_open: bool, worth: i32| if is_open { worth } else { NEVER };
        let open = [0, 1, 2, 3].map(|way| or_never(ways >> way & 1 == 1, footing[way]));
        let mut best = open.into_iter().fold(NEVER, i32::max);
        if state.obstacles(Obstacle::Pit).contains(cell) {
            return best;
        }
        for shot in &self.shots {
            let (to, facing) = (state[shot.target].at, state[shot.target].facing);
            // So far there is no branch to guess wrong, and few shots pass the test that follows.
            let aimed = |way: Direction| or_never(in_arc(cell, way, to), open[way as usize]);
            let stance = (aimed(Direction::North).max(aimed(Direction::East)))
                .max(aimed(Direction::South).max(aimed(Direction::West)));
            let stance = or_never(cell.distance_to(to) <= shot.range, stance);
            if stance + shot.worths[0].max(shot.worths[1]) > best {
                let worth = stance + shot.worths[usize::from(look.is_behind(cell, to, facing))];
                if worth > best && look.line_is_clear(self.unit, cell, to) {
                    best = worth;
                }
            }
        }
        best
    }

    /// What it is worth to end on `cell` and do nothing, for each way to face.
    #[inline]
    fn footing_on(&self, cell: Cell) -> [i32; 4] {
        let state = self.look.state;
        let enemies = state.team(self.unit.side().other()).iter();
        let pull = enemies.fold(Pull::NONE, |all, enemy| {
            all.with(Pull::of(cell.offset_to(state[enemy].at), enemy.is_summon()))
        });
        let footing = 20 * i32::from(self.by_cover.contains(cell))
            - 22 * (i32::from(pull.nearest) - self.range).abs()
            - self.caution * i32::from(pull.danger) / 6;
        if state.obstacles(Obstacle::Pit).contains(cell) {
            return [footing - 400; 4];
        }
        // Facing the enemy keeps its back from them.
        let [east, north] = [pull.east, pull.north].map(|it| i32::from(it).clamp(-40, 40));
        [footing + north, footing + east, footing - north, footing - east]
    }

    fn attack_worths(&self, target: Unit, slot: u8) -> [i32; 2] {
        let (look, unit) = (self.look, self.unit);
        let planned = self.shots.iter().find(|it| (it.target, it.weapon) == (target, Some(slot)));
        planned.map(|shot| shot.worths).unwrap_or_else(|| {
            let worths = |it| look.attack_worths(unit, it, look.weapon_card(unit, slot), target);
            look.weapon(unit, slot).map_or([0; 2], worths)
        })
    }

    pub fn rate(&self, actions: &[Action], out: &mut Vec<i32>) {
        let (look, unit, body) = (self.look, self.unit, &self.look.state[self.unit]);
        let reach = (self.speed > 0).then_some(&look.state.reach);
        // Whoever moves an enemy wants the worst for it, and lets it make no shot.
        let sign = if look.decider().side == unit.side() { 1 } else { -1 };
        let footing_on = |cell| self.footing_on(cell).map(|worth| sign * worth);
        let footing = footing_on(body.at);
        let here = |way: Direction| self.best_on(body.at, footing, 1 << way as u8);
        let idle = footing[body.facing as usize];
        out.extend(actions.iter().map(|&action| match action {
            Action::Move(to) | Action::Place(to) => {
                let ways = reach.map_or(1 << body.facing as u8, |reach| reach.ways(to));
                self.best_on(to, footing_on(to), ways) - 1
            }
            Action::Face(way) => here(way) - 1,
            Action::Attack { target, weapon } => {
                idle + self.attack_worths(target, weapon)
                    [usize::from(look.is_back_attack(unit, target))]
            }
            Action::Use(slot) => look.ability_in(unit, slot).map_or(idle, |id| {
                let frame = Frame::of(id, unit, slot);
                let is_free = look.game.power(id).hooks & Moment::FreeAction.bit() != 0;
                let worth = look.appraise(frame) - look.price(&frame) - 2;
                // Before a move, a Skill that could wait until after it is worth less than any good move.
                let worth = if self.speed > 0 && worth < 250 { worth.min(0) + 1 } else { worth };
                worth + if is_free { here(body.facing) } else { idle }
            }),
            _ => idle,
        }));
    }
}
