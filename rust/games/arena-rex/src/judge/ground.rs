//! What it is worth to stand somewhere.

use lanista_core::plane::{INCH, Point, Shape};

use super::BOX;
use crate::Look;
use crate::action::Action;
use crate::content::{Hazard, Scenario};
use crate::model::{Fatigue, Model, Models, Side};
use crate::rules::{EPS, Errand, NOTICE};

impl Look<'_> {
    fn gap_from(self, model: Model, point: Point, other: Model) -> i32 {
        self.base(other).gap(point) - self.radius(model)
    }

    /// What it stands to lose to a push, if it stood at `point`.
    pub(super) fn peril(self, model: Model, point: Point) -> i32 {
        let is_threat = |enemy: Model| {
            point.is_within(
                self.state[enemy].at,
                self.radius(model) + self.radius(enemy) + self.mov(enemy) + INCH,
            )
        };
        if self.card(self.state.body(model)).kind.is_titan()
            || !self.enemies(model).iter().any(is_threat)
        {
            return 0;
        }
        // It falls from a half at 1" from a hazard to nothing at 3".
        let risk = |gap: Option<i32>, loss: i32| {
            gap.map_or(0, |gap| {
                (3 * INCH - (gap - self.radius(model)).max(INCH)).max(0) / (INCH / 10) * loss / 60
            })
        };
        let living = (self.state.bodies() & Models::LIVING_HAZARDS)
            .iter()
            .map(|hazard| self.base(hazard).gap(point) - NOTICE)
            .min();
        risk(self.gap_to_hazards(point, |it| it == Hazard::Lethal), self.life(model))
            + risk(self.gap_to_hazards(point, |it| it == Hazard::Wounding), 4 * BOX)
            + risk(living, 2 * BOX)
    }

    /// The best attack that a base could make from `point`.
    fn best_attack_from(self, body: Model, point: Point) -> i32 {
        let best = |attacker| {
            let reach = self.radius(body) + self.range(attacker) + EPS;
            let targets = self.enemies(body).such_that(|enemy| {
                point.is_within(self.state[enemy].at, reach + self.radius(enemy))
            });
            targets
                .iter()
                .map(|target| self.worth_of_attack(attacker, point, target))
                .max()
                .unwrap_or(0)
        };
        self.state.pair(body).iter().map(best).sum()
    }

    /// The best attack that a move could lead to.
    pub(super) fn best_stand(self, model: Model, errand: Errand) -> i32 {
        if !self
            .enemies(model)
            .iter()
            .any(|enemy| self.is_within(model, enemy, self.mov(model) + self.range(model)))
        {
            return 0;
        }
        let mut menu = Vec::with_capacity(40);
        self.move_menu(model, errand, &mut menu);
        let points = menu.iter().filter_map(|action| {
            if let Action::Go(points, _) = action { points.last().copied() } else { None }
        });
        points.map(|point| self.best_attack_from(model, point)).max().unwrap_or(0)
    }

    /// Roughly what a model could do with an activation, with no path worked out.
    pub(super) fn prospect(self, body: Model) -> i32 {
        let (at, reach) = (self.state[body].at, self.mov(body) + self.range(body));
        let near = self.enemies(body).such_that(|enemy| {
            self.is_within(body, enemy, reach) && self.is_dueling(enemy) == self.is_dueling(body)
        });
        let is_tied = self.tethers(self.state.pair(body)).next().is_some();
        let near = near.such_that(|enemy| !is_tied || self.has_in_range(body, enemy));
        let attack =
            |enemy| self.worth_of_attack(body, at, enemy) + self.peril(enemy, self.state[enemy].at);
        match near.iter().map(attack).max() {
            Some(worth) => BOX + worth * i32::from(self.state.pair(body).len()),
            // Those who lag behind come up, in turn, so that one that is stuck does not hold up the rest.
            None => {
                (self.gap_to_goal(body, at) / INCH).min(30)
                    + (i32::from(self.state.turn / 2) * 17 + body.index() as i32 * 7) % 23
                    - 60 * i32::from(is_tied)
            }
        }
    }

    /// How far it is from what it should be heading for.
    fn gap_to_goal(self, body: Model, point: Point) -> i32 {
        let enemies = self.enemies(body).iter().map(|enemy| {
            self.gap_from(body, point, enemy)
                - if self.bounty(enemy) > 5 * BOX { 3 * INCH } else { 0 }
        });
        let zones = self
            .zones_to_take(body)
            .map(|zone| (zone.gap(point) - self.radius(body)).max(0) - 3 * INCH);
        enemies.chain(zones).min().unwrap_or(0)
    }

    /// In Geminae, the zones that no other model of its cohort is in.
    fn zones_to_take(self, body: Model) -> impl Iterator<Item = Shape<'static>> {
        let others = self.friends(self.controller(body)) - self.state.pair(body);
        let are_the_goal = self.game.format.scenario == Scenario::Geminae && self.caution() > 0;
        let zones = self.zones().rev().take(if are_the_goal { 2 } else { 0 });
        zones.filter(move |zone| {
            !others.iter().any(|other| self.would_be_in(zone, other, self.state[other].at))
        })
    }

    /// In twelfths. It wears off while nothing happens, so that two careful players still come to blows.
    fn caution(self) -> i32 {
        (12 - i32::from(self.state.quiet_turns)).max(0)
    }

    /// Of standing at `point` once the activation is over.
    fn worth_of_standing(self, body: Model, point: Point) -> i32 {
        let gap = self.gap_to_goal(body, point);
        let is_condemned = self.bounty(body) > 5 * BOX;
        let threats = self.enemies(body).such_that(|enemy| {
            self.gap_from(body, point, enemy) <= self.mov(enemy) + self.range(enemy) + EPS
        });
        let caution = self.caution();
        let fear = caution
            * (self.peril(body, point)
                + i32::from(threats.len()) * if is_condemned { 2 * BOX } else { BOX / 8 })
            / 12;
        let zones = self.zones().filter(|zone| self.would_be_in(zone, body, point)).count() as i32;
        let held =
            self.zones_to_take(body).filter(|zone| self.would_be_in(zone, body, point)).count()
                as i32;
        let nearest = |models: Models| {
            models.iter().map(|other| self.gap_from(body, point, other)).min().unwrap_or(i32::MAX)
        };
        let turns_on_us = self.goes_wild(body)
            && nearest(self.friends(self.controller(body)) - self.state.pair(body))
                < nearest(self.enemies(body));
        zones * BOX / 3 + held * 2 * BOX
            - gap.max(INCH) / (INCH / 12)
            - fear
            - BOX / 2 * i32::from(turns_on_us)
    }

    /// With no errand, the model is being placed.
    pub(super) fn rate_points(
        self,
        model: Model,
        side: Side,
        errand: Option<Errand>,
        actions: &[Action],
        out: &mut Vec<i32>,
    ) {
        let (state, body) = (self.state, self.state.body(model));
        let attack = state
            .work
            .attacks
            .last()
            .filter(|attack| attack.attacker == model && (attack.net > 0 || attack.free_push));
        let may_attack =
            state.work.turn.activating == Some(body) && state[body].fatigue != Fatigue::Exhausted;
        out.extend(actions.iter().map(|action| {
            let point = if let Action::Go(points, _) = action { points[0] } else { state[body].at };
            if self.side_of(body) != Some(side) && attack.is_none() {
                return self.peril(body, point);
            }
            let rest_of_attack = attack.map_or(0, |attack| {
                let keeps_range =
                    self.gap_from(body, point, attack.defender) <= self.range(model) + EPS;
                if keeps_range {
                    3 * BOX + self.worth_of_attack(model, point, attack.defender)
                } else {
                    0
                }
            });
            let next_attack = match errand {
                Some(Errand::Activation { .. }) if may_attack => self.best_attack_from(body, point),
                Some(Errand::FollowUp(_)) if may_attack => self.best_attack_from(body, point) / 4,
                _ => 0,
            };
            rest_of_attack + next_attack + self.worth_of_standing(body, point)
        }));
    }
}
