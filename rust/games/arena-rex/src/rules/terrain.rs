//! Hazards, chains and Duel Zones, and the course that they make for one base.

use lanista_core::Illegal;
use lanista_core::plane::{Bound, Course, INCH, Point, SLACK, Shape};

use super::EPS;
use crate::Look;
use crate::content::Hazard;
use crate::model::{Model, Models, Side};
use crate::state::{Anchor, TerrainId};

/// The radius of the zones of Duellum and Geminae.
pub const SMALL_ZONE: i32 = 5 * INCH / 2;
/// `damnatio.zone`
pub const LARGE_ZONE: i32 = 3 * INCH;
/// `scene.damnatio`
pub const PILLAR: i32 = INCH / 2;
pub const RING: Shape<'static> = Shape::disc(Point::ORIGIN, SMALL_ZONE);

/// Something that can stop a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstruction {
    Model(Model),
    Terrain(TerrainId),
    Rim,
    Chain,
    /// The duel's ring, from outside.
    Ring,
    /// The duel's ring, from inside.
    Duel,
}

/// How far from a hazard a base that goes where it likes must aim (`geo.hazard-touch`).
#[inline]
pub fn berth(hazard: Hazard) -> i32 {
    if hazard == Hazard::Lethal { EPS + 1 + SLACK } else { 0 }
}

