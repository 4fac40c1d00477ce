//! One activation, planned as a whole: where to stand, and what to aim at before or after moving.

use lanista_core::grid::{Cell, Cells};

use super::HEALTH;
use crate::Look;
use crate::ability::{Aim, Stat};
use crate::action::Action;
use crate::model::{Model, Models, Target};
use crate::rules::Versus;
use crate::step::Activation;

pub struct Plan<'a> {
    look: Look<'a>,
    now: Activation,
    /// For each model, what aiming at it is worth and the range at which it can be done.
    shots: [(i32, i32); 8],
    /// Those that are worth more to aim at than to leave alone.
    marks: Models,
    /// What an Action that is aimed at no model is worth.
    unaimed: i32,
    /// What starting a Move costs.
    leaving: i32,
}

impl<'a> Plan<'a> {
    pub fn fresh(look: Look<'a>, model: Model) -> Self {
        Self::new(look, Activation { model, moved: false, acted: false, granted: false })
    }

    pub fn new(look: Look<'a>, now: Activation) -> Self {
        let model = now.model;
        let mut plan =
            Self { look, now, shots: [(0, 0); 8], marks: Models::NONE, unaimed: 0, leaving: 0 };
        if !now.moved && !now.granted && look.is_beside_enemy(model) {
            let damage = look.stat(model, Stat::Leaving) - look.stat(model, Stat::Reduction);
            plan.leaving = look.health_worth(model, damage.max(0));
        }
        let power = look.game.power(look.action_of(model));
        if look.check_action_left(now).and(look.check_castable(model, power)).is_ok() {
            let frame = look.action_frame(model, Target::Nothing);
            let price = look.price(&frame);
            let stride = if now.moved { 0 } else { look.stat(model, Stat::Move) };
            for other in look.fitting_targets(model, power).iter() {
                let range = look.range(model, power, Target::Model(other));
                if look.state.at(model).steps_to(look.state.at(other)) <= range + stride {
                    let worth = look.shot_worth(model, other) - price;
                    plan.shots[other as usize] = (worth, range);
                    plan.marks |= Models::of((worth > 0).then_some(other));
                }
            }
            if !matches!(power.aim, Aim::Model(_)) {
                plan.unaimed = look.appraise(frame) - price;
            }
        }
        plan
    }

    /// The most that the Action is worth from `cell`.
    #[inline]
    fn action_from(&self, cell: Cell) -> i32 {
        let (look, model) = (self.look, self.now.model);
        self.marks.iter().fold(self.unaimed.max(0), |best, other| {
            let ((worth, range), to) = (self.shots[other as usize], look.state.at(other));
            let open =
                || other == model || cell.steps_to(to) <= range && look.sees(model, cell, to);
            if worth > best && open() { worth } else { best }
        })
    }

    fn spaces(&self) -> Cells {
        let free = !self.now.moved && !self.look.has(self.now.model, Stat::NoMove);
        if free { self.look.move_spaces(self.now.model) } else { Cells::NONE }
    }

    /// The most that the whole activation is worth.
    pub fn best(&self) -> i32 {
        let most = self.shots.iter().fold(self.unaimed.max(0), |most, shot| most.max(shot.0));
        let mut best = self.action_from(self.look.state.at(self.now.model));
        if best < most - self.leaving {
            for cell in self.spaces() {
                best = best.max(self.action_from(cell) - self.leaving);
                if best == most - self.leaving {
                    break;
                }
            }
        }
        best
    }

    pub fn rate(&self, actions: &[Action], out: &mut Vec<i32>) {
        let (look, model) = (self.look, self.now.model);
        // A model under enemy control is best left where it does its own side least good.
        let sign = if look.state.controlled.contains(model) { -1 } else { 1 };
        let ground = look.ground_for(model);
        let staying = sign * ground(look.state.at(model));
        // Moves are listed first, so by the time of the Actions this is the best place to end up.
        let mut ending = staying;
        out.extend(actions.iter().map(|&action| match action {
            Action::Move(to) => {
                let footing = sign * ground(to) - self.leaving;
                ending = ending.max(footing);
                footing + self.action_from(to) - 1
            }
            Action::Act(Target::Model(other)) => ending + self.shots[other as usize].0 - 1,
            Action::Act(Target::Space(cell)) => {
                ending + self.unaimed + look.footing(model.owner().first_minion(), cell) / 8 + 20
            }
            Action::Act(Target::Nothing) => ending + self.unaimed - 1,
            Action::Recover => ending + 3 * HEALTH / 2,
            _ => staying,
        }));
    }
}

impl Look<'_> {
    /// The average worth of an Action on `other`, over the 36 ways that two dice can fall.
    fn shot_worth(self, model: Model, other: Model) -> i32 {
        let frame = self.action_frame(model, Target::Model(other));
        if !self.state.enemies_of(model).contains(other) {
            return self.appraise(frame);
        }
        let versus = Versus::new(model, Target::Model(other));
        let edge =
            self.stat_in(model, Stat::Skill, versus) - self.stat_in(other, Stat::Defence, versus);
        let ways = |lead: i32| (6 - (lead - edge).abs()).max(0);
        let hits: i32 = (edge - 5..=edge + 5).filter(|&lead| lead > 0).map(ways).sum();
        let [hit, doubled, reflected] = self.outcome_worths(frame);
        (hits * hit + ways(0) * (doubled + reflected) / 2) / 36
    }

    pub fn footing(self, model: Model, cell: Cell) -> i32 {
        self.ground_for(model)(cell)
    }

    /// How well `model` would stand on a cell. Minions close in on the enemy Wizard. A Wizard keeps
    /// that Wizard just within casting distance, and stays out of reach of enemy Minions.
    #[inline]
    fn ground_for(self, model: Model) -> impl Fn(Cell) -> i32 {
        let (state, foe) = (self.state, model.owner().other());
        let (wizard, minions) = (state.at(foe.wizard()), state.team(foe) - Models::WIZARDS);
        let range = match model.is_wizard() {
            true => self.game.power(self.game.fallback).range,
            false => self.game.power(self.action_of(model)).range.max(1),
        };
        let reach = self.profile(foe.first_minion()).base(Stat::Move)
            + self.game.power(self.discipline(foe).minion_action).range;
        move |cell| {
            let (astray, hidden) = (
                (cell.steps_to(wizard) - range).abs(),
                i32::from(!self.line_is_clear(cell, wizard)),
            );
            if !model.is_wizard() {
                return -6 * astray - 4 * hidden;
            }
            let threat = |minion: Model| match state.at(minion).steps_to(cell) {
                1 => 45,
                steps if steps <= reach => 40,
                _ => 0,
            };
            5 * hidden - minions.iter().map(threat).sum::<i32>() - 4 * astray
        }
    }
}
