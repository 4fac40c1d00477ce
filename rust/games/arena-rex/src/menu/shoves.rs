//! What pushing an enemy can come to, and from which side (`menu.shove`).

use lanista_core::plane::{INCH, Point};

use crate::Look;
use crate::content::Hazard;
use crate::model::{Fatigue, Model, Models};
use crate::rules::{EPS, NOTICE};

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shove {
    Lethal,
    Wounding,
    Living,
    Friend,
    Plain,
    OutOfZone,
}

impl Look<'_> {
    /// How far the pushes on the trees of a base could drive `enemy`.
    #[inline]
    fn shove_distance(self, body: Model, enemy: Model) -> i32 {
        let pushes = self
            .state
            .pair(body)
            .iter()
            .map(|model| self.stage(model).tree.pushes)
            .max()
            .unwrap_or(0);
        if self.card(enemy).kind.is_titan() {
            0
        } else {
            (pushes + i32::from(self.state[enemy].fatigue == Fatigue::Exhausted)) * INCH
        }
    }

    /// What comes of pushing `enemy` along `way`, with `body` out of the way, and after how far.
    pub fn shove(
        self,
        body: Model,
        enemy: Model,
        way: Point,
        distance: i32,
    ) -> Option<(Shove, i32)> {
        let sweep = self.sweep(enemy, way, distance, Some(body));
        let living = (self.state.bodies() & Models::LIVING_HAZARDS).without(enemy).without(body);
        let notices = |hazard| self.base(hazard).gap(sweep.to) - self.radius(enemy) <= NOTICE + EPS;
        let leaves = |zone| {
            self.would_be_in(&zone, enemy, self.state[enemy].at)
                && !self.would_be_in(&zone, enemy, sweep.to)
        };
        let shove = match sweep.hazard {
            Some((Hazard::Lethal, _)) => Shove::Lethal,
            Some((Hazard::Wounding, _)) => Shove::Wounding,
            _ if !enemy.is_living_hazard() && living.iter().any(notices) => Shove::Living,
            _ if !(sweep.models & self.friends(self.controller(body))).is_empty() => Shove::Friend,
            Some(_) => Shove::Plain,
            None if self.zones().any(leaves) => Shove::OutOfZone,
            None => return None,
        };
        Some((shove, sweep.distance))
    }

    /// What all the pushes of `body` would come to, if it stood at `point`.
    pub fn shove_from(self, body: Model, point: Point, enemy: Model) -> Option<Shove> {
        let distance = Some(self.shove_distance(body, enemy)).filter(|&it| it > 0)?;
        self.shove(body, enemy, self.state[enemy].at - point, distance).map(|it| it.0)
    }

    /// Calls `visit` with each way in which pushes would do `enemy` harm, the worst first, until it
    /// returns true.
    pub fn any_shove(
        self,
        body: Model,
        enemy: Model,
        mut visit: impl FnMut(Point) -> bool,
    ) -> bool {
        let (at, radius, distance) =
            (self.state[enemy].at, self.radius(enemy), self.shove_distance(body, enemy));
        if distance == 0 {
            return false;
        }
        let (arena, reach) = (&self.game.arena, radius + distance + EPS);
        let mut aim = |wanted, way| {
            self.shove(body, enemy, way, distance).is_some_and(|it| it.0 == wanted) && visit(way)
        };
        let hazards = |hazard| {
            let terrain = self
                .terrain()
                .filter(move |it| it.1 == hazard && it.2.grown(reach).covers(at))
                .map(move |it| it.2.nearest(at) - at);
            let rim = (arena.rim_hazard == hazard && !arena.rim.less(reach).holds(at))
                .then(|| arena.rim.gaps(at));
            terrain.chain(rim.into_iter().flatten().filter(move |it| it.0 <= reach).map(|it| it.1))
        };
        let models = |among: Models, extra| {
            let near = (among & self.state.bodies())
                .without(body)
                .without(enemy)
                .such_that(|other| self.is_within(enemy, other, distance + extra));
            near.iter().map(move |other| self.state[other].at - at)
        };
        hazards(Hazard::Lethal).any(|way| aim(Shove::Lethal, way))
            || hazards(Hazard::Wounding).any(|way| aim(Shove::Wounding, way))
            || models(Models::LIVING_HAZARDS, NOTICE).any(|way| aim(Shove::Living, way))
            || models(self.friends(self.controller(body)), 0).any(|way| aim(Shove::Friend, way))
            || hazards(Hazard::Plain)
                .chain(self.tethers(self.state.pair(enemy)).map(|it| at - it.nearest(at)))
                .any(|way| aim(Shove::Plain, way))
            || self.zones().any(|zone| {
                self.would_be_in(&zone, enemy, at) && aim(Shove::OutOfZone, at - zone.centre)
            })
    }
}