/// Where the centre of a base of `radius` can be while the base touches `shape`.
#[inline]
pub fn leash(shape: Shape<'_>, radius: i32) -> Bound<'_> {
    Bound::Round(shape.grown(radius + EPS - SLACK))
}

impl<'a> Look<'a> {
    #[inline]
    pub fn terrain(self) -> impl Iterator<Item = (TerrainId, Hazard, Shape<'a>)> {
        let (built, pillar) = (&self.game.arena.terrain[..], self.state.pillar);
        (0..built.len() + usize::from(pillar.is_some())).map(move |at| {
            let (hazard, shape) = match built.get(at) {
                Some(it) => (it.hazard, it.outline.shape()),
                None => (Hazard::Plain, Shape::disc(pillar.unwrap_or_default(), PILLAR)),
            };
            (TerrainId(at as u8), hazard, shape)
        })
    }

    /// What it does to a model that is pushed into it.
    pub fn hazard_of(self, obstruction: Obstruction) -> Hazard {
        match obstruction {
            Obstruction::Terrain(id) => {
                self.terrain().nth(id.0.into()).map_or(Hazard::Inert, |it| it.1)
            }
            Obstruction::Rim => self.game.arena.rim_hazard,
            Obstruction::Chain => Hazard::Plain,
            Obstruction::Model(_) | Obstruction::Ring | Obstruction::Duel => Hazard::Inert,
        }
    }

    /// The gap from a point to the nearest of the hazards that `counts`.
    #[inline]
    pub fn gap_to_hazards(self, point: Point, counts: impl Fn(Hazard) -> bool) -> Option<i32> {
        let rim = counts(self.game.arena.rim_hazard).then(|| self.game.arena.rim.gap(point));
        self.terrain().filter(|it| counts(it.1)).map(|it| it.2.gap(point)).chain(rim).min()
    }

    pub fn is_near_a_hazard(self, model: Model, distance: i32) -> bool {
        let gap = self.gap_to_hazards(self.state[model].at, |hazard| hazard != Hazard::Inert);
        gap.is_some_and(|gap| gap - self.radius(model) <= distance + EPS)
    }

    /// For each chain on these models, what is at its other end, grown by its length (`geo.chain`).
    #[inline]
    pub fn tethers(self, models: Models) -> impl Iterator<Item = Shape<'a>> {
        self.tethers_to(models, self.state.in_play - models)
    }

    /// The same, for chains to terrain and to `others` alone.
    #[inline]
    pub fn tethers_to(self, models: Models, others: Models) -> impl Iterator<Item = Shape<'a>> {
        self.state.chains.iter().filter_map(move |chain| {
            let other = match (models.contains(chain.model), chain.to) {
                (true, Anchor::Terrain(id)) => {
                    return Some(self.terrain().nth(id.0.into())?.2.grown(chain.length));
                }
                (true, Anchor::Model(other)) => other,
                (false, Anchor::Model(other)) if models.contains(other) => chain.model,
                _ => return None,
            };
            others.contains(other).then(|| self.base(other).grown(chain.length))
        })
    }

    #[inline]
    pub fn is_dueling(self, model: Model) -> bool {
        self.state.is_duel
            && model.owner().is_some_and(|side| self.state[side].duelist == Some(model))
    }

    /// The rim, the terrain, the ring from outside and the bases of `solid`, for a base of `radius`.
    #[inline]
    pub fn lay_floor(
        self,
        course: &mut Course<'a, Obstruction>,
        model: Model,
        radius: i32,
        solid: Models,
    ) {
        let arena = &self.game.arena;
        course.keep_inside(arena.rim.less(radius + berth(arena.rim_hazard)), Obstruction::Rim);
        for other in solid.iter() {
            course.avoid(
                Shape::disc(self.state[other].at, self.state[other].radius + radius),
                Obstruction::Model(other),
            );
        }
        self.terrain().for_each(|(id, hazard, shape)| {
            course.avoid(shape.grown(radius + berth(hazard)), Obstruction::Terrain(id))
        });
        if self.state.is_duel && !self.is_dueling(model) {
            course.avoid(RING.grown(radius), Obstruction::Ring);
        }
    }

    /// What keeps a base of `radius` near: the chains on `models`, and the ring if one is dueling.
    #[inline]
    pub fn leashes(
        self,
        models: Models,
        radius: i32,
    ) -> impl Iterator<Item = (Bound<'a>, Obstruction)> {
        let ring = (self.state.is_duel && models.iter().any(|model| self.is_dueling(model)))
            .then_some((RING, Obstruction::Duel));
        let all = self.tethers(models).map(|shape| (shape, Obstruction::Chain)).chain(ring);
        all.map(move |(shape, label)| (leash(shape, radius), label))
    }

    /// The refusal of a point or a path that this is in the way of (`geo.any-destination`).
    pub fn refusal(self, obstruction: Obstruction, is_the_end: bool) -> Illegal {
        let (rule, reason) = match obstruction {
            _ if self.hazard_of(obstruction) == Hazard::Lethal => {
                ("geo.hazard-touch", "its base would touch a lethal hazard")
            }
            Obstruction::Model(_) if is_the_end => {
                ("geo.overlap", "its base would overlap another")
            }
            Obstruction::Terrain(_) if is_the_end => {
                ("geo.overlap", "its base would overlap terrain")
            }
            Obstruction::Model(_) => ("move.blocked", "that path crosses another base"),
            Obstruction::Terrain(_) => ("move.blocked", "that path crosses terrain"),
            Obstruction::Rim => ("geo.edge", "its base must stay wholly inside the arena"),
            Obstruction::Chain => ("chain.length", "its chain is not that long"),
            Obstruction::Ring => ("duellum.locked", "only the duelists may be in the ring"),
            Obstruction::Duel => ("duellum.stay", "a duelist cannot leave the ring"),
        };
        Illegal { rule, reason }
    }

    /// The scenario's come last.
    #[inline]
    pub fn zones(self) -> impl DoubleEndedIterator<Item = Shape<'static>> + 'a {
        self.game
            .arena
            .zones
            .iter()
            .copied()
            .chain(self.state.pillar.map(|centre| Shape::disc(centre, LARGE_ZONE)))
    }

    /// Whether the model would be in the zone if it stood at `point` (`geo.in-zone`). While the duel
    /// is on, those who only touch its ring from outside are not.
    #[inline]
    pub fn would_be_in(self, zone: &Shape<'_>, model: Model, point: Point) -> bool {
        let is_shut_out = self.state.is_duel
            && (zone.centre, zone.radius) == (RING.centre, RING.radius)
            && !self.is_dueling(model);
        !is_shut_out && point.is_within(zone.centre, zone.radius + self.radius(model) + EPS)
    }

    pub fn is_in_a_zone(self, model: Model) -> bool {
        self.zones().any(|zone| self.would_be_in(&zone, model, self.state[model].at))
    }

    /// `zone.control`
    pub fn controls(self, side: Side, zone: &Shape<'_>) -> bool {
        let is_there = |side| {
            self.state
                .cohort(side)
                .iter()
                .any(|model| self.would_be_in(zone, model, self.state[model].at))
        };
        is_there(side) && !is_there(!side)
    }
}
